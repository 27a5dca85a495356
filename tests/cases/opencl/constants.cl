#define HOLDS(condition) _Static_assert(condition, "")

HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -1 > 0u && (char)200 < 0 && (1 << 33) == 2);
HOLDS(sizeof(2147483648) == 8 && sizeof(0x80000000) == 4 && sizeof('a') == 4 && sizeof("a\n" "b") == 4);
HOLDS('\x41' == 'A' && '\101' == 65 && 0b11 == 3 && 017 == 15 && (int)0x1.8p1f == 3);
HOLDS(0.1f != 0.1 && (0 && 1 / 0) == 0);
HOLDS(sizeof(int) == 8); // error: [static-assert]

enum wide { SMALL = -1, LARGE = 0x100000000, NEXT };
HOLDS(sizeof(enum wide) == 8 && sizeof(SMALL) == 8 && NEXT == 0x100000001);

struct padded { char c; float3 v; };
struct __attribute__((packed)) tight { char c; int n; };
#pragma pack(push, 2)
struct capped { char c; long n; };
#pragma pack(pop)
union either { char bytes[5]; int n; };
HOLDS(sizeof(struct padded) == 32 && __builtin_offsetof(struct padded, v) == 16);
HOLDS(sizeof(struct tight) == 5 && sizeof(struct capped) == 10 && sizeof(union either) == 8);

constant float2 corners[] = {(float2)(1, 2), {3, 4}, 0};
constant float scaled = corners[1].x * M_PI_F;
constant float2 *constant second = corners + 1;
constant float root = sqrt(2.0f); // error: [not-constant]
constant int octal = 09; // error: [invalid-literal]
constant float suffixed = 2f; // error: [invalid-literal] write 2.0f

void lengths(int n) {
  const int four = 4;
  const float real = 2;
  int fixed[four * 2];
  int folded[(int)real]; // error: [forbidden-construct]
  int variable[n]; // error: [forbidden-construct]
  int negative[1 - four]; // error: [invalid-type]
}
