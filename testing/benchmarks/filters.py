"""Times whole filters in pvpython, beside ParaView's stock classes with threads on.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython testing/benchmarks/filters.py [OPTION...]

A time is the median of UpdatePipeline() with CUDA already started: "built" after the geometry
has changed, and "reused" with the tree in the cache. "first" is the row's very first call alone,
which is what a user waits for, and "x clean" a hard row's built time over its clean row's. Every
row checks a sample of its answers against brute force, and that the backends give the same ids.
"""

import argparse
import os
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkDoubleArray, vtkPoints, vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkFiltersCore import vtkImplicitPolyDataDistance
from vtkmodules.vtkFiltersPoints import vtkStatisticalOutlierRemoval

Array = NDArray[Any]
Mesh = tuple[Array, Array]

REPEATS = {"CUDA": 5, "CPU": 1}
NEIGHBORS = 16
CHECKED_POINTS = 4
SMALL = 1000


@dataclass
class Job:
    """Signed distance to a mesh, or without one the nearest neighbours."""

    points: Array
    mesh: Mesh | None = None
    # How many of the points the stock class gets.
    stock_count: int = 0
    # For a hard row, the name of the row to compare it with.
    clean: str | None = None


@dataclass
class Times:
    """Seconds. `built` has an entry for each backend, and the others are the first backend's."""

    first: float
    built: list[float]
    reused: float


def torus(around: int, across: int) -> Mesh:
    u, v = np.mgrid[:around, :across] * (2 * np.pi / np.array([around, across]))[:, None, None]
    tube = 0.4 + 0.05 * np.sin(7 * u) * np.cos(3 * v)
    ring = 1 + tube * np.cos(v)
    vertices = np.stack([ring * np.cos(u), ring * np.sin(u), tube * np.sin(v)], axis=-1)
    a = np.arange(around * across).reshape(around, across)
    b, c, d = np.roll(a, -1, 0), np.roll(a, (-1, -1), (0, 1)), np.roll(a, -1, 1)
    return vertices.reshape(-1, 3), np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def cylinder(around: int, along: int, rings: int) -> Mesh:
    """A tilted cylinder. With 1 for `along` and `rings` it has a CAD export's slivers and fans."""
    radii = np.r_[
        np.arange(1, rings) / rings, np.ones(along + 1), np.arange(rings - 1, 0, -1) / rings
    ]
    heights = np.pad(np.linspace(-2, 2, along + 1), rings - 1, mode="edge")
    circles = radii[:, None] * np.exp(2j * np.pi * np.arange(around) / around)
    vertices = np.c_[circles.real.ravel(), circles.imag.ravel(), heights.repeat(around)]
    a = np.arange(len(vertices)).reshape(-1, around)
    b, centre = np.roll(a, -1, 1), np.full(around, len(vertices))
    bands = np.stack([a[:-1], b[:-1], b[1:], a[:-1], b[1:], a[1:]], axis=-1).reshape(-1, 3)
    fans = np.c_[centre, b[0], a[0]], np.c_[centre + 1, a[-1], b[-1]]
    tilt = np.array([[2, 3, 6], [3, -6, 2], [6, 2, -3]]) / 7
    return np.vstack([vertices, [[0, 0, -2], [0, 0, 2]]]) @ tilt, np.vstack([bands, *fans])


def subdivided(path: str, triangle_count: int) -> Mesh:
    """An OBJ file's triangles, each split in four until there are about so many."""
    rows = [line.split() for line in Path(path).read_text().splitlines()]
    vertices = np.array([row[1:4] for row in rows if row[:1] == ["v"]], float)
    corners = [[int(i.split("/")[0]) - 1 for i in row[1:4]] for row in rows if row[:1] == ["f"]]
    triangles = np.array(corners)
    while 2 * len(triangles) < triangle_count:
        size = len(vertices)
        ends = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
        edges, edge_of = np.unique(ends[:, 0] * size + ends[:, 1], return_inverse=True)
        vertices = np.vstack([vertices, (vertices[edges // size] + vertices[edges % size]) / 2])
        six = np.hstack([triangles, size + edge_of.reshape(-1, 3)])
        triangles = six[:, [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5]].reshape(-1, 3)
    return vertices, triangles


def scan_of(mesh: Mesh, count: int) -> Array:
    """Points in random order, within about 0.5% of the diagonal from the surface."""
    random = np.random.default_rng(1)
    corners = mesh[0][mesh[1]]
    areas = np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1)
    # The noise is far wider than the feet are apart, so feet can be reused to save time.
    hit = random.choice(len(areas), min(count, 1_000_000), p=areas / areas.sum())
    feet = np.einsum("pc,pcx->px", random.dirichlet([1, 1, 1], len(hit)), corners[hit])
    noise = 0.005 * np.linalg.norm(np.ptp(mesh[0], axis=0))
    return np.asarray(np.resize(feet, (count, 3)) + random.normal(0, noise, (count, 3)))


def with_stray(mesh: Mesh) -> Mesh:
    vertices, triangles = mesh
    return np.vstack([vertices, 1e9 + np.eye(3)]), np.vstack([triangles, len(vertices) + np.r_[:3]])


def cracked(mesh: Mesh) -> Mesh:
    corners = mesh[0][mesh[1].ravel()]
    jitter = np.random.default_rng(2).uniform(-1e-7, 1e-7, corners.shape)
    return corners + jitter, np.arange(len(corners)).reshape(-1, 3)


def jobs(options: argparse.Namespace) -> Iterator[tuple[str, Callable[[], Job]]]:
    """The rows by name. Nothing is generated until a row is run."""
    count, side = options.points, round((options.triangles / 2) ** 0.5)
    meshes = {"torus": cache(partial(torus, side, side))}
    for path in options.meshes:
        meshes[Path(path).stem] = cache(partial(subdivided, path, options.triangles))
    scans = cache(lambda name: scan_of(meshes[name](), count))
    uniform = cache(lambda: np.random.default_rng(3).random((count, 3)))

    def distance(name: str, dtype: type, stock_count: int) -> Job:
        return Job(scans(name).astype(dtype, copy=False), meshes[name](), stock_count)

    for name in meshes:
        yield f"distance {name} double", partial(distance, name, np.float64, 2000)
        yield f"distance {name} float", partial(distance, name, np.float32, 0)
    yield "distance small", lambda: Job(scan_of(torus(25, 20), SMALL), torus(25, 20), SMALL)
    yield "neighbors double", lambda: Job(uniform(), stock_count=200_000)
    yield "neighbors float", lambda: Job(uniform().astype(np.float32))
    yield "neighbors small", lambda: Job(uniform()[:SMALL], stock_count=SMALL)

    few, smooth = count // 5, meshes["torus"]
    # Both have 400,000 triangles.
    meshes["cylinder"], slivers = (
        cache(partial(cylinder, 500, 267, 67)),
        partial(cylinder, 100_000, 1, 1),
    )

    def hard(shape: str, mesh: Callable[[], Mesh], clean: str | None = None) -> Job:
        return Job(scans(shape)[:few], mesh(), clean=clean)

    clean = "hard distance clean"
    yield clean, partial(hard, "torus", smooth)
    yield "hard distance stray", partial(hard, "torus", lambda: with_stray(smooth()), clean)
    yield "hard distance cracked", partial(hard, "torus", lambda: cracked(smooth()), clean)
    yield (
        "hard distance torus slivers",
        partial(hard, "torus", partial(torus, side**2 // 64, 64), clean),
    )
    clean = "hard distance clean cylinder"
    yield clean, partial(hard, "cylinder", meshes["cylinder"])
    yield "hard distance slivers", partial(hard, "cylinder", slivers, clean)

    even = "hard neighbors clean"
    yield even, lambda: Job(uniform()[:few])
    yield (
        "hard neighbors stray",
        lambda: Job(np.vstack([uniform()[1:few], [[1e9, 0, 0]]]), clean=even),
    )
    yield (
        "hard neighbors duplicates",
        lambda: Job(uniform()[np.arange(few).clip(few // 2)], clean=even),
    )


def to_vtk(points: Array, triangles: Array | None = None) -> Any:
    data, stored, cells = vtkPolyData(), vtkPoints(), vtkCellArray()
    stored.SetData(numpy_to_vtk(points))
    data.SetPoints(stored)
    if triangles is not None:
        lists = np.arange(0, triangles.size + 1, 3), triangles.ravel()
        cells.SetData(*(numpy_to_vtkIdTypeArray(ids, deep=True) for ids in lists))
        data.SetPolys(cells)
    return data


def producer(data: Any) -> Any:
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    # ParaView surveys each input once, serially. That belongs to loading it, not to a filter.
    source.UpdatePipeline()
    source.GetDataInformation()
    return source


def output_of(proxy: Any) -> Any:
    return proxy.GetClientSideObject().GetOutputDataObject(0)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_update(proxy: Any, changed: Any = None) -> float:
    """Runs the filter again, after moving a point of `changed` by the least possible step."""
    if changed is not None:
        coordinates = vtk_to_numpy(changed.GetPoints().GetData())
        coordinates[-1, :1] = np.nextafter(coordinates[-1, :1], np.inf)
        changed.GetPoints().Modified()
    proxy.GetClientSideObject().Modified()
    proxy.SMProxy.MarkModified(proxy.SMProxy)
    seconds = seconds_of(proxy.UpdatePipeline)
    reused = output_of(proxy).GetFieldData().GetArray("OctantTreeReused").GetValue(0)
    if reused != (changed is None):
        raise AssertionError(f"OctantTreeReused is {reused}")
    return seconds


def distance_to_mesh(point: Array, corners: Array, reach: Array) -> float:
    """Brute force over the triangles that their first corner and their `reach` cannot rule out."""
    to_first = np.linalg.norm(corners[:, 0] - point, axis=1)
    starts = corners[to_first - reach <= to_first.min()] - point
    edges = np.roll(starts, -1, axis=1) - starts
    along = (-(starts * edges).sum(axis=2) / (edges**2).sum(axis=2)).clip(0, 1)
    to_edges = np.linalg.norm(starts + along[..., None] * edges, axis=2).min(axis=1)
    normals = np.cross(edges[:, 0], edges[:, 1])
    above = ((np.cross(starts, edges) * normals[:, None]).sum(axis=2) > 0).all(axis=1)
    to_plane = np.abs((starts[:, 0] * normals).sum(axis=1)) / np.linalg.norm(normals, axis=1)
    return float(np.where(above, to_plane, to_edges).min())


def mean_neighbor_distance(point: Array, points: Array) -> float:
    offsets = points - point
    squares = np.einsum("px,px->p", offsets, offsets)
    return float(np.sqrt(np.partition(squares, NEIGHBORS)[: NEIGHBORS + 1]).sum() / NEIGHBORS)


def brute_force(job: Job, sample: Array) -> list[float]:
    points = job.points[sample].astype(float)
    if job.mesh is None:
        return [mean_neighbor_distance(point, job.points) for point in points]
    corners = job.mesh[0][job.mesh[1]]
    reach = np.linalg.norm(corners - corners[:, :1], axis=2).max(axis=1)
    return [distance_to_mesh(point, corners, reach) for point in points]


def time_octant(job: Job, backends: list[str]) -> Times:
    inputs = {"Input": producer(to_vtk(job.points))}
    if job.mesh is None:
        proxy = simple.OctantNeighbors(**inputs, Count=NEIGHBORS)
        values, ids = "MeanDistance", "NearestId"
    else:
        inputs["Surface"] = producer(to_vtk(*job.mesh))
        proxy = simple.OctantSurfaceDistance(**inputs)
        values, ids = "Distance", "ClosestCell"
    indexed = output_of(inputs.get("Surface", inputs["Input"]))

    built, reused = [], []
    for backend in backends:
        proxy.Backend = backend
        repeats = REPEATS[backend] if len(job.points) > SMALL else 21
        built.append([time_update(proxy, indexed) for _ in range(repeats)])
        if backend == backends[0]:
            reused = [time_update(proxy) for _ in range(repeats)]

    if job.mesh is not None:
        proxy.WriteClosestCell = 1
    sample = np.linspace(0, len(job.points) - 2, CHECKED_POINTS).astype(int)
    expected, found_ids = brute_force(job, sample), []
    for backend in reversed(backends):
        proxy.Backend = backend
        proxy.UpdatePipeline()
        arrays = output_of(proxy).GetPointData()
        found = np.abs(vtk_to_numpy(arrays.GetArray(values))[sample])
        np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-12)
        found_ids.append(vtk_to_numpy(arrays.GetArray(ids)))
    if not np.array_equal(found_ids[0], found_ids[-1]):
        raise AssertionError(f"The backends disagree on {ids}")
    for made in (proxy, *inputs.values()):
        simple.Delete(made)
    return Times(
        built[0][0], [statistics.median(runs) for runs in built], statistics.median(reused)
    )


def time_stock(job: Job) -> float:
    """Seconds per point. The locator's build is left out of a distance, in stock's favour."""
    points = to_vtk(job.points[: job.stock_count])
    if job.mesh is None:
        outliers = vtkStatisticalOutlierRemoval()
        outliers.SetSampleSize(NEIGHBORS)
        outliers.SetInputData(points)
        seconds = seconds_of(outliers.Update)
    else:
        field, distances = vtkImplicitPolyDataDistance(), vtkDoubleArray()
        field.SetInput(to_vtk(*job.mesh))
        distances.SetNumberOfTuples(points.GetNumberOfPoints())
        seconds = seconds_of(partial(field.FunctionValue, points.GetPoints().GetData(), distances))
    return seconds / int(points.GetNumberOfPoints())


def start_cuda() -> bool:
    probe = simple.OctantOctree(Input=simple.Sphere(), Backend="CUDA")
    probe.UpdatePipeline()
    return bool(output_of(probe).GetNumberOfCells())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("meshes", nargs="*", help="OBJ files, subdivided to about --triangles")
    parser.add_argument("--rows", default="", help="a regular expression that picks rows by name")
    parser.add_argument("--points", type=int, default=10_000_000, help="hard rows take a fifth")
    parser.add_argument("--triangles", type=int, default=1_100_000)
    parser.add_argument("--backends", default="CUDA,CPU", choices=["CUDA,CPU", "CUDA", "CPU"])
    parser.add_argument("--skip-stock", action="store_true")
    options = parser.parse_args()

    sys.stdout = sys.__stdout__
    simple.LoadPlugin(str(Path(os.environ["OCTANT_PLUGIN"]).resolve()), ns=vars(simple))
    vtkSMPTools.SetBackend("STDThread")
    backends = [name for name in options.backends.split(",") if name == "CPU" or start_cuda()]
    if not backends:
        sys.exit("There is no backend to time.")

    columns = ["first ms", f"{backends[0]} reused ms", *(f"{name} built ms" for name in backends)]
    columns += ["x clean", f"{backends[-1]} us/point", "stock us/point"]
    print(f"{'row':<32}{'points':>11}{'triangles':>11}", *(f"{name:>14}" for name in columns))
    makers = dict(jobs(options))

    @cache
    def run_row(name: str) -> Times:
        job = makers[name]()
        clean = run_row(job.clean) if job.clean else None
        # Float input saves only transfers, which the CPU does not have.
        times = time_octant(job, backends[:1] if job.points.dtype == np.float32 else backends)
        cells = [f"{1e3 * seconds:.2f}" for seconds in (times.first, times.reused, *times.built)]
        cells.append(f"{times.built[0] / clean.built[0]:.2f}" if clean else "")
        if job.stock_count and not options.skip_stock:
            cells.append(f"{1e6 * times.built[-1] / len(job.points):.4f}")
            cells.append(f"{1e6 * time_stock(job):.4f}")
        sizes = f"{len(job.points):>11,}{len(job.mesh[1]) if job.mesh else 0:>11,}"
        print(f"{name:<32}{sizes}", *(f"{cell:>14}" for cell in cells), flush=True)
        return times

    for name in makers:
        if re.search(options.rows, name):
            run_row(name)


if __name__ == "__main__":
    main()
