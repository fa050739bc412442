"""Thinning, smoothing and interpolation, with their hard cases."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from brute_force import distances_from, sample_of
from timing import Job, Rows, Stock, array_of, time_algorithm, to_vtk, with_vectors
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkSmoothPolyDataFilter, vtkWindowedSincPolyDataFilter
from vtkmodules.vtkFiltersPoints import (
    vtkPointInterpolator,
    vtkPointSmoothingFilter,
    vtkPoissonDiskSampler,
    vtkShepardKernel,
)
from workloads import (
    SMALL,
    Array,
    Mesh,
    Sizes,
    clustered_cloud,
    cylinder,
    scan_of,
    torus,
    uniform_cloud,
)

NEIGHBORS = 16
MESH_ITERATIONS = 100
CLOUD_ITERATIONS = 10
STOCK_SMOOTHED = 200_000


def points_of(output: Any) -> Array:
    return np.asarray(vtk_to_numpy(output.GetPoints().GetData()))


def check_thinned(points: Array, output: Any, rounding: float = 0) -> None:
    """Points that are the spacing apart but for `rounding` may be kept or not."""
    kept, spacing = points_of(output), array_of(output, "Spacing")[0]
    for point in points[sample_of(len(points))]:
        np.testing.assert_array_less(np.linalg.norm(kept - point, axis=1).min(), spacing + rounding)
    for point in kept[sample_of(len(kept))]:
        np.testing.assert_equal(
            np.sum(np.linalg.norm(kept - point, axis=1) < spacing - rounding), 1
        )


def stock_subsample(points: Array, spacing: float) -> Stock:
    sampler = vtkPoissonDiskSampler()
    sampler.SetRadius(spacing)
    sampler.SetInputData(to_vtk(points))
    return time_algorithm(sampler, len(points))


def subsample(points: Array, spacing: float, stock: bool = False, clean: str | None = None) -> Job:
    return Job(
        "OctantSubsample",
        {"Input": to_vtk(points)},
        len(points),
        partial(check_thinned, points),
        {"Spacing": spacing},
        ids="OriginalId",
        stock=partial(stock_subsample, points, spacing) if stock else None,
        clean=clean,
    )


def check_smoothed(points: Array, roughness: Callable[[Array], float], output: Any) -> None:
    """The points have moved by their Displacement, to a smoother shape of the same size."""
    moved = points_of(output)
    np.testing.assert_array_equal(moved - points, array_of(output, "Displacement"))
    np.testing.assert_array_less(roughness(moved), roughness(points))
    np.testing.assert_allclose(moved.std(axis=0), points.std(axis=0), rtol=0.01)


def mesh_roughness(mesh: Mesh, points: Array) -> float:
    """The mean squared step from a vertex to the centres of its triangles."""
    _, firsts, vertices = np.unique(mesh[0], axis=0, return_index=True, return_inverse=True)
    corners = vertices.ravel()[mesh[1]].ravel()
    centres = points[mesh[1]].mean(axis=1).repeat(3, axis=0)
    sums = np.column_stack([np.bincount(corners, axis) for axis in centres.T])
    used, counts = np.unique(corners, return_counts=True)
    return float(np.mean((sums[used] / counts[:, None] - points[firsts[used]]) ** 2))


def cloud_roughness(given: Array, points: Array) -> float:
    """The variance of some neighbourhoods across their planes."""
    samples = given[sample_of(len(given))]
    patches = [distances_from(at, given).argpartition(NEIGHBORS)[:NEIGHBORS] for at in samples]
    return float(sum(np.linalg.eigvalsh(np.cov(points[patch].T))[0] for patch in patches))


def stock_smooth(kind: type, data: Any, iterations: int, items: int) -> Stock:
    smoother = kind()
    smoother.SetNumberOfIterations(iterations)
    smoother.SetInputData(data)
    return time_algorithm(smoother, items)


def smooth_mesh(mesh: Mesh, stock: type | None = None, clean: str | None = None) -> Job:
    data, count = to_vtk(*mesh), len(mesh[1])
    return Job(
        "OctantSmooth",
        {"Input": data},
        count,
        partial(check_smoothed, mesh[0], partial(mesh_roughness, mesh)),
        {"Iterations": MESH_ITERATIONS},
        stock=partial(stock_smooth, stock, data, MESH_ITERATIONS, count) if stock else None,
        clean=clean,
    )


def smooth_cloud(points: Array) -> Job:
    few = points[:STOCK_SMOOTHED]
    return Job(
        "OctantSmooth",
        {"Input": to_vtk(points)},
        len(points),
        partial(check_smoothed, points, partial(cloud_roughness, points)),
        {"Iterations": CLOUD_ITERATIONS},
        stock=partial(
            stock_smooth, vtkPointSmoothingFilter, to_vtk(few), CLOUD_ITERATIONS, len(few)
        ),
    )


def soup_of(mesh: Mesh) -> Mesh:
    return mesh[0][mesh[1].ravel()], np.arange(mesh[1].size).reshape(-1, 3)


def check_interpolated(
    probes: Array, points: Array, values: Array, radius: float, output: Any
) -> None:
    for index in sample_of(len(probes)):
        distances = np.linalg.norm(points - probes[index], axis=1)
        near = distances <= (radius or np.partition(distances, NEIGHBORS - 1)[NEIGHBORS - 1])
        expected = np.average(values[near], axis=0, weights=distances[near] ** -2)
        np.testing.assert_allclose(array_of(output, "Value")[index], expected, rtol=1e-10)


def stock_interpolate(probes: Array, source: Any, radius: float) -> Stock:
    kernel, interpolator = vtkShepardKernel(), vtkPointInterpolator()
    kernel.SetKernelFootprint(kernel.RADIUS if radius else kernel.N_CLOSEST)
    kernel.SetRadius(radius)
    kernel.SetNumberOfPoints(NEIGHBORS)
    interpolator.SetKernel(kernel)
    interpolator.SetInputData(to_vtk(probes))
    interpolator.SetSourceData(source)
    return time_algorithm(interpolator, len(probes))


def interpolate(points: Array, radius: float = 0, stock: bool = False) -> Job:
    """From every second point to the others."""
    probes, sites = points[::2].copy(), points[1::2].copy()
    values = 2 + np.sin(9 * sites)
    source = with_vectors(to_vtk(sites), "Value", values)
    return Job(
        "OctantInterpolate",
        {"Input": to_vtk(probes), "Source": source},
        len(probes),
        partial(check_interpolated, probes, sites, values, radius),
        {"Radius": radius},
        ids="Valid",
        stock=partial(stock_interpolate, probes, source, radius) if stock else None,
    )


def radius_for(neighbors: float, count: int) -> float:
    """Within which a point of a uniform cloud has so many."""
    return float((neighbors / count / (4 / 3 * np.pi)) ** (1 / 3))


def sized_rows(label: str, count: int, stock: bool) -> Rows:
    spacing, radius = radius_for(8, count), radius_for(32, count)
    yield f"subsample {label}", lambda: subsample(uniform_cloud(count), spacing, stock)
    yield f"subsample clustered {label}", lambda: subsample(clustered_cloud(count), spacing, stock)
    yield f"interpolate {label}", lambda: interpolate(uniform_cloud(2 * count), 0, stock)
    yield (
        f"interpolate radius {label}",
        lambda: interpolate(uniform_cloud(2 * count), radius, stock),
    )
    yield f"interpolate clustered {label}", lambda: interpolate(clustered_cloud(2 * count))


def resampling_rows(sizes: Sizes) -> Rows:
    few = sizes.points // 10
    yield from sized_rows("tenth", few, stock=True)
    yield from sized_rows("all", sizes.points, stock=False)
    yield (
        "subsample small",
        lambda: subsample(uniform_cloud(SMALL), radius_for(8, SMALL), stock=True),
    )
    yield "interpolate small", lambda: interpolate(uniform_cloud(2 * SMALL), stock=True)

    hard = partial(subsample, clean="subsample tenth")
    yield "hard subsample keeps all", lambda: hard(uniform_cloud(few), radius_for(0.001, few))
    yield "hard subsample keeps few", lambda: hard(uniform_cloud(few), radius_for(few / 10, few))
    yield "hard subsample line", lambda: hard(np.outer(np.arange(few), [1.0, 0, 0]), 4.5)

    clean = "smooth mesh"
    yield clean, lambda: smooth_mesh(sizes.model, vtkSmoothPolyDataFilter)
    yield (
        "smooth mesh against sinc",
        lambda: smooth_mesh(sizes.model, vtkWindowedSincPolyDataFilter),
    )
    yield "smooth mesh small", lambda: smooth_mesh(torus(25, 20), vtkSmoothPolyDataFilter)
    yield "hard smooth soup", lambda: smooth_mesh(soup_of(sizes.model), clean=clean)
    bands = max(2, sizes.triangles // 6000)
    yield "hard smooth fans", lambda: smooth_mesh(cylinder(1000, bands, bands), clean=clean)
    yield "smooth points tenth", lambda: smooth_cloud(scan_of(sizes.model, few))
