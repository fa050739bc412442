"""Times whole filters in pvpython, beside ParaView's stock classes with threads on.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython testing/benchmarks/filters.py [OPTION...]

A time is the median of UpdatePipeline() with CUDA already started: "built" after the geometry
has changed, and "reused" with the tree in the cache. "first" is the row's very first call alone,
which is what a user waits for, and "peak MB" the working memory that it took on the device.
"x clean" is a hard row's built time over its clean row's. An item is a point, ray or triangle that
gets an answer, and a stock class gets only as many as the last column says. Every row checks a
sample of its answers against brute force, and that the backends give the same ids.
"""

import argparse
import re
import sys
from functools import cache
from itertools import chain

from alignment_rows import alignment_rows
from body_rows import body_rows
from cloud_rows import normal_rows, outlier_rows
from distance_rows import distance_rows, neighbor_rows
from file_rows import file_rows
from inspection_rows import inspection_rows
from particle_rows import cluster_rows, contact_rows
from ray_rows import ray_rows
from reader_rows import reader_rows
from resampling_rows import resampling_rows
from timing import Job, Times, start_backends
from workloads import Sizes

GROUPS = {
    "distance": distance_rows,
    "neighbors": neighbor_rows,
    "contacts": contact_rows,
    "clusters": cluster_rows,
    "normals": normal_rows,
    "outliers": outlier_rows,
    "bodies": body_rows,
    "rays": ray_rows,
    "inspection": inspection_rows,
    "alignment": alignment_rows,
    "resampling": resampling_rows,
    "files": file_rows,
    "reader": reader_rows,
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "meshes",
        nargs="*",
        help="OBJ files, subdivided to about --triangles; the first serves all groups",
    )
    parser.add_argument("--groups", nargs="+", default=list(GROUPS), choices=GROUPS)
    parser.add_argument("--rows", default="", help="a regular expression that picks rows by name")
    parser.add_argument(
        "--points",
        type=int,
        default=10_000_000,
        help="hard rows take a fifth, and grids shrink in proportion",
    )
    parser.add_argument("--triangles", type=int, default=1_100_000)
    parser.add_argument("--backends", default="CUDA,CPU", choices=["CUDA,CPU", "CUDA", "CPU"])
    parser.add_argument("--skip-stock", action="store_true")
    return parser.parse_args()


def print_line(name: str, cells: list[str]) -> None:
    print(f"{name:<30}", *(f"{cell:>11}" for cell in cells), flush=True)


def cells_of(job: Job, times: Times, clean: Times | None, backend_count: int) -> list[str]:
    seconds = times.first, times.reused, *times.built
    return [
        f"{job.items:,}",
        f"{job.triangles:,}",
        *("-" if each is None else f"{1e3 * each:.2f}" for each in seconds),
        *["-"] * (backend_count - len(times.built)),
        "-" if times.peak_bytes is None else f"{times.peak_bytes / 1e6:.1f}",
        f"{times.built[0] / clean.built[0]:.2f}" if clean else "-",
    ]


def main() -> None:
    options = parse_options()
    backends = start_backends(options.backends)

    times = ["first", "reused", *(f"{name} built" for name in backends)]
    print_line("row", ["items", "triangles", *times, "peak", "x clean", backends[-1], "stock"])
    print_line("", ["", "", *["ms"] * len(times), "MB", "", "us/item", "us/item"])
    sizes = Sizes(options.points, options.triangles, tuple(options.meshes))
    makers = dict(chain.from_iterable(GROUPS[group](sizes) for group in options.groups))

    @cache
    def run_row(name: str) -> Times:
        job = makers[name]()
        clean = run_row(job.clean) if job.clean else None
        times = job.run(backends)
        cells = cells_of(job, times, clean, len(backends))
        if job.stock and not options.skip_stock:
            stock = job.stock()
            cells.append(f"{1e6 * times.built[-1] / job.items:.4f}")
            cells.append(f"{1e6 * stock.seconds / stock.items:.4f}")
            cells.append(f"{stock.name} on {stock.items:,}")
        print_line(name, [*cells, times.note] if times.note else cells)
        return times

    wrong = []
    for name in filter(re.compile(options.rows).search, makers):
        try:
            run_row(name)
        except AssertionError as fault:
            print_line(name, [f"WRONG: {fault}"])
            wrong.append(name)
    if wrong:
        sys.exit(f"Wrong answers in: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
