// options: -x c++ -fopenmp
void on_device() {}
#pragma omp declare target to(on_device) device_type(nohost)  // note: 'nohost'

void external() { on_device(); }  // error: [openmp-device-type] not available on the host
static void unused() { on_device(); }
inline void unused_inline() { on_device(); }
inline void used_inline() { on_device(); }  // error: [openmp-device-type]
void user() { used_inline(); }  // note: called by 'user'
template <class T> void never_instantiated(T) { on_device(); }

void also_on_device() { on_device(); }
#pragma omp declare target to(also_on_device) device_type(nohost)

void marked_later();
void early() { marked_later(); }  // error: [openmp-device-type]
#pragma omp declare target to(marked_later) device_type(nohost)

#pragma omp begin declare target device_type(nohost)
void in_region() { on_device(); }
#pragma omp end declare target

void fallback() {
#pragma omp target
  in_region();  // error: [openmp-device-type]
}
