void closed_early(global int *p) {
  if (*p)
    *p = 1;
  }
  p[1] = 2; // error: [unmatched-bracket] outside any function
  return;
} // note: closes nothing

kernel void k(global int *p) {
  int nested(int x) { return x; } // error: [syntax] inside another
  *p = nested(absent); // error: [undeclared-name] 'absent'
}
} // error: [unmatched-bracket] closes nothing
