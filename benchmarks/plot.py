"""Draws each timing beside its peers'."""

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from measure import spell


def draw(timings, path):
    rows = [timing for timing in timings if timing.peers.keys() - {"-j1"}]
    figure = Figure(figsize=(8, 1.3 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    series = {"oclsema": [(timing.seconds, row) for row, timing in enumerate(rows)]}
    for row, timing in enumerate(rows):
        times = [timing.seconds, *timing.peers.values()]
        axes.hlines(row, min(times), max(times), color="0.8", zorder=1)
        for peer, seconds in timing.peers.items():
            series.setdefault(peer, []).append((seconds, row))
    for (name, points), marker in zip(series.items(), "osD^v", strict=False):
        axes.scatter([x for x, _ in points], [y for _, y in points], label=name, marker=marker, zorder=2)

    axes.set_yticks(range(len(rows)), [timing.work for timing in rows])
    axes.invert_yaxis()
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda seconds, _: spell(seconds).replace(".00", "")))
    axes.set_xlabel("Time, on a logarithmic scale: left is faster")
    axes.grid(axis="x", color="0.92")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=len(series), frameon=False)
    figure.savefig(path, dpi=130)
