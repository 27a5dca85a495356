// options: -x c++ -fopenmp -fopenmp-version=52
void step() {}
void other() {}
#pragma omp declare target enter(step) device_type(nohost)
#pragma omp declare target to(other)  // error: [openmp-directive] 'enter'
void run() { step(); }  // error: [openmp-device-type]
