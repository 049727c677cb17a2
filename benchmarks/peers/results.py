"""The figures in a file that each run adds to, and as tables."""

import json
from pathlib import Path

from becki_core.model.errors import InvalidInputError
from benchmarks.peers.measuring import Figures

# By part of the benchmark, then by product.
Results = dict[str, dict[str, Figures]]


def read_results(path: Path) -> Results:
    try:
        kept = json.loads(path.read_bytes()) if path.exists() else {}
        return {part: dict(kept.get(part, {})) for part in ("recall", "scale")}
    except (OSError, ValueError, AttributeError, TypeError):
        raise InvalidInputError(
            f"{path} does not hold this benchmark's results.", "Name another with --results."
        ) from None


def add_result(path: Path, part: str, product: str, figures: Figures) -> None:
    results = read_results(path)
    results[part][product] = figures
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")


def tables(results: Results) -> str:
    costs = ["Search, ms: median / p95", "Write, ms: median / p95", "Processor, ms: search / write"]
    costs.append("PSS, MB")
    recall = [
        [
            f"{name} {own['version']}",
            own["search"]["calls"],
            f"{own['first_5']:.3f} / {own['first_10']:.3f}",
            *_costs(own),
            own.get("tool_list_characters"),
        ]
        for name, own in results["recall"].items()
    ]
    scale = [[name, own["entries"], *_costs(own)] for name, own in results["scale"].items()]
    parts = [
        _table(["", "Questions", "Evidence in first 5 / 10", *costs, "Tool list"], recall),
        _table(["", "Entries", *costs], scale),
        "Times include the models. Becki's PSS includes its models and Postgres; the peers' leaves"
        " out the model that they are served.",
    ]
    for name, own in results["recall"].items():
        parts += (f"{name}: {note}" for note in own.get("notes", ()))
    return "\n\n".join(filter(None, parts))


def _costs(figures: Figures) -> list[object]:
    calls = figures["search"], figures["write"]
    clock = (f"{own['median_ms']:,.0f} / {own['p95_ms']:,.0f}" for own in calls)
    return [*clock, " / ".join(f"{own['processor_ms']:,.0f}" for own in calls), figures["pss_mb"]]


def _table(heads: list[str], rows: list[list[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:,}" if isinstance(value, int) else str(value or "")

    lines = [f"| {' | '.join(map(cell, row))} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]]) if rows else ""
