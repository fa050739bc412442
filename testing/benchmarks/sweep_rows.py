"""The rows of sweep.py: each filter on a friendly shape, and then on others."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from brute_force import Triangles, distances_from, mean_neighbor_distance, sample_of
from distance_rows import check_sample
from particle_rows import check_clusters, check_contacts
from resampling_rows import check_thinned
from sweep_shapes import (
    Shape,
    around,
    cad,
    in_blocks,
    in_float,
    lattice,
    lidar,
    moved,
    near,
    ring,
    spheres,
    terrain,
    uniform,
    with_values,
)
from timing import Job, array_of
from workloads import SMALL, Array

# From a number of points and a draw.
Cloud = Callable[[int, int], Shape]
# From a number of triangles.
Surface = Callable[[int], Shape]

CLOUDS: dict[str, Cloud] = {
    "uniform": uniform,
    "float": lambda count, draw: in_float(uniform(count, draw)),
    "blocks": lambda count, draw: in_blocks(uniform(count, draw)),
    "lidar": lidar,
    "lattice": lattice,
}
SURFACES: dict[str, Surface] = {"ring": ring, "cad": cad, "terrain": terrain}
AIMED: dict[str, Any] = {"DirectionArray": ["POINTS", "Aim"]}


@dataclass(frozen=True)
class Row:
    name: str
    shape: str
    # From a size.
    make: Callable[[int], Job]


def unchecked(_: Any) -> None:
    """For answers that have no quick brute force. An empty output still fails the row."""


def job_of(
    name: str,
    inputs: dict[str, Shape],
    check: Callable[[Any], None] = unchecked,
    items: int = 0,
    **properties: Any,
) -> Job:
    data = {port: shape.data for port, shape in inputs.items()}
    return Job(f"Octant{name}", data, items or len(inputs["Input"]), check, properties)


def plain(name: str, cloud: Cloud, size: int, **properties: Any) -> Job:
    return job_of(name, {"Input": cloud(size, 0)}, **properties)


def nearest(count: int, cloud: Cloud, size: int) -> Job:
    shape = cloud(size, 0)

    def check(output: Any) -> None:
        answer = partial(mean_neighbor_distance, points=shape.exact, count=min(count, size - 1))
        check_sample("MeanDistance", shape.points, answer, output)

    return job_of("Neighbors", {"Input": shape}, check, Count=count)


def contacts(cloud: Cloud, spread: float, size: int) -> Job:
    shape = spheres(cloud(size, 0), spread)
    check = partial(check_contacts, shape.points, shape.arrays["Radius"])
    return job_of("Contacts", {"Input": shape}, check)


def within_radii(spread: float, size: int) -> Job:
    inputs = {"Input": spheres(uniform(size, 0), spread)}
    return job_of("Neighbors", inputs, Search="Radius", RadiusArray=["POINTS", "Radius"])


def clusters(cloud: Cloud, size: int) -> Job:
    shape = cloud(size, 0)

    def check(output: Any) -> None:
        check_clusters(shape.points, array_of(output, "Radius")[0], output)

    return job_of("Clusters", {"Input": shape}, check)


def subsample(cloud: Cloud, size: int) -> Job:
    shape = cloud(size, 0)
    check = partial(check_thinned, shape.points, rounding=1e-15)
    return job_of("Subsample", {"Input": shape}, check)


def cloud_distance(cloud: Cloud, size: int) -> Job:
    probes, source = cloud(size, 1), with_values(cloud(size, 0))

    def answer(point: Array) -> float:
        return float(distances_from(point, source.points).min())

    check = partial(check_sample, "Distance", probes.points, answer)
    return job_of("CloudDistance", {"Input": probes, "Source": source}, check)


def interpolate(cloud: Cloud, size: int) -> Job:
    return job_of("Interpolate", {"Input": cloud(size, 1), "Source": with_values(cloud(size, 0))})


def align_scans(size: int) -> Job:
    return job_of("Align", {"Input": moved(lidar(size, 1), 2, 0.1), "Target": lidar(size, 0)})


def point_rows() -> Iterator[Row]:
    usual = "uniform", "lidar", "lattice"
    makers: dict[str, tuple[Callable[[Cloud, int], Job], tuple[str, ...]]] = {
        "nearest 16": (partial(nearest, 16), tuple(CLOUDS)),
        "nearest 1": (partial(nearest, 1), ("uniform", "lattice")),
        "nearest 64": (partial(nearest, 64), ("uniform", "lattice")),
        "nearest 1024": (partial(nearest, 1024), ("uniform",)),
        "radius": (partial(plain, "Neighbors", Search="Radius"), usual),
        "clusters": (clusters, usual),
        "normals": (partial(plain, "Normals"), usual),
        "outliers": (partial(plain, "Outliers"), usual),
        "subsample": (subsample, usual),
        "smooth points": (partial(plain, "Smooth", Iterations=10), usual),
        "cloud distance": (cloud_distance, usual),
        "interpolate": (interpolate, usual),
        "octree": (partial(plain, "Octree"), ("uniform",)),
    }
    for name, (make, shapes) in makers.items():
        yield from (Row(name, shape, partial(make, CLOUDS[shape])) for shape in shapes)
    for shape, spread in (("uniform", 1), ("wide", 100)):
        yield Row("contacts", shape, partial(contacts, uniform, spread))
        yield Row("radii", shape, partial(within_radii, spread))
    yield Row("contacts", "lattice", partial(contacts, lattice, 1))
    yield Row("align scans", "lidar", align_scans)


def reference(surface: Surface, size: int) -> Shape:
    """The mesh for so many queries."""
    return surface(max(SMALL, size // 10))


def distance(surface: Surface, size: int, stored: Callable[[Shape], Shape] | None = None) -> Job:
    mesh = reference(surface, size)
    scan = stored(near(mesh, size)) if stored else near(mesh, size)

    def check(output: Any) -> None:
        check_sample("Distance", scan.points, Triangles(mesh.mesh).distance, output)

    return job_of("SurfaceDistance", {"Input": scan, "Surface": mesh}, check)


def classify(surface: Surface, size: int) -> Job:
    mesh = reference(surface, size)
    probes = around(mesh, size)

    def check(output: Any) -> None:
        sample, triangles = sample_of(size), Triangles(mesh.mesh)
        expected = [triangles.winding_number(point) > 0.5 for point in probes.points[sample]]
        np.testing.assert_array_equal(array_of(output, "Body")[sample] >= 0, expected)

    return job_of("ClassifyPoints", {"Input": probes, "Surface": mesh}, check)


def ray_cast(surface: Surface, size: int) -> Job:
    mesh = reference(surface, size)
    rays = around(mesh, size)

    def check(output: Any) -> None:
        sample, triangles = sample_of(size), Triangles(mesh.mesh)
        expected = [triangles.first_hit(rays.points[i], rays.arrays["Aim"][i]) for i in sample]
        np.testing.assert_allclose(array_of(output, "HitDistance")[sample], expected, 1e-9)

    inputs = {"Input": rays, "Surface": mesh}
    return job_of("RayCast", inputs, check, **AIMED)


def from_around(name: str, surface: Surface, size: int, **properties: Any) -> Job:
    mesh = reference(surface, size)
    return job_of(name, {"Input": around(mesh, size), "Surface": mesh}, **properties)


def image(name: str, sides: str, dimensions: int, surface: Surface, size: int) -> Job:
    side = round(size ** (1 / dimensions))
    inputs = {"Input": reference(surface, size)}
    return job_of(name, inputs, unchecked, side**dimensions, **{sides: [side] * dimensions})


def align(surface: Surface, size: int) -> Job:
    mesh = reference(surface, size)
    return job_of("Align", {"Input": moved(near(mesh, size), 1, 0.02), "Target": mesh})


def of_mesh(name: str, surface: Surface, size: int, **properties: Any) -> Job:
    return job_of(name, {"Input": surface(size)}, **properties)


def clash(surface: Surface, size: int) -> Job:
    """With a copy of itself, which cuts through every part."""
    mesh = surface(max(SMALL, size // 2))
    return job_of("Clash", {"Input": mesh, "Surface": moved(mesh, 0, 0.2)}, items=2 * len(mesh))


def mesh_rows() -> Iterator[Row]:
    solids, every = ("ring", "cad"), tuple(SURFACES)
    path_length = partial(from_around, "PathLength", WriteMaterialLengths=0, **AIMED)
    exposure = partial(from_around, "Exposure", RayCount=8, NormalArray=["POINTS", "Aim"])
    makers: dict[str, tuple[Callable[[Surface, int], Job], tuple[str, ...]]] = {
        "distance": (distance, every),
        "classify": (classify, solids),
        "field": (partial(image, "DistanceField", "Dimensions", 3), every),
        "ray cast": (ray_cast, every),
        "path length": (path_length, solids),
        "radiograph": (partial(image, "Radiograph", "Pixels", 2), solids),
        "exposure 8": (exposure, every),
        "align": (align, solids),
        "thickness ray": (partial(of_mesh, "WallThickness", Method="Ray"), solids),
        "thickness sphere": (partial(of_mesh, "WallThickness", Method="Sphere"), solids),
        "clash": (clash, solids),
        "mesh check": (partial(of_mesh, "MeshCheck"), solids),
        "smooth mesh": (partial(of_mesh, "Smooth"), solids),
    }
    for name, (make, shapes) in makers.items():
        yield from (Row(name, shape, partial(make, SURFACES[shape])) for shape in shapes)
    yield Row("distance", "float", partial(distance, ring, stored=in_float))
    yield Row("distance", "blocks", partial(distance, ring, stored=in_blocks))
