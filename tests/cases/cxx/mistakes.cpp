// options: -x c++
struct Cell { int value; };
int one(int);
int undeclared() { return cuont; }  // error: [undeclared-name] 'cuont'
void unknown_function() { clear(1); }  // error: [undeclared-name]
void unknown_type() { Matrix m; }  // error: [unknown-type]
int misspelt(Cell cell) { return cell.valeu; }  // error: [no-such-member] did you mean 'value'
int arrow(Cell *cell) { return cell.value; }  // error: [no-such-member] use '->'
void constant() { const int fixed = 1; fixed = 2; }  // error: [not-assignable]
void pointer() { int *p = 1.0; }  // error: [type-mismatch]
void reference() { int &r = 1; }  // error: [type-mismatch] temporary
void arity() { one(1, 2); }  // error: [argument-count]
void argument(Cell cell) { one(cell); }  // error: [no-matching-overload]
void twice() { int n; int n; }  // error: [redefinition]
void remainder(float f) { f % 2; }  // error: [invalid-operands]
void operands(Cell cell) { cell + cell; }  // error: [invalid-operands]
void stray() { break; }  // error: [misplaced-jump]
int nothing() { return; }  // error: [return-mismatch]
void excess() { Cell cell = {1, 2}; }  // error: [invalid-initializer]
void pick(long); void pick(double);
void ambiguous() { pick(1); }  // error: [ambiguous-call]
void gone(int) = delete;
void deleted() { gone(1); }  // error: [deleted-function]
void semicolon() { int n = 1 }  // error: [missing-semicolon]
void bracket() { one(1; }  // error: [syntax]
float one(int);  // error: [conflicting-declaration]
struct Later;
Later early;  // error: [incomplete-type]
