int f(uint n, float x) {
  switch (n) {
  case -1:
  case 0xffffffff: // error: [duplicate-label]
  case 3:
  case 1 ... 5: // error: [duplicate-label]
  case n: // error: [not-constant]
  default:
    continue; // error: [misplaced-jump]
  }
  switch (x) {} // error: [invalid-operands]
  break; // error: [misplaced-jump]
  n = 0 < n < 9; // error: [chained-comparison]
  n = ({ inside: 1; });
  goto inside; // error: [misplaced-jump]
  goto finsh; // error: [undeclared-label] did you mean 'finish'
finish:
  return; // error: [return-mismatch]
}
