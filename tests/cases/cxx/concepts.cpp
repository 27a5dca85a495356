// options: -x c++ -std=c++20
// Constraints are read but not evaluated, so what they choose between is left alone. The rest is still checked.
template <class T> concept Number = requires(T a) { a + a; } && sizeof(T) > 1;
template <Number T> T pick(T a) { return a; }
template <class T> requires(!Number<T>) void pick(T) {}
template <class T> struct Traits {};
template <Number T> struct Traits<T> { int digits; };
auto add(Number auto x, auto y) { return x + y; }
struct Point { int x, y; auto operator<=>(const Point &) const = default; };

void use() {
  int n = pick(1) + Traits<int>().digits + add(1, 2);
  bool before = Point{.x = 1, .y = 2} < Point(3, 4);
  Point point;
  point.z = 1;  // error: [no-such-member]
}
