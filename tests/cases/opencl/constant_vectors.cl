// options: -cl-std=CL2.0
// The components of constant vectors have values.
constant int2 pair = (int2)(1, 2);
constant int4 braced = {pair, 3, 4};
constant uchar2 repeated = 257;

_Static_assert(pair.y == 2 && pair[0] == 1 && braced.s1 == 2 && braced.w == 4 && repeated.y == 1, "");
_Static_assert(pair.y == 1, ""); // error: [static-assert]
_Static_assert(braced.z != 3, ""); // error: [static-assert]
_Static_assert(repeated.y != 1, ""); // error: [static-assert]
_Static_assert((pair * 3 + 1).y != 7, ""); // error: [static-assert]
_Static_assert((pair + 0).yx.x != 2, ""); // error: [static-assert]
_Static_assert((braced + 0).odd.hi != 4, ""); // error: [static-assert]
_Static_assert((pair < 2).x != -1, "true is all ones"); // error: [static-assert]
_Static_assert((!(int2)(0, 2)).x != -1, ""); // error: [static-assert]
_Static_assert((~repeated).x != 254, "nothing is promoted"); // error: [static-assert]
_Static_assert(((char2)(1) << 9).x != 2, "the count wraps"); // error: [static-assert]
_Static_assert((0 ? pair : 4).y != 4, ""); // error: [static-assert]
_Static_assert((int2){}.y, ""); // error: [static-assert]
_Static_assert((pair / 0).x, ""); // error: [not-constant]
_Static_assert(pair[2], ""); // error: [not-constant]

void labels(int n) {
  switch (n) {
  case (int2)(1, 2).y:
  case pair.x:
  case 2:; // error: [duplicate-label]
  }
  const int folded = pair.y, exact = sizeof(int);
  int good[exact];
  int bad[folded]; // error: [forbidden-construct]
}
