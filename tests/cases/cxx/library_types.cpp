// options: -x c++
// The library's classes are known only by name, and must not be mistaken for each other or for the user's.
#include <string>
#include <utility>
#include <vector>

struct Buffer {
  explicit Buffer(const std::vector<int> &);
  Buffer(const Buffer &) = delete;
  Buffer(Buffer &&);
};
struct Page {
  Buffer data;
  Page(const Page &) = delete;
  Page(Page &&) = default;
};
Page moved(Page &page) { return std::move(page); }
Buffer copied(Buffer &buffer) { return buffer; }  // error: [deleted-function]

template <class T> T parse(std::string);
template <class T> T parse(int);
template <> float parse<float>(int) { return 0; }
template <> float parse<float>(std::string) { return 1; }

template <class T, class Storage> struct Array {};
template <class T> struct Copier {
  void from(Array<T, std::vector<int>>) {}
  void from(Array<T, std::vector<float>>) {}
};

// Substitution stops at its first failure.
template <class T> constexpr int lanes() { return sizeof(T) / sizeof(T::x); }
template <class T> struct Lane { typedef typename T::lane type; };
template <class T, std::enable_if_t<std::is_class_v<T>> * = nullptr, int = lanes<T>()> int channels(T);
template <class T> std::enable_if_t<std::is_class_v<T>, int> first(T, typename Lane<T>::type * = nullptr);
template <class T> auto last(T t) -> decltype(t.x, typename Lane<T>::type());
int channels(...), first(...), last(...);
int scalar = channels('a') + first('a') + last('a');
