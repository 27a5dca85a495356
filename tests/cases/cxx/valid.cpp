// options: -x c++
// Ordinary C++ in many forms. None of it is an error.
struct Base { virtual ~Base() {} int x; };
struct Derived : Base { using Base::Base; int z = 1; };
namespace geo { struct Point {}; void draw(Point); Point operator+(Point, Point); inline namespace v1 { int area(int); } }
enum class Mode : unsigned char { Fast, Exact };
enum Bits { High = 1 << 3, Next };
template <class T, int N> constexpr int length(const T (&)[N]) { return N; }
template <class T> struct Pair {
  T x, y;
  Pair operator*(T scale) const { return {x * scale, y * scale}; }
  template <class U> explicit operator Pair<U>() const { return {U(x), U(y)}; }
  friend Pair operator+(Pair a, Pair) { return a; }
};
template <class T> Pair(T, T) -> Pair<T>;
int (*measure)(int) = geo::area;
int Base::*member = &Base::x;
void (*handler(int, void (*)(int)))(int);
typedef struct { int a; union { int b; float c; }; } Packet;
struct Cursor { int operator*(); Cursor &operator++(); bool operator!=(Cursor); };
struct Range { Cursor begin(); Cursor end(); };
template <class T> auto doubled(T t) -> decltype(t + t) { return t + t; }
template <class T> struct Store { void clear(); typedef T type; };
template <class T> struct Cache : Store<T> {
  using typename Store<T>::type;
  using Store<T>::clear;
  type first() { this->clear(); clear(); return type(); }
};
struct Real { Real(int); Real(const char *); operator float() const; };
struct Limits { static constexpr int most = 10; };
constexpr int Limits::most;
struct Table { int (*visit)(struct Row *); };
struct Row { int id; };
int visit(Table table, Row *row) { return table.visit(row); }
template <bool> struct Flag {};
template <class T> struct Truth : Flag<bool(T::value)> {};
__extension__ template <class T> struct Wide {};

int main() {
  geo::Point point;
  draw(point + point);
  int three[] = {1, 2, 3};
  static_assert(length(three) == 3);
  Base base, *held = new Derived;
  base.*member = 1;
  delete held;
  Pair<float> pair{1, 2};
  Pair<int> rounded = static_cast<Pair<int>>(pair * 2 + pair);
  auto [left, right] = rounded;
  Packet packet = {1, {2}};
  packet.c = left + right;
  for (auto each : Range()) each++;
  switch (Mode::Fast) { case Mode::Fast: break; case Mode::Exact:; }
  int n = (High | Next) + doubled(1) + (int)Mode::Exact + Cache<int>().first();
  Real one = 1, two("2");
  float sum = one * two + 1;
  sum += n ? one : two;
  const char *text = n ? "a" : "bc";
  int grid[2][2] = {1, 2, 3, 4};
  const int (*rows)[2] = grid;
  auto add = [&, total = n](int more) mutable -> int { return total += more + n; };
  int (*identity)(int) = [](int v) { return v; };
  if (int got = add(1); got > identity(1)) goto done;
  try { throw 1; } catch (const int &) {} catch (...) {}
  int(bracketed);
  bracketed = int(sum) < 2;
done:
  return ({ int last = rows[0][1]; last; }) + text[0];
}

template <class T> void iterate(int *stride) {
  typename T::Iterator first(typename T::Params(stride[0]), stride);
  typename T::Iterator second(typename T::Params{1}, stride);
  T::each([&](auto index) { constexpr int at = index; });
}
