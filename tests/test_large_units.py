"""A large unit does not keep its trees, which must change no result."""

import oclsema
from oclsema.opencl.shelf import KEPT_TOKENS

PADDING = "constant int padding[] = {" + "0," * KEPT_TOKENS + "};"
SOURCE = """
typedef uint count_t;
void wait_if(count_t n) { if (n < 4) barrier(CLK_LOCAL_MEM_FENCE); }
float4 fetch(image2d_t in, int2 at) { return read_imagef(in, CLK_FILTER_LINEAR, at); }
kernel void k(image2d_t in, global float4 *out) {
  count_t id = (count_t)get_local_id(0);
  wait_if(id);
  out[id] = fetch(in, (int2)(id, 0));
}
"""


def test_functions_are_parsed_again_for_warnings_and_inspection():
    small, large = (oclsema.check_source(start + SOURCE, options="-Wall") for start in ("", PADDING))
    found = [[(d.code, d.line, d.column) for d in report.diagnostics] for report in (small, large)]
    assert len(found[0]) >= 3
    assert [each for each in found[1] if each[1] > 1] == found[0]
    assert [(a.name, a.read) for a in large.kernels[0].arguments] == [("in", True), ("out", None)]
