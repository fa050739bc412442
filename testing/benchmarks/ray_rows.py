"""First hits, path lengths, radiographs and ambient occlusion."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from brute_force import Triangles, lengths_by_body, sample_of
from timing import Job, Rows, Stock, array_of, seconds_of, to_vtk, with_vectors, without_cpu
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import reference, vtkIdList, vtkPoints
from vtkmodules.vtkCommonDataModel import vtkGenericCell, vtkStaticCellLocator
from workloads import (
    SMALL_SIZES,
    Array,
    Mesh,
    Sizes,
    centroids_and_normals,
    joined,
    phantom,
    random_rays,
    within_bounds,
)

STOCK_RAYS = 5000
BANDS = 32
RAYS_PER_POINT = 64


def stock_rays(
    mesh: Mesh, origins: Array, directions: Array, intersect: Callable[[Any, Any, Any], object]
) -> Stock:
    """A locator has no threaded call, so this is a loop in Python. Its build is left out."""
    data, locator = to_vtk(*mesh), vtkStaticCellLocator()
    locator.SetDataSet(data)
    locator.BuildLocator()
    chosen = slice(None, None, max(1, len(origins) // STOCK_RAYS))
    starts, steps = origins[chosen], directions[chosen]
    ends = starts + steps * (2 * data.GetLength() / np.linalg.norm(steps, axis=1, keepdims=True))
    segments = list(zip(starts.tolist(), ends.tolist(), strict=True))
    seconds = seconds_of(lambda: [intersect(locator, *segment) for segment in segments])
    return Stock(locator.GetClassName(), len(segments), seconds)


def stock_first_hits(mesh: Mesh, origins: Array, directions: Array) -> Stock:
    results = reference(0.0), [0.0] * 3, [0.0] * 3, reference(0), reference(0), vtkGenericCell()
    return stock_rays(
        mesh,
        origins,
        directions,
        lambda locator, a, b: locator.IntersectWithLine(a, b, 0, *results),
    )


def stock_all_hits(bodies: list[Mesh], origins: Array, directions: Array) -> Stock:
    """It only lists the crossings."""
    results = vtkPoints(), vtkIdList(), vtkGenericCell()
    return stock_rays(
        joined(bodies),
        origins,
        directions,
        lambda locator, a, b: locator.IntersectWithLine(a, b, 0, *results),
    )


def ray_cast(sizes: Sizes) -> Job:
    mesh = sizes.model
    fractions, directions = random_rays(sizes.points)
    origins = within_bounds(mesh, fractions)

    def check(output: Any) -> None:
        sample, triangles = sample_of(len(origins)), Triangles(mesh)
        expected = [triangles.first_hit(origins[i], directions[i]) for i in sample]
        np.testing.assert_allclose(array_of(output, "HitDistance")[sample], expected, 1e-9)

    return Job(
        "OctantRayCast",
        {"Input": with_vectors(to_vtk(origins), "Aim", directions), "Surface": to_vtk(*mesh)},
        len(origins),
        check,
        {"DirectionArray": ["POINTS", "Aim"]},
        ids="HitCell",
        stock=partial(stock_first_hits, mesh, origins, directions),
    )


@cache
def labelled_phantom(triangle_count: int) -> Any:
    bodies = phantom(triangle_count)
    data = to_vtk(*joined(bodies))
    labels = numpy_to_vtk(np.repeat(np.arange(len(bodies)), [len(body[1]) for body in bodies]))
    labels.SetName("Body")
    data.GetCellData().AddArray(labels)
    return data


class Spectrum:
    """For bodies that are each of their own material."""

    def __init__(self, bodies: list[Mesh]) -> None:
        self.bodies = bodies
        materials, bands = np.mgrid[: len(bodies), :BANDS]
        self.weights = np.arange(1.0, BANDS + 1)
        self.coefficients = (2 + materials) / (1 + bands)
        table = np.stack([materials, bands, self.coefficients], axis=-1)
        self.properties = {
            "BandWeights": self.weights.tolist(),
            "Attenuation": table.ravel().tolist(),
        }

    def check(self, ray_of: Callable[[Any, int], tuple[Array, Array]], output: Any) -> None:
        sample = sample_of(output.GetNumberOfPoints())
        bodies = [Triangles(body) for body in self.bodies]
        lengths = np.array([lengths_by_body(bodies, *ray_of(output, i)) for i in sample])
        expected = np.exp(-lengths @ self.coefficients) @ self.weights / self.weights.sum()
        np.testing.assert_allclose(array_of(output, "Transmission")[sample], expected, 1e-9)


def path_length(sizes: Sizes) -> Job:
    bodies = phantom(sizes.triangles)
    spectrum = Spectrum(bodies)
    fractions, directions = random_rays(sizes.points)
    origins = 2 * fractions - 1
    return Job(
        "OctantPathLength",
        {
            "Input": with_vectors(to_vtk(origins), "Aim", directions),
            "Surface": labelled_phantom(sizes.triangles),
        },
        len(origins),
        partial(spectrum.check, lambda _, i: (origins[i], directions[i])),
        {"DirectionArray": ["POINTS", "Aim"], "WriteMaterialLengths": 0, **spectrum.properties},
        stock=partial(stock_all_hits, bodies, origins, directions),
    )


def radiograph(sizes: Sizes, side: int) -> Job:
    bodies = phantom(sizes.triangles)
    spectrum = Spectrum(bodies)
    source, width = np.array([0.02, -4, 0.03]), 3.2
    pose = {
        "Beam": "Cone",
        "Placement": "Manual",
        "SourcePosition": source.tolist(),
        "DetectorCenter": [0, 2, 0],
        "DetectorNormal": [0, 1, 0],
        "DetectorSize": [width, width],
        "Pixels": [side, side],
    }
    pixels = (random_rays(min(side**2, STOCK_RAYS))[0] - 0.5) * [width, 0, width] + [0, 2, 0]
    return Job(
        "OctantRadiograph",
        {"Input": labelled_phantom(sizes.triangles)},
        side**2,
        partial(spectrum.check, lambda output, i: (source, output.GetPoint(i) - source)),
        pose | spectrum.properties,
        stock=partial(stock_all_hits, bodies, pixels, source - pixels),
    )


def exposure(sizes: Sizes) -> Job:
    """At each triangle's centroid."""
    mesh = sizes.model
    points, normals = centroids_and_normals(mesh)
    # Added to a normal, these give directions that are weighted by the cosine.
    turns = np.arange(16)
    heights, angles = 1 - (turns + 0.5) / 8, turns * np.pi * (3 - 5**0.5)
    offsets = np.c_[
        np.sqrt(1 - heights**2)[:, None] * np.c_[np.cos(angles), np.sin(angles)], heights
    ]

    def check(output: Any) -> None:
        sample, triangles = sample_of(len(points)), Triangles(mesh)
        hits = [
            [triangles.first_hit(points[i], normals[i] + by, 1e-9) for by in offsets]
            for i in sample
        ]
        # The two take different samples of the directions.
        expected = np.isnan(hits).mean(axis=1)
        np.testing.assert_allclose(array_of(output, "Exposure")[sample], expected, atol=0.25)

    def stock() -> Stock:
        aims = normals + np.resize(offsets, normals.shape)
        rays = stock_first_hits(mesh, points + 1e-9 * normals, aims)
        return Stock(rays.name, rays.items // RAYS_PER_POINT, rays.seconds)

    return Job(
        "OctantExposure",
        {"Input": with_vectors(to_vtk(points), "Normals", normals), "Surface": to_vtk(*mesh)},
        len(points),
        check,
        {"RayCount": RAYS_PER_POINT},
        stock=stock,
    )


def ray_rows(sizes: Sizes) -> Rows:
    yield "ray cast", partial(ray_cast, sizes)
    yield "ray cast small", partial(ray_cast, SMALL_SIZES)
    yield "path length", partial(path_length, sizes)
    yield "path length small", partial(path_length, SMALL_SIZES)
    yield "radiograph", partial(radiograph, sizes, sizes.side(2048, 2))
    yield "radiograph small", partial(radiograph, SMALL_SIZES, 32)
    yield "exposure", without_cpu(partial(exposure, sizes))
    yield "exposure coarse", partial(exposure, sizes.coarse)
    yield "exposure small", partial(exposure, SMALL_SIZES)
