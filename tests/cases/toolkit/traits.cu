#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
using namespace std;

enum class Colour : uint8_t {};
static_assert(is_same_v<decay_t<const int &>, int> && is_same_v<decay_t<int[3]>, int *>);
static_assert(is_same_v<remove_cv_t<remove_pointer_t<const float *const>>, float>);
static_assert(is_same_v<underlying_type_t<Colour>, unsigned char> && is_same_v<make_unsigned_t<int64_t>, uint64_t>);
static_assert(is_signed_v<float> && is_unsigned_v<const size_t> && !is_integral_v<Colour>);
static_assert(conjunction_v<true_type, negation<false_type>> && !disjunction_v<false_type>);
static_assert(is_same_v<make_index_sequence<3>, index_sequence<0, 1, 2>>);
static_assert(numeric_limits<int16_t>::max() == INT16_MAX && numeric_limits<unsigned>::digits == 32);
static_assert(alignof(float4) == 16 && sizeof(float3) == 12 && sizeof(dim3) == 12);
static_assert(is_pointer_v<int>);  // error: [static-assert]
static_assert(is_same_v<decay_t<int &>, int &>);  // error: [static-assert]
static_assert(is_same_v<make_index_sequence<2>, index_sequence<1, 0>>);  // error: [static-assert]
