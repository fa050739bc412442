"""Signed distances and nearest neighbours, with their hard cases."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from brute_force import Triangles, mean_neighbor_distance, sample_of
from timing import Job, Rows, Stock, array_of, seconds_of, time_algorithm, to_vtk
from vtkmodules.vtkCommonCore import vtkDoubleArray
from vtkmodules.vtkFiltersCore import vtkImplicitPolyDataDistance
from vtkmodules.vtkFiltersPoints import vtkStatisticalOutlierRemoval
from workloads import (
    SMALL,
    Array,
    Mesh,
    Sizes,
    cracked,
    cylinder,
    mesh_of,
    scan_of,
    torus,
    uniform_cloud,
    with_stray,
)

NEIGHBORS = 16


def check_sample(name: str, points: Array, answer: Callable[[Array], float], output: Any) -> None:
    sample = sample_of(len(points))
    expected = [answer(point) for point in points[sample].astype(float)]
    found = np.abs(array_of(output, name)[sample])
    np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-12)


def stock_distance(points: Array, mesh: Mesh) -> Stock:
    """The locator's build is left out, in stock's favour."""
    field, distances = vtkImplicitPolyDataDistance(), vtkDoubleArray()
    field.SetInput(to_vtk(*mesh))
    distances.SetNumberOfTuples(len(points))
    work = partial(field.FunctionValue, to_vtk(points).GetPoints().GetData(), distances)
    return Stock(field.GetClassName(), len(points), seconds_of(work))


def stock_neighbors(points: Array) -> Stock:
    outliers = vtkStatisticalOutlierRemoval()
    outliers.SetSampleSize(NEIGHBORS)
    outliers.SetInputData(to_vtk(points))
    return time_algorithm(outliers, len(points))


def distance(points: Array, mesh: Mesh, stock_count: int = 0, clean: str | None = None) -> Job:
    return Job(
        "OctantSurfaceDistance",
        {"Input": to_vtk(points), "Surface": to_vtk(*mesh)},
        len(points),
        partial(check_sample, "Distance", points, Triangles(mesh).distance),
        ids="ClosestCell",
        properties_for_ids={"WriteClosestCell": 1},
        stock=partial(stock_distance, points[:stock_count], mesh) if stock_count else None,
        clean=clean,
        # Float input saves only transfers, which the CPU does not have.
        first_backend_only=points.dtype == np.float32,
    )


def neighbors(points: Array, stock_count: int = 0, clean: str | None = None) -> Job:
    answer = partial(mean_neighbor_distance, points=points, count=NEIGHBORS)
    return Job(
        "OctantNeighbors",
        {"Input": to_vtk(points)},
        len(points),
        partial(check_sample, "MeanDistance", points, answer),
        {"Count": NEIGHBORS},
        ids="NearestId",
        stock=partial(stock_neighbors, points[:stock_count]) if stock_count else None,
        clean=clean,
        first_backend_only=points.dtype == np.float32,
    )


def distance_rows(sizes: Sizes) -> Rows:
    names = ("torus", *sizes.mesh_files)
    meshes = {Path(name).stem: partial(mesh_of, name, sizes.triangles) for name in names}
    scans = cache(lambda name: scan_of(meshes[name](), sizes.points))

    def near(name: str, dtype: type, stock_count: int) -> Job:
        return distance(scans(name).astype(dtype, copy=False), meshes[name](), stock_count)

    for name in meshes:
        yield f"distance {name} double", partial(near, name, np.float64, 2000)
        yield f"distance {name} float", partial(near, name, np.float32, 0)
    yield "distance small", lambda: distance(scan_of(torus(25, 20), SMALL), torus(25, 20), SMALL)

    few, smooth = sizes.points // 5, meshes["torus"]
    # Both have 400,000 triangles.
    even, slivers = cache(partial(cylinder, 500, 267, 67)), partial(cylinder, 100_000, 1, 1)
    near_even = cache(lambda: scan_of(even(), sizes.points)[:few])

    def hard(mesh: Callable[[], Mesh], clean: str | None = None) -> Job:
        return distance(scans("torus")[:few], mesh(), clean=clean)

    clean = "hard distance clean"
    yield clean, partial(hard, smooth)
    yield "hard distance stray", partial(hard, lambda: with_stray(smooth()), clean)
    yield "hard distance cracked", partial(hard, lambda: cracked(smooth()), clean)
    thin = partial(torus, sizes.triangles // 128, 64)
    yield "hard distance torus slivers", partial(hard, thin, clean)
    clean_cylinder = "hard distance clean cylinder"
    yield clean_cylinder, lambda: distance(near_even(), even())
    yield "hard distance slivers", lambda: distance(near_even(), slivers(), clean=clean_cylinder)


def neighbor_rows(sizes: Sizes) -> Rows:
    uniform = cache(lambda: uniform_cloud(sizes.points))
    yield "neighbors double", lambda: neighbors(uniform(), 200_000)
    yield "neighbors float", lambda: neighbors(uniform().astype(np.float32))
    yield "neighbors small", lambda: neighbors(uniform()[:SMALL], SMALL)

    few, clean = sizes.points // 5, "hard neighbors clean"
    hard = partial(neighbors, clean=clean)
    yield clean, lambda: neighbors(uniform()[:few])
    yield "hard neighbors stray", lambda: hard(np.vstack([uniform()[1:few], [[1e9, 0, 0]]]))
    yield "hard neighbors duplicates", lambda: hard(uniform()[np.arange(few).clip(few // 2)])
