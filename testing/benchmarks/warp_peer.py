"""Times NVIDIA Warp on the workloads of the kernel rows M2, M4 and P3. It needs a GPU.

    pip install warp-lang
    python testing/benchmarks/warp_peer.py [stanford-bunny.obj]

A time is the median of five after a first run, at the best of several trees or grids, with the
float data on the device and the results in input order. The queries are put in Morton order
beforehand, which is not timed. A sample of the answers is compared with brute force.
"""

import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from timeit import repeat
from typing import Any, TypeAlias

import numpy as np
import warp as wp
from brute_force import Triangles, distances_from
from workloads import (
    Array,
    Mesh,
    areas_of,
    mesh_of,
    random_rays,
    sample_surface,
    scan_of,
    uniform_cloud,
    within_bounds,
)

POINTS = 10_000_000
TRIANGLES = 1_100_000
TREES = ("cubql", 1), ("cubql", 4), ("cubql", 16), ("sah", 4), ("lbvh", 4)
SAMPLE = range(0, POINTS, POINTS // 4)
FAR = 1e30

Ids: TypeAlias = wp.array[wp.int32]
Reals: TypeAlias = wp.array[wp.float32]
Vectors: TypeAlias = wp.array[wp.vec3]

wp.set_module_options({"enable_backward": False, "fast_math": True})


@wp.kernel
def find_closest(mesh: wp.uint64, order: Ids, points: Vectors, distances: Reals) -> None:
    own = order[wp.tid()]
    found = wp.mesh_query_point_no_sign(mesh, points[own], FAR)
    closest = wp.mesh_eval_position(mesh, found.face, found.u, found.v)
    distances[own] = wp.length(closest - points[own])


@wp.kernel
def find_hits(
    mesh: wp.uint64, order: Ids, origins: Vectors, aims: Vectors, distances: Reals
) -> None:
    own = order[wp.tid()]
    hit = wp.mesh_query_ray(mesh, origins[own], wp.normalize(aims[own]), FAR)
    distances[own] = wp.where(hit.result, hit.t, wp.nan)


@wp.kernel
def count_within(grid: wp.uint64, points: Vectors, radius: float, counts: Reals) -> None:
    own = wp.hash_grid_point_id(grid, wp.tid())
    point = points[own]
    count = wp.int32(-1)
    for other in wp.hash_grid_query(grid, point, radius):
        if wp.length_sq(points[other] - point) <= radius * radius:
            count += 1
    counts[own] = wp.float32(count)


def resident(vectors: Array) -> Any:
    return wp.array(vectors.astype(np.float32), dtype=wp.vec3)


def morton_order(points: Array) -> Array:
    cells = ((points - points.min(axis=0)) * (1023 / np.ptp(points, axis=0).max())).astype(int)
    spread = np.array([int(f"{cell:b}", 8) for cell in range(1024)])
    return np.argsort(spread[cells] @ [1, 2, 4]).astype(np.int32)


def measure(kernel: Any, inputs: list[Any], expected: list[float], tolerance: float) -> float:
    results = wp.zeros(POINTS, dtype=wp.float32)

    def run() -> None:
        wp.launch(kernel, POINTS, [*inputs, results])
        wp.synchronize()

    run()
    np.testing.assert_allclose(results.numpy()[SAMPLE], expected, 0, tolerance)
    return 1e3 * median(repeat(run, number=1))


def on_trees(kernel: Any, trees: list[Any], answer: Callable[..., float], *queries: Array) -> float:
    expected = [answer(*(vectors[own] for vectors in queries)) for own in SAMPLE]
    inputs = [wp.array(morton_order(queries[0])), *map(resident, queries)]
    return min(measure(kernel, [tree.id, *inputs], expected, 1e-4) for tree in trees)


def on_grids(points: Array, radius: float) -> float:
    expected = [float(np.sum(distances_from(points[own], points) <= radius) - 1) for own in SAMPLE]
    positions = resident(points)
    times = []
    for side in 128, 256, 512:
        grid = wp.HashGrid(side, side, side)
        grid.build(positions, radius)
        times.append(measure(count_within, [grid.id, positions, radius], expected, 1))
    return min(times)


def trees_over(mesh: Mesh) -> list[Any]:
    vertices, corners = resident(mesh[0]), wp.array(mesh[1].astype(np.int32).ravel())
    return [
        wp.Mesh(vertices, corners, bvh_constructor=builder, bvh_leaf_size=leaf_size)
        for builder, leaf_size in TREES
    ]


def main() -> None:
    mesh = mesh_of(sys.argv[1] if len(sys.argv) > 1 else "torus", TRIANGLES)
    trees, triangles = trees_over(mesh), Triangles(mesh)
    fractions, aims = random_rays(POINTS)
    surface = sample_surface(mesh, POINTS, np.random.default_rng(1))
    share = 32 / POINTS
    rows = {
        "M2": partial(
            on_trees,
            find_closest,
            trees,
            lambda point: abs(triangles.distance(point)),
            scan_of(mesh, POINTS),
        ),
        "M4": partial(
            on_trees, find_hits, trees, triangles.first_hit, within_bounds(mesh, fractions), aims
        ),
        "P3/uniform": partial(on_grids, uniform_cloud(POINTS), np.cbrt(share * 0.75 / np.pi)),
        "P3/surface": partial(on_grids, surface, np.sqrt(share * areas_of(mesh).sum() / np.pi)),
    }
    for name, row in rows.items():
        print(f"{name}  {row():.2f} ms", flush=True)


if __name__ == "__main__":
    main()
