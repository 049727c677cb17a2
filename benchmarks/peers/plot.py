"""Evidence found against the time of a search, as a picture."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, PercentFormatter

from becki_core.model.errors import InvalidInputError
from benchmarks.peers.measuring import Figures

_INK, _FAINT, _GRID = "#1f2430", "#6b7280", "#e8eaee"
_COLOURS = {"becki": "#6d3fe0", "mem0": "#0f8f86", "basic-memory": "#d9770b"}
_STYLE = {
    "font.size": 10,
    "text.color": _INK,
    "axes.labelcolor": _FAINT,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
    # The same figures give the same file.
    "svg.hashsalt": "becki",
}


def draw(products: Mapping[str, Figures], path: Path) -> None:
    if not products or path.suffix not in (".svg", ".png"):
        raise InvalidInputError(
            f"{path} cannot be drawn.", "Name an .svg or .png, and run the part `recall` first."
        )
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(8, 4.8))
        axes = figure.add_axes((0.095, 0.125, 0.875, 0.68))
        quickest = min(products, key=lambda name: products[name]["search"]["median_ms"])
        for name, own in products.items():
            _add_product(axes, name, own, side=-1 if name == quickest else 1)
        _frame(axes, products)
        asked = min(own["search"]["calls"] for own in products.values())
        about = f"{asked:,} questions of LoCoMo, with e5-small-v2 and no LLM. Top left is best."
        figure.text(0.03, 0.925, "What a search finds, and how long it takes", size=14, weight=700)
        figure.text(0.03, 0.868, about, color=_FAINT)
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path, dpi=180, metadata={"Date": None} if path.suffix == ".svg" else None)


def _add_product(axes, name: str, own: Figures, side: int) -> None:
    """Its labels stand on one side, so that two of like speed do not write over each other."""
    colour, time = _COLOURS[name], own["search"]["median_ms"]
    five, ten = own["first_5"], own["first_10"]
    axes.plot([time, time], [five, ten], color=colour, linewidth=2, alpha=0.4)
    axes.plot(time, ten, "o", color=colour, markersize=10)
    axes.plot(time, five, "o", color=colour, markersize=9, markerfacecolor="white", mew=2)
    near = {"textcoords": "offset points", "color": colour, "ha": "left" if side > 0 else "right"}
    for share in (five, ten):
        axes.annotate(f"{share:.0%}", (time, share), (10 * side, 0), va="center", **near)
    shown = "Becki" if name == "becki" else name
    middle = (time, (five + ten) / 2)
    axes.annotate(shown, middle, (10 * side, 1), size=11, weight=700, **near)
    axes.annotate(f"{time:,.0f} ms", middle, (10 * side, -3), va="top", size=9, **near)


def _frame(axes, products: Mapping[str, Figures]) -> None:
    figures = products.values()
    axes.set_xlim(0, 1.3 * max(own["search"]["median_ms"] for own in figures))
    low, high = min(own["first_5"] for own in figures), max(own["first_10"] for own in figures)
    axes.set_ylim(max(low - 0.04, 0), high + 0.04)
    axes.yaxis.set_major_locator(MultipleLocator(0.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel("Median time of a search, ms", labelpad=7)
    axes.set_ylabel("Evidence found", labelpad=7)
    axes.grid(color=_GRID)
    axes.set_axisbelow(True)
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    axes.plot([], "o", color=_FAINT, markersize=8, label="in the first 10")
    axes.plot([], "o", color=_FAINT, markersize=7, mfc="white", mew=1.6, label="in the first 5")
    axes.legend(loc="lower right", bbox_to_anchor=(1.01, 1.04), frameon=False, labelcolor=_FAINT)
