// options: -x c++ -fopenmp -fopenmp-version=45
static_assert(_OPENMP == 201511, "");
void step() {}
#pragma omp declare target to(step) device_type(nohost)  // error: [openmp-directive] needs OpenMP 5.0
void run() { step(); }
