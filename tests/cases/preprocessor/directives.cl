#defien A 1  // error: [invalid-directive] did you mean '#define'
#define  // error: [invalid-directive] name of a macro
#define 1  // error: [invalid-directive] name of a macro
#define defined  // error: [invalid-directive]
#define F(a, a)  // error: [invalid-directive] two parameters
#define F(a  // error: [invalid-directive] missing ')'
#define F(a,)  // error: [invalid-directive] name of a parameter
#define F(..., a)  // error: [invalid-directive] expected ')'
#define F(a) #b  // error: [invalid-directive] followed by a parameter
#define F(a) a ##  // error: [invalid-directive] on each side
#define F(...) __VA_OPT__(__VA_OPT__())  // error: [invalid-directive] nested
#include  // error: [invalid-directive] file name
#include <open  // error: [invalid-directive] missing '>'
#include ""  // error: [invalid-directive] empty
#line 1.5  // error: [invalid-directive] decimal digits
#ident name  // error: [invalid-directive] string literal
# 3 "a.c" 9  // error: [invalid-directive] flags
#pragma push_macro(A)  // error: [invalid-directive] as a string
#error wrong  // error: [error-directive] wrong
#warning take care  // warning: [warning-directive] take care

#define SAME (1 + 2)
#define SAME   (1   +   2)
#define SAME (1+2)  // warning: [macro-redefined]

#
#pragma who knows
#ident "1.0"
#undef NEVER_DEFINED
#define HASH # is fine here
