// options: -x c++
// The type of each result says which declaration was chosen.
struct A {}; struct B {}; struct C {};
template <bool, class T = void> struct when {};
template <class T> struct when<true, T> { typedef T type; };
template <class...> using valid = void;

template <class T> A order(T);
template <class T> B order(T *);
C order(int);
A a1 = order(1.0);
B b1 = order(&a1);
C c1 = order(1);
A a2 = order(&a1);  // error: [type-mismatch]

template <class T> typename when<sizeof(T) == 1, A>::type sized(T);
template <class T> typename when<sizeof(T) == 4, B>::type sized(T);
A a3 = sized('c');
B b3 = sized(1);
B b4 = sized(1.0);  // error: [no-matching-overload]

template <class T, class = void> struct Probe { typedef A type; };
template <class T> struct Probe<T, valid<decltype(T().size())>> { typedef B type; };
struct Sized { int size(); };
A a5 = Probe<int>::type();
B b5 = Probe<Sized>::type();
A a6 = Probe<Sized>::type();  // error: [type-mismatch]

template <class T> A category(T &);
template <class T> B category(const T &&);
A a7 = category(a1);
B b7 = category(A());

template <int I, class T> struct Leaf { T value; };
struct Tuple : Leaf<0, A>, Leaf<1, B> {};
template <int I, class T> T &get(Leaf<I, T> &leaf) { return leaf.value; }
Tuple tuple;
B b8 = get<1>(tuple);
A a8 = get<1>(tuple);  // error: [type-mismatch]

template <class... T> struct List {};
template <class First, class... Rest> First head(List<First, Rest...>);
B b9 = head(List<B, A, C>());
A a9 = head(List<B, A, C>());  // error: [type-mismatch]

template <template <class> class Wrap, class T> Wrap<T> wrap(T) { return Wrap<T>{}; }
template <class T> struct Box { T content; int open(); template <class U> U as(); };
C c10 = wrap<Box>(C()).content;

template <class Item> int Box<Item>::open() { return content.missing; }  // error: [no-such-member]
template <class Item> template <class Out> Out Box<Item>::as() { return content; }  // error: [type-mismatch]
int opened = Box<A>().open();  // note: in the instantiation of 'Box<A>::open'
B b11 = Box<A>().as<B>();

template <class T> auto branch(T t) { if constexpr (sizeof(T) == 1) return A(); else return t.anything; }
A a12 = branch('c');

auto generic = [](auto value) { return value; };
C c13 = generic(C());
A a13 = generic(C());  // error: [type-mismatch]

Box<1> wrong;  // error: [invalid-template] must be a type
Box<A, B> many;  // error: [invalid-template] too many
template <class... T> void unexpanded() { List<T> list; }  // error: [invalid-template] is a pack

struct Extent { Extent(int, int); };
A take(const Extent &);
B take(Extent &&);
B b14 = take({1, 2});
A a14 = take({1, 2});  // error: [type-mismatch]
