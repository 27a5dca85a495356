void show(int i, ulong l, float f, float4 v, uchar2 c, size_t n) {
  printf("%5d %lu %.2f %v4hlf %v2hhx %s %zu 100%%\n", i, l, f, v, c, "text", n);
  printf("%d", f); // warning: [printf-format] use '%f'
  printf("%u", l); // warning: [printf-format] use '%lu'
  printf("%f", v); // warning: [printf-format] use '%v4hlf'
  printf("%v2hlf", v); // warning: [printf-format]
  printf("%d %d", i); // warning: [printf-format] has no argument
  printf(i); // error: [int-conversion]
}
