"""Valid statements that show off one feature each. A heading lists what the dialect must have."""

from oclsema.strategies.templates import read_templates

IDIOMS = read_templates("""
==
$T $a[3] = {<<$T>>, <<$T>>}; $a[<<$I>>] = $a[0];
$T $a[2][2] = {{<<$T>>}, [1] = {<<$T>>, <<$T>>}}; $a[0][1] = $a[1][0];
$T $a = <<$T>>; $T *$p = &$a; *$p = $p[0] + <<$T>>;
const $T $a = <<$T>>; const $T *$p = &$a; $p++;
global $T *$p = <<global $T *>> + <<$I>>; if ($p [[!=|<|>=]] <<global $T *>>) *$p++ = <<$T>>;
global void *$p = <<global $T *>>; global $V *$q = [[(global $V *)|]]$p; $q[0] = <<$V>>;
size_t $i = get_global_id(0); ptrdiff_t $d = <<local $T *>> - <<local $T *>>; $i += $d;
union { $T $x; uchar $y[sizeof($T)]; } $u; $u.$x = <<$T>>; $u.$y[0] = 1;
struct $s { $T $x; struct { $S $y; } $z; } $a = {.$z.$y = <<$S>>}, *$p = &$a; $p->$x = <<$T>>;
typedef $T $t; $t $a = <<$T>>; { int $t = 1; $t++; } $t $b = $a;
enum $e { $a, $b = 1 << 3, $c } $x = $c; $x = <<int>> ? $a : $b;
$T $a = ({ $T $b = <<$T>>; $b + $b; });
$T $b = <<$T>>; __typeof__($b) $a = $b;
_Static_assert(sizeof($S4) == 4 * sizeof($S) && vec_step($S3) == 4, "layout");
$T $a __attribute__((aligned([[128|256]]))) = <<$T>>;
$S4 $a = <<$S4>>; $a.[[xy|wz|lo|odd|s02]] = <<$S2>>; $a.[[x|w|s3]] = <<$S>>;
bool $b = <<$S>> > 0 && true; $b = !$b;
$I $a = 'a' + sizeof("text"); $a[[++|--]]; $a <<= 1, $a ^= <<$I>>;
$I$N $a = <<$I$N>>; $a[[++|--]]; $a = ~$a >> 1;
if (<<$I>>) goto $l; <<global $T *>>[0] = <<$T>>; $l: ;
event_t $e = async_work_group_copy(<<local $T *>>, <<const global $T *>>, 4, 0); wait_group_events(1, &$e);
barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
float $a = M_PI_F * FLT_EPSILON + (INT_MAX > UCHAR_MAX ? INFINITY : NAN);
== images
const sampler_t $s = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST; read_imagef(<<read_only image2d_t>>, $s, <<int2>>);
write_imagef(<<write_only image2d_t>>, <<int2>>, read_imagef(<<read_only image3d_t>>, <<sampler_t>>, <<float4>>));
== 120
printf("%d %v4hlf %s\\n", <<int>>, <<float4>>, "text");
== generic
$T $a; $T *$p = <<int>> ? &$a : ($T *)<<global $T *>>; global $T *$q = to_global($p); local $T *$r = to_local($p);
== 200
__attribute__((opencl_unroll_hint[[(2)|]])) for (int $i = 0; $i < 4; $i++) <<global $T *>>[$i] = <<$T>>;
== pipes
$T $a = <<$T>>; while (read_pipe(<<read_only pipe $T>>, &$a) == 0) write_pipe(<<write_only pipe $T>>, &$a);
== blocks
$T $a = <<$T>>; $T (^$b)($T) = ^($T $x) { return $a; }; $a = $b($a);
global $T *$p = <<global $T *>>; enqueue_kernel(<<queue_t>>, 0, ndrange_1D(4), ^{ $p[0] = $p[1]; });
void (^$b)(local void *) = ^(local void *$p) { }; enqueue_kernel(get_default_queue(), 0, ndrange_1D(4), $b, 16u);
uint $n = get_kernel_work_group_size(^{ });
""")
