// options: -std=c++20
void host();
__host__ consteval int square(int x) { return x * x; }
__device__ int at_compile_time() { return square(3); }

__global__ void templated_lambdas() {
  auto twice = []<int N>() { return 2 * N; };
  int four = twice.template operator()<2>();
  []<class T>(T) { host(); }(four);  // error: [wrong-side-call]
}

template <class T> concept Sized = requires { T::size; };
struct Plain {};
template <class T> constexpr int size_of = 1;
template <Sized T> constexpr int size_of<T> = T::size;
template <Sized T> int measure(T) { return T::size; }
template <class T> int measure(T) { return size_of<T>; }
template <class T> struct Box {
  int size() requires Sized<T> { return T::size; }
  explicit(sizeof(T) > 8) Box(T);
};
template struct Box<Plain>;
Box<int> box = size_of<Plain>;

void text(char) {}
void text(char8_t) {}
const char8_t *name = u8"name";
int pair[](1, 2);

template <class T, class U> concept Like = sizeof(T) == sizeof(U);
template <class T, Like<T> U, ::Sized V> requires __is_class(V) U convert(Like<U> auto from, V with);
