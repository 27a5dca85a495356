// options: -x c++
// Valid C++ of kinds that are easy to get wrong, and a few slips that must still be found.
#include <string>

namespace arrays {
void read(const double cube[][2][3][4]);
void bind(const int (&grid)[2][3]);
void point(const int *const (*rows)[2]);
void grouped(const char((*rows)[16]), int((count)), int (undeclared_elsewhere));
void use(bool first) {
  double cube[1][2][3][4];
  int grid[2][3], other[2][3], narrow[2][2], *pointers[2][2];
  read(cube);
  bind(grid);
  point(pointers);
  const int(&chosen)[2][3](first ? grid : other);
  bind(narrow);  // error: [no-matching-overload]
}
}

namespace value_parameters {
struct Field { int x; int operator*(int) const; void change(); };
extern const unsigned modulus, limbs[2];
template <const Field *a = nullptr> int optional() { return a ? *a * a->x : 0; }
template <const unsigned &m, const unsigned l[2]> unsigned reduce() { return 3u * m + l[0]; }
template <void (&f)(), void (*g)() = nullptr> void call() { f(); if (g) g(); }
template <Field &field> void change() { field.change(); }
template <auto> struct Key;
template <> struct Key<1> { int whole; };
template <> struct Key<true> { int truth; };
struct axis { enum { column }; };
template <int axis> bool is_column() { return axis == axis::column; }
void nothing();
Field field;
int use() {
  call<nothing>();
  change<field>();
  return optional<>() + reduce<modulus, limbs>() + Key<1>().whole + Key<true>().truth + is_column<0>();
}
}

namespace specialized {
struct Reader { template <class T> static void parse(const std::string &, T &list); };
template <class T> void Reader::parse(const std::string &, T &list) { list.resize(1); }
template <> void Reader::parse<int>(const std::string &, int &) {}
void use(int number) { Reader::parse("1", number); }
}

namespace first { extern "C" int shared_name(int); }
namespace second { extern "C" int shared_name(int); }
using namespace first;
using namespace second;
int linked = shared_name(1);

struct Unique { Unique(); Unique(Unique &&); };
Unique bracketed() { Unique local; return (local); }

int status();
void statements(int choice) {
  if (int error = status()) {
  } else if (int error = status()) {
  }
  switch (choice) {
    case 0: __attribute__((fallthrough));
    default: break;
  }
}

void widen(int), widen(unsigned), widen(long);
void promoted() { widen(U'a'); }

typedef float Lanes [[gnu::vector_size(16)]];
using Colour [[clang::ext_vector_type(4)]] = float;
float lane(Lanes lanes, Colour colour) { return lanes[0] + colour.x; }

constexpr unsigned long operator""_k(unsigned long long count) { return count * 1024; }
static_assert(2_k == 2000);  // error: [static-assert]

struct year {};
struct Date {
  Date(const year &given) {}
  ::year year() const;
};
