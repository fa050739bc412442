"""Times jz-tree's friends-of-friends on the workloads of the kernel rows P4. It needs a GPU.

    pip install 'jztree[cuda13]'
    python testing/benchmarks/jztree_peer.py [stanford-bunny.obj]

A time is the median of five after a first run, at the best of several leaf sizes, with the float
points on the device, the tree built and the labels in input order.
"""

import sys
from dataclasses import replace
from statistics import median
from timeit import repeat

import jax
import numpy as np
from jztree.config import FofConfig
from jztree.fof import fof_labels
from workloads import Array, areas_of, mesh_of, sample_surface

POINTS = 10_000_000
TRIANGLES = 1_100_000
LEAF_SIZES = 16, 32, 48, 64


def measure(points: Array, link: float, leaf_size: int) -> tuple[float, int]:
    """Milliseconds, and the number of clusters."""
    config = FofConfig()
    config = replace(config, tree=replace(config.tree, max_leaf_size=leaf_size))
    label = jax.jit(lambda at: fof_labels(at, link, cfg=config, output_order="input")[1])
    resident = jax.device_put(points.astype(np.float32))
    count = len(np.unique(np.asarray(label(resident))))
    return 1e3 * median(repeat(lambda: label(resident).block_until_ready(), number=1)), count


def main() -> None:
    mesh = mesh_of(sys.argv[1] if len(sys.argv) > 1 else "torus", TRIANGLES)
    random = np.random.default_rng(1)
    rows = {
        "P4/uniform": (random.random((POINTS, 3)), 0.8 / np.cbrt(POINTS)),
        "P4/surface": (
            sample_surface(mesh, POINTS, random),
            np.sqrt(areas_of(mesh).sum() / POINTS),
        ),
    }
    for name, (points, link) in rows.items():
        milliseconds, count = min(measure(points, float(link), size) for size in LEAF_SIZES)
        print(f"{name}  {milliseconds:.2f} ms  {count:,} clusters", flush=True)


if __name__ == "__main__":
    main()
