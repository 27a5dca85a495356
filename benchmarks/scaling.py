"""What ten times the input costs, in each dimension. An empty kernel's time and memory are taken off both sizes."""

import generated
from measure import OCLSEMA, peak_megabytes, print_head, print_row, spell


def one_file(name, make):
    return lambda bench, size: bench.write(f"{size}-{name}", make(size))


def many_units(bench, size):
    for number in range(size):
        path = bench.write(f"{size}/k{number}.cl", generated.opencl(100, seed=number))
    return path.parent


IDLE = {False: "kernel void k(void) {}", True: "__global__ void k() {}"}
DIMENSIONS = {
    "lines in a kernel": (10_000, one_file("lines.cl", lambda size: generated.opencl(size, size))),
    "functions": (5000, one_file("functions.cl", generated.call_chain)),
    "macros": (5000, one_file("macros.cl", generated.macros)),
    "overloads": (1000, one_file("overloads.cl", generated.overloads)),
    "instantiations": (500, one_file("instantiations.cu", generated.instantiations)),
    "units": (100, many_units),
}


def cost(bench, path, rounds):
    """The best time, as a difference of two medians would be mostly noise."""
    command = [OCLSEMA, "check", "-j1", path]
    return min(bench.time_commands([command], 1) for _ in range(1 if bench.quick else rounds)), peak_megabytes(command)


def each_dimension(bench):
    print_head("Dimension", "Size", "Time", "Ten times the size", "Growth in time", "Growth in memory")
    for name, (full, make) in DIMENSIONS.items():
        size = bench.size(full)
        paths = [make(bench, size), make(bench, 10 * size)]
        idle_time, idle_memory = cost(
            bench, bench.write(f"idle{paths[0].suffix or '.cl'}", IDLE[paths[0].suffix == ".cu"]), 15
        )
        (small_time, small_memory), (large_time, large_memory) = cost(bench, paths[0], 9), cost(bench, paths[1], 3)
        in_time = growth(small_time - idle_time, large_time - idle_time, floor=0.001)
        in_memory = growth(small_memory - idle_memory, large_memory - idle_memory, floor=1)
        print_row(name, f"{size:,}", spell(small_time), spell(large_time), in_time, in_memory)


def growth(small, large, floor):
    """`floor` is the least that can be told from noise."""
    return f"{max(large, floor) / max(small, floor):.1f}x"
