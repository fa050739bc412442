"""Inside tests, distance fields and wall thickness."""

from functools import partial
from typing import Any

import numpy as np
from brute_force import Triangles, sample_of
from distance_rows import stock_distance
from ray_rows import stock_first_hits
from timing import Job, Rows, Stock, array_of, time_algorithm, to_vtk, without_cpu
from vtkmodules.vtkFiltersModeling import vtkSelectEnclosedPoints
from workloads import (
    SMALL_SIZES,
    Array,
    Mesh,
    Sizes,
    centroids_and_normals,
    random_rays,
    within_bounds,
)


def stock_inside(points: Array, mesh: Mesh) -> Stock:
    enclosed = vtkSelectEnclosedPoints()
    enclosed.SetInputData(to_vtk(points))
    enclosed.SetSurfaceData(to_vtk(*mesh))
    return time_algorithm(enclosed, len(points))


def classify(sizes: Sizes) -> Job:
    mesh = sizes.model
    points = within_bounds(mesh, random_rays(sizes.points)[0])

    def check(output: Any) -> None:
        sample, triangles = sample_of(len(points)), Triangles(mesh)
        expected = [triangles.winding_number(point) > 0.5 for point in points[sample]]
        np.testing.assert_array_equal(array_of(output, "Body")[sample] == 0, expected)

    return Job(
        "OctantClassifyPoints",
        {"Input": to_vtk(points), "Surface": to_vtk(*mesh)},
        len(points),
        check,
        ids="Body",
        stock=partial(stock_inside, points[:100_000], mesh),
    )


def stock_field(mesh: Mesh) -> Stock:
    axes = np.linspace(mesh[0].min(axis=0), mesh[0].max(axis=0), 10).T
    return stock_distance(np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3), mesh)


def distance_field(sizes: Sizes, side: int) -> Job:
    mesh = sizes.model

    def check(output: Any) -> None:
        sample, triangles = sample_of(side**3), Triangles(mesh)
        expected = [triangles.distance(np.array(output.GetPoint(i))) for i in sample]
        signs = np.where(array_of(output, "Body")[sample] < 0, 1, -1)
        np.testing.assert_allclose(array_of(output, "Distance")[sample] * signs, expected, 1e-9)

    return Job(
        "OctantDistanceField",
        {"Input": to_vtk(*mesh)},
        side**3,
        check,
        {"Dimensions": [side] * 3},
        ids="Body",
        stock=partial(stock_field, mesh),
    )


def thickness(sizes: Sizes, method: str) -> Job:
    mesh = sizes.model
    centroids, normals = centroids_and_normals(mesh)
    starts = centroids - 1e-9 * normals

    def check(output: Any) -> None:
        sample, triangles = sample_of(len(starts)), Triangles(mesh)
        along_ray = np.array([triangles.first_hit(starts[i], -normals[i]) + 1e-9 for i in sample])
        # A ray that leaves through a hole hits nothing.
        shares = (array_of(output, "Thickness")[sample] / along_ray)[~np.isnan(along_ray)]
        least = 1 - 1e-9 if method == "Ray" else 1e-3
        np.testing.assert_array_less(least, shares)
        np.testing.assert_array_less(shares, 1 + 1e-9)

    return Job(
        "OctantWallThickness",
        {"Input": to_vtk(*mesh)},
        len(starts),
        check,
        {"Method": method},
        stock=partial(stock_first_hits, mesh, starts, -normals) if method == "Ray" else None,
    )


def body_rows(sizes: Sizes) -> Rows:
    yield "classify", partial(classify, sizes)
    yield "classify small", partial(classify, SMALL_SIZES)
    yield "field 512", without_cpu(partial(distance_field, sizes, sizes.side(512, 3)))
    yield "field 128", partial(distance_field, sizes, sizes.side(128, 3))
    yield "field small", partial(distance_field, SMALL_SIZES, 10)
    yield "thickness ray", partial(thickness, sizes, "Ray")
    yield "thickness ray small", partial(thickness, SMALL_SIZES, "Ray")
    yield "thickness sphere", without_cpu(partial(thickness, sizes, "Sphere"))
    yield "thickness sphere coarse", partial(thickness, sizes.coarse, "Sphere")
    yield "thickness sphere small", partial(thickness, SMALL_SIZES, "Sphere")
