// options: -x c++ -fopenmp -fopenmp-targets=nvptx64
namespace io {
void log(int) {}
}
#pragma omp declare target to(io::log) device_type(host)

void stays_on_host() { io::log(0); }
inline void reached() { io::log(1); }  // error: [openmp-device-type] not available on the device

#pragma omp declare target
void declared() { io::log(2); }  // error: [openmp-device-type]
inline void declared_but_unused() { io::log(3); }
#pragma omp end declare target

void run(int *values, int count) {
#pragma omp target data map(values[0 : count])
  {
    io::log(4);
#pragma omp target teams distribute parallel for
    for (int i = 0; i < count; ++i) {
      reached();
      io::log(values[i]);  // error: [openmp-device-type]
    }
    io::log(5);
  }
}
