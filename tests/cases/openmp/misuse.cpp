// options: -x c++ -fopenmp
int total, limit, linked;
int captured;  // error: [openmp-variable]
thread_local int seed;
int scratch;
#pragma omp threadprivate(scratch)
struct Grid;
void step(), report();
void twice(int);
void twice(float);

#pragma omp end declare target  // error: [openmp-directive] no region
#pragma omp declare target to(absent)  // error: [undeclared-name]
#pragma omp declare target to(Grid)  // error: [openmp-directive] not a variable or a function
#pragma omp declare target to(twice)  // error: [openmp-directive] overloaded
#pragma omp declare target link(step)  // error: [openmp-directive] 'link'
#pragma omp declare target to(total, total)  // error: [openmp-directive] twice
#pragma omp declare target link(total)  // error: [openmp-directive] 'to'
#pragma omp declare target link(linked)
#pragma omp declare target to(report) device_type(host)
#pragma omp declare target to(report) device_type(nohost)  // error: [openmp-directive] device_type(host)
#pragma omp declare target map(limit)  // error: [openmp-directive] unexpected 'map'
#pragma omp declare target enter(limit)  // error: [openmp-directive] needs OpenMP 5.2
#pragma omp declare target device_type(host)  // error: [openmp-directive] applies to nothing
#pragma omp declare target to(limit  // error: [openmp-directive] parentheses

#pragma omp declare target
int draw() { return seed; }  // error: [openmp-variable]
int reuse() { return scratch; }  // error: [openmp-variable]
int sum() { return [] { return total + captured; }(); }
#pragma omp end declare target

void body() {
#pragma omp declare target  // error: [openmp-directive] inside a function
#pragma omp paralel  // error: [openmp-directive] 'paralel'
}

#pragma omp declare target  // warning: [openmp-open-region]
