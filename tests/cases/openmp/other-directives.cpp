// options: -x c++ -fopenmp
#include <omp.h>

struct Sum {
  double value;
#pragma omp declare simd
  double get() const { return value; }
};
#pragma omp declare reduction(add : Sum : omp_out.value += omp_in.value) initializer(omp_priv = Sum{0})
#pragma omp requires unified_shared_memory

int width() { return 1; }
#pragma omp begin declare variant match(device = {kind(gpu)})
int width() { return 32; }
#pragma omp end declare variant

template <class T> T total(const T *values, int count) {
  T sum = 0;
  if (count > 100)
#pragma omp parallel for reduction(+ : sum) schedule(static)
    for (int i = 0; i < count; ++i) sum += values[i];
  else
    sum = values[0];
#pragma omp parallel num_threads(omp_get_max_threads())
  {
#pragma omp critical
    sum += omp_get_thread_num();
#pragma omp barrier
#pragma omp sections
    {
#pragma omp section
      sum++;
    }
#pragma omp single
    _Pragma("omp atomic") sum += 1;
#pragma omp taskwait
  }
#pragma omp target enter data map(to : values[0 : count])
#pragma omp target update from(sum)
  return sum;
}
float use(const float *values) { return total(values, 8); }
