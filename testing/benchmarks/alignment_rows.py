"""Distances between point sets, and alignment to a mesh or to an earlier scan."""

from functools import cache, partial
from typing import Any

import numpy as np
from distance_rows import check_sample
from timing import Job, Rows, Stock, time_algorithm, to_vtk
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkIterativeClosestPointTransform
from vtkmodules.vtkFiltersModeling import vtkHausdorffDistancePointSetFilter
from workloads import Array, Mesh, Sizes, areas_of, centroids_and_normals, scan_noise, scan_of

STOCK_POINTS = 2000


def stock_cloud_distance(points: Array, source: Array) -> Stock:
    """It measures both ways, so both sets count as items."""
    hausdorff = vtkHausdorffDistancePointSetFilter()
    hausdorff.SetInputData(0, to_vtk(points))
    hausdorff.SetInputData(1, to_vtk(source))
    return time_algorithm(hausdorff, len(points) + len(source))


def cloud_distance(
    points: Array, source: Array, stock_count: int = 0, clean: str | None = None
) -> Job:
    def answer(point: Array) -> float:
        return float(np.linalg.norm(source - point, axis=1).min())

    stock = partial(stock_cloud_distance, points[:stock_count], source[:stock_count])
    return Job(
        "OctantCloudDistance",
        {"Input": to_vtk(points), "Source": to_vtk(source)},
        len(points),
        partial(check_sample, "Distance", points, answer),
        ids="NearestId",
        stock=stock if stock_count else None,
        clean=clean,
    )


def stock_align(points: Array, mesh: Mesh) -> Stock:
    """On all the points that it is given, and with its locator's build left out."""
    icp = vtkIterativeClosestPointTransform()
    icp.SetSource(to_vtk(points[:3]))
    icp.SetTarget(to_vtk(*mesh))
    icp.GetLandmarkTransform().SetModeToRigidBody()
    icp.Update()
    icp.SetSource(to_vtk(points))
    icp.SetMaximumNumberOfLandmarks(len(points))
    return time_algorithm(icp, len(points))


def dented(mesh: Mesh) -> Mesh:
    """Without the symmetries that would leave the pose open."""
    vertices, triangles = mesh
    size = np.ptp(vertices, axis=0).max()
    return vertices + 0.05 * size * np.sin(7 * vertices[:, [1, 2, 0]] / size + 1), triangles


def noise_bound(mesh: Mesh, count: float) -> float:
    """How far the noise of `count` scanned points may misplace a vertex: three standard errors of
    least squares, at twice the variance for trimming and weighting."""
    centroids, normals = centroids_and_normals(mesh)
    levers, areas = np.hstack([np.cross(centroids, normals), normals]), areas_of(mesh)
    covariance = np.linalg.inv(levers.T * (areas / areas.sum()) @ levers)
    gains = np.zeros(len(mesh[0]))
    for axis in np.eye(3):
        moves = np.hstack([np.cross(mesh[0], axis), np.broadcast_to(axis, mesh[0].shape)])
        gains += np.sum(moves @ covariance * moves, axis=1)
    return float(3 * scan_noise(mesh) * np.sqrt(2 * gains.max() / count))


def align(
    mesh: Mesh,
    count: int,
    degrees: float,
    diameters: float,
    onto_points: bool = False,
    clean: str | None = None,
) -> Job:
    points = scan_of(mesh, 2 * count)
    truth, earlier = points[:count], points[count:]
    size = np.ptp(truth, axis=0).max()
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    start = truth @ [[cosine, 0, sine], [0, 1, 0], [-sine, 0, cosine]] + diameters * size / 3**0.5

    def check(output: Any) -> None:
        moved = vtk_to_numpy(output.GetPoints().GetData())
        # Two scans with equal noise tell as much as one with half the points.
        bound = noise_bound(mesh, count / 2 if onto_points else count)
        np.testing.assert_array_less(np.linalg.norm(moved - truth, axis=1).max(), bound)

    return Job(
        "OctantAlign",
        {"Input": to_vtk(start), "Target": to_vtk(earlier) if onto_points else to_vtk(*mesh)},
        count,
        check,
        ids="Transform",
        stock=None if clean or onto_points else partial(stock_align, start[:STOCK_POINTS], mesh),
        clean=clean,
    )


def alignment_rows(sizes: Sizes) -> Rows:
    mesh = cache(lambda: dented(sizes.model))
    scans = cache(lambda: np.split(scan_of(mesh(), 2 * sizes.points), 2))
    yield "cloud distance", lambda: cloud_distance(scans()[0], scans()[1], 200_000)

    few, clean = sizes.points // 5, "hard cloud distance clean"

    def hard(shift: float, clean: str | None) -> Job:
        points, source = (scan[:few] for scan in scans())
        return cloud_distance(points + shift * np.ptp(points, axis=0), source, clean=clean)

    yield clean, partial(hard, 0, None)
    yield "hard cloud distance apart", partial(hard, 0.2, clean)
    yield "hard cloud distance far", partial(hard, 1000, clean)

    count = sizes.points // 10
    yield "align", lambda: align(mesh(), count, 5, 0.02)
    yield "align to points", lambda: align(mesh(), count, 5, 0.02, onto_points=True)
    yield "hard align far", lambda: align(mesh(), count, 60, 10, clean="align")
