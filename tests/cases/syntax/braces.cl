void unclosed(global int *p) {
  if (*p) { // note: never to be closed
    *p = 1;
}

int next(void) { return 1; } // error: [unmatched-bracket] a '}' is missing


kernel void last(global int *p) {
  unclosed(p);
  *p = absent; // error: [undeclared-name]
// error: [unmatched-bracket] the end of the file
