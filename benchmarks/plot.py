"""Draws ratios of time as a dot plot, with a row for each program. It needs Matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt

STYLES = [("o", "#0b57d0"), ("x", "#c75b00"), ("d", "#777777")]
TICKS = [0.03, 0.1, 0.3, 1, 3, 10]


def draw(series: dict[str, dict[str, float]], label: str, path: Path) -> None:
    """`series` has each kind of run's ratio for each program. The first kind orders the rows."""
    first = next(iter(series.values()))
    names = sorted(first, key=first.__getitem__, reverse=True)
    figure, axes = plt.subplots(figsize=(7, 1.2 + 0.2 * len(names)), layout="constrained")
    for (kind, ratios), (marker, colour) in zip(series.items(), STYLES, strict=True):
        axes.scatter([ratios[name] for name in names], names, 24, colour, marker=marker, label=kind)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlabel=label, axisbelow=True, ymargin=0.03)
    axes.set_xticks(TICKS, map(str, TICKS))
    axes.minorticks_off()
    axes.grid(color="#e6e6e6")
    figure.legend(loc="outside upper center", ncols=len(series), frameon=False)
    figure.savefig(path, dpi=110)
