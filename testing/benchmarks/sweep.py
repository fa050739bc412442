"""Times every filter and reader on awkward shapes at several sizes, to find the slow ones.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython testing/benchmarks/sweep.py [OPTION...]

A time is that of the median UpdatePipeline(), with CUDA started and the trees not yet built.
docs/profiling.md explains the shapes and the columns. Each backend in turn goes through the sizes.
"""

import argparse
import csv
import math
import os
import re
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

from sweep_files import file_rows
from sweep_rows import Row, mesh_rows, point_rows
from timing import Job, Run, start_backends

PHASES = "prepare", "transfer", "build", "query", "output"
# With the width that each is printed in, or 0 for those that only the CSV file has.
COLUMNS = {
    "row": 16,
    "shape": 7,
    "backend": 7,
    "size": 0,
    "items": 8,
    "ms": 7,
    "first_ms": 0,
    "core_ms": 0,
    "runs": 0,
    **dict.fromkeys(PHASES, 8),
    "up_bytes": 0,
    "down_bytes": 0,
    "floor": 6,
    "ns/item": 7,
    "x_first": 7,
    "growth": 6,
    "B/item": 6,
    "note": 1,
}
Cells = dict[str, str | float]


@dataclass
class Result:
    size: int
    items: int
    seconds: float

    @property
    def per_item(self) -> float:
        return self.seconds / self.items


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )

    def add(name: str, default: float, meaning: str) -> None:
        parser.add_argument(
            name, type=type(default), default=default, help=f"{meaning}; default: %(default)s"
        )

    sizes = [1000, 100_000, 1_000_000, 10_000_000]
    parser.add_argument("--sizes", nargs="+", type=int, default=sizes, help="from 1000 up")
    parser.add_argument("--rows", default="", help="a regular expression for 'ROW SHAPE'")
    parser.add_argument("--backends", default="CUDA,CPU", choices=["CUDA,CPU", "CUDA", "CPU"])
    parser.add_argument("--csv", type=Path, default=os.devnull, help="a file for all columns")
    add("--repeats", 3, "the most runs of a row at one size")
    add("--check-up-to", 100_000, "the largest size at which to compare with brute force")
    add("--row-seconds", 10.0, "skips the sizes and repeats that would take a row longer")
    add("--total-seconds", math.inf, "starts no row after this")
    add("--link-rate", 52.0, "GB/s between pinned memory and the GPU")
    add("--memory-rate", 30.0, "GB/s at which the host copies")
    options = parser.parse_args()
    if min(options.sizes) < sizes[0] or options.repeats < 1:
        parser.error("a size must be at least 1000, and a row needs a run")
    return options


class Sweep:
    """Of one backend."""

    def __init__(self, backend: str, options: argparse.Namespace) -> None:
        self.backend, self.options = backend, options
        self.results: dict[Row, list[Result]] = {}
        self.too_slow: set[Row] = set()
        # By a row's name and size, the result on its first shape.
        self.friendly: dict[tuple[str, int], Result] = {}

    def measure(self, row: Row, size: int) -> Cells:
        earlier = self.results.setdefault(row, [])
        if row in self.too_slow:
            return {"note": "skipped"}
        if (expected := self.expected_seconds(row, size)) > self.options.row_seconds:
            self.too_slow.add(row)
            return {"note": f"skipped: about {expected:.2f} s"}
        job = row.make(size)
        runs = self.take_runs(job, size)
        run = sorted(runs, key=lambda run: run.seconds)[(len(runs) - 1) // 2]
        result = Result(size, job.items, run.seconds)
        friendly = self.friendly.setdefault((row.name, size), result)
        rate = self.options.memory_rate if run.is_on_host else self.options.link_rate
        cells: Cells = {
            "items": job.items,
            "ms": 1e3 * run.seconds,
            "first_ms": 1e3 * runs[0].seconds,
            "core_ms": 1e3 * run.core_seconds,
            "runs": len(runs),
            **{name: 1e3 * spent for name, spent in zip(PHASES, run.phase_seconds, strict=False)},
            "up_bytes": int(run.moved_bytes[0]),
            "down_bytes": int(run.moved_bytes[1]),
            "floor": sum(run.moved_bytes) / rate / 1e6,
            "ns/item": 1e9 * result.per_item,
            "x_first": result.per_item / friendly.per_item,
        }
        if earlier:
            cells["growth"] = result.per_item / earlier[-1].per_item
        if runs[0].peak_bytes is not None:
            cells["B/item"] = round(runs[0].peak_bytes / job.items)
        earlier.append(result)
        return cells

    def expected_seconds(self, row: Row, size: int) -> float:
        """On the line through the last two results."""
        if not self.results[row]:
            return 0
        *others, last = self.results[row]
        if others:
            before = others[-1]
        elif (in_proportion := last.seconds * size / last.size) <= self.options.row_seconds:
            return in_proportion
        else:
            # The one result may be all fixed costs, which a run at a size between will show.
            between = math.isqrt(size * last.size) + 1
            job = row.make(between)
            with closing(job.runs(self.backend, checks=False)) as runs:
                before, last = last, Result(between, job.items, next(runs).seconds)
        slope = (last.seconds - before.seconds) / (last.size - before.size)
        return last.seconds + max(slope, 0) * (size - last.size)

    def take_runs(self, job: Job, size: int) -> list[Run]:
        taken: list[Run] = []
        with closing(job.runs(self.backend, size <= self.options.check_up_to)) as runs:
            for run in islice(runs, self.options.repeats):
                taken.append(run)
                if sum(each.seconds for each in taken) + run.seconds > self.options.row_seconds:
                    break
        return taken


def print_cells(cells: Cells) -> None:
    def text_of(name: str, width: int) -> str:
        value = cells.get(name, "")
        if isinstance(value, float):
            return f"{value:{width}.{2 if value < 100 else 0}f}"
        return f"{value:{width}}"

    print(*(text_of(name, width) for name, width in COLUMNS.items() if width), flush=True)


def main() -> None:
    start = time.perf_counter()
    options = parse_options()
    backends = start_backends(options.backends)
    sweeps = [Sweep(backend, options) for backend in backends]
    # Files have no backend to choose, so only the first sweep has them.
    rows = [[*point_rows(), *mesh_rows()] for _ in sweeps]
    rows[0] += file_rows()
    steps = [
        (sweep, size, row)
        for sweep, own in zip(sweeps, rows, strict=True)
        for size, row in product(sorted(set(options.sizes)), own)
        if re.search(options.rows, f"{row.name} {row.shape}")
    ]

    wrong = []
    print_cells({name: name for name in COLUMNS})
    with options.csv.open("w", buffering=1, newline="") as stream:
        table = csv.DictWriter(stream, list(COLUMNS))
        table.writeheader()
        for done, (sweep, size, row) in enumerate(steps):
            if time.perf_counter() - start > options.total_seconds:
                print(f"Out of time, with {len(steps) - done} rows left.")
                break
            cells: Cells = {"row": row.name, "shape": row.shape, "backend": sweep.backend}
            cells["size"] = cells["items"] = size
            try:
                cells |= sweep.measure(row, size)
            except AssertionError as fault:
                cells["note"] = "WRONG: " + " ".join(str(fault).split())
                wrong.append(f"{row.name} {row.shape}")
            print_cells(cells)
            table.writerow(cells)
    print(f"{time.perf_counter() - start:.1f} s in all.")
    if wrong:
        sys.exit(f"Wrong answers in: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
