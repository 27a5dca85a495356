#define NONE(a, b)
#define JOIN(a, b) a##b
#define QUOTE(x) #x

constant char text[] = QUOTE(NONE(1));
constant int sum = 1 JOIN(+, -) 2;  // error: [invalid-macro-use] does not give one token
_Pragma(once)  // error: [invalid-macro-use] string literal
constant int found = __has_include(<stddef.h>);  // error: [invalid-macro-use] only in a directive

NONE(1,
#pragma unroll  // error: [invalid-directive] among a macro's arguments
     2)

#if NONE(1, 2, 3)  // error: [invalid-macro-use] takes 2 arguments, but is given 3
#endif
