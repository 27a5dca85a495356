// Each mistake gives one error, and what follows is still checked.
struct pair { int a; int b; } // error: [missing-semicolon] after '}'

constant int limit = 4 // error: [missing-semicolon] after '4'

struct triple {
  int a // error: [missing-semicolon]
  int b, c;
};

int no_comma(int a int b) { return a + b; } // error: [unmatched-bracket] expected ',' or ')'
int no_parenthesis(int a { return a; } // error: [unmatched-bracket] expected ')' before '{'

kernel void k(global int *p, struct triple t) {
  int a = no_comma(t.b, limit) // error: [missing-semicolon]

  int b = a;
  *p = no_parenthesis( // note: to match this '('
      (a + b); // error: [unmatched-bracket] expected ')' before ';'
  int c = p[a; // error: [unmatched-bracket] expected ']'
  int d[2] = {1, 2; // error: [unmatched-bracket] expected '}'
  if (a > (b + c) { // error: [unmatched-bracket]
    *p = d[0] + absent; // error: [undeclared-name]
  }
  for (int i = 0; i < 4 i++) p[i] = i; // error: [missing-semicolon] three parts
  *p = (a + b)); // error: [unmatched-bracket] closes nothing
  *p = a ? b; // error: [syntax] expected ':'
  *p = a + ; // error: [syntax] expected an expression
  *p = a ^ ^ b; // error: [syntax]
  *p = uint; // error: [syntax] 'uint' is a type
  switch (a) { case 1 *p = 1; } // error: [syntax] expected ':'
  do a++; (a < 3); // error: [syntax] expected 'while'
  *p = 1; else *p = 2; // error: [syntax] follows no 'if'
  if (a) *p = 1; else } // error: [syntax] after 'else'
