"""Normals and outliers, on even, clumped and scanned points."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from brute_force import distances_from, sample_of
from distance_rows import NEIGHBORS, stock_neighbors
from timing import Job, Rows, Stock, array_of, time_algorithm, to_vtk
from vtkmodules.vtkFiltersPoints import vtkPCANormalEstimation
from workloads import SMALL, STOCK_POINTS, Array, Sizes, clustered_cloud, uniform_cloud

TUBE_RADIUS = 0.4
STRAYS = 10


def on_torus(count: int) -> Array:
    """In random order, with noise of a tenth of their spacing."""
    random = np.random.default_rng(8)
    around, across = np.exp(2j * np.pi * random.random((2, count)))
    spacing = 2 * np.pi * (TUBE_RADIUS / count) ** 0.5
    tube = across * random.normal(TUBE_RADIUS, spacing / 10, count)
    ring = around * (1 + tube.real)
    return np.asarray(np.c_[ring.real, ring.imag, tube.imag])


def check_normals(points: Array, output: Any) -> None:
    for point in sample_of(len(points)):
        near = np.argpartition(distances_from(points[point], points), NEIGHBORS)[: NEIGHBORS + 1]
        variances, axes = np.linalg.eigh(np.cov((points[near] - points[point]).T))
        cosine = abs(array_of(output, "Normals")[point] @ axes[:, 0])
        found = [cosine, array_of(output, "Curvature")[point]]
        np.testing.assert_allclose(found, [1, variances[0] / variances.sum()], atol=1e-12)


def check_outward(points: Array, output: Any) -> None:
    check_normals(points, output)
    center_line = points * [1, 1, 0] / np.hypot(points[:, :1], points[:, 1:2])
    cosines = np.einsum("px,px->p", array_of(output, "Normals"), points - center_line) / TUBE_RADIUS
    np.testing.assert_array_less(-0.5, cosines)


def check_outliers(output: Any) -> None:
    flags = array_of(output, "Outlier")
    np.testing.assert_array_equal(flags[-STRAYS:], 1)
    np.testing.assert_array_less(flags[:-STRAYS].mean(), 0.01)


def check_removal(count: int, output: Any) -> None:
    kept = array_of(output, "OriginalId")
    np.testing.assert_equal(len(kept), count - array_of(output, "OutlierCount")[0])
    np.testing.assert_array_less([0.99 * (count - STRAYS), kept.max()], [len(kept), count - STRAYS])


def stock_normals(points: Array, oriented: bool) -> Stock:
    estimation = vtkPCANormalEstimation()
    estimation.SetSampleSize(NEIGHBORS + 1)
    estimation.SetNormalOrientation(
        estimation.GRAPH_TRAVERSAL if oriented else estimation.AS_COMPUTED
    )
    estimation.SetInputData(to_vtk(points))
    return time_algorithm(estimation, len(points))


def normals(cloud: Callable[[], Array], orientation: str, is_torus: bool) -> Job:
    points, oriented = cloud(), orientation == "Consistent"
    return Job(
        "OctantNormals",
        {"Input": to_vtk(points)},
        len(points),
        partial(check_outward if oriented and is_torus else check_normals, points),
        {"Count": NEIGHBORS, "Orientation": orientation},
        ids="Normals",
        stock=partial(stock_normals, points, oriented) if len(points) <= STOCK_POINTS else None,
    )


def outliers(cloud: Callable[[], Array], remove: bool = False) -> Job:
    """The last points are strays. Stock gets none, since they would slow its locator."""
    points = cloud().copy()
    points[-STRAYS:] = 10 * np.random.default_rng(9).standard_normal((STRAYS, 3)) + 100
    job = Job(
        "OctantOutliers",
        {"Input": to_vtk(points)},
        len(points),
        check_outliers,
        {"Count": NEIGHBORS, "Remove": remove},
        ids="OutlierScore",
        stock=partial(stock_neighbors, cloud()) if len(points) <= STOCK_POINTS else None,
    )
    return replace(job, check=partial(check_removal, len(points))) if remove else job


def clouds_of(sizes: Sizes) -> dict[str, Callable[[], Array]]:
    makers: dict[str, Callable[[int], Array]] = {
        "uniform": uniform_cloud,
        "surface": on_torus,
        "clustered": clustered_cloud,
    }
    clouds = {
        name + suffix: partial(make, sizes.points // divisor)
        for suffix, divisor in (("", 1), (" /10", 10))
        for name, make in makers.items()
    }
    clouds["surface small"] = partial(on_torus, SMALL)
    return {name: cache(cloud) for name, cloud in clouds.items()}


def normal_rows(sizes: Sizes) -> Rows:
    for name, cloud in clouds_of(sizes).items():
        yield f"normals {name}", partial(normals, cloud, "None", "surface" in name)
        yield f"oriented {name}", partial(normals, cloud, "Consistent", "surface" in name)


def outlier_rows(sizes: Sizes) -> Rows:
    clouds = clouds_of(sizes)
    for name, cloud in clouds.items():
        yield f"outliers {name}", partial(outliers, cloud)
    yield "outliers surface removed", partial(outliers, clouds["surface"], remove=True)
    yield (
        "outliers surface doubled",
        partial(outliers, lambda: clouds["surface"]()[np.arange(sizes.points) // 2]),
    )
