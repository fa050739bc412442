"""The data of sweep.py. Each shape is made once for a size, by all cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from resampling_rows import radius_for
from timing import to_vtk, with_vectors
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet
from workloads import Array, Mesh, cylinder, mesh_of

CHUNK = 1 << 15
BLOCKS = 64
# In metres on a map.
SITE = np.array([500_000.0, 5_400_000.0, 300.0])
STATIONS = np.array([[0.0, 0.0], [90.0, 20.0], [30.0, 110.0], [-70.0, 60.0]])


@dataclass(eq=False)
class Shape:
    points: Array
    triangles: Array | None = None
    # Of the points, by name.
    arrays: dict[str, Array] = field(default_factory=dict)
    # Points alone can be in more than one.
    blocks: int = 1

    def __len__(self) -> int:
        return len(self.points if self.triangles is None else self.triangles)

    @property
    def exact(self) -> Array:
        return self.points.astype(float, copy=False)

    @property
    def mesh(self) -> Mesh:
        assert self.triangles is not None
        return self.exact, self.triangles

    @cached_property
    def bounds(self) -> Array:
        """The lowest corner and the highest."""
        return np.array([(axis.min(), axis.max()) for axis in self.points.T]).T

    @cached_property
    def data(self) -> Any:
        if self.blocks == 1:
            data = to_vtk(self.points, self.triangles)
            for name, values in self.arrays.items():
                with_vectors(data, name, values)
            return data
        whole = vtkMultiBlockDataSet()
        for block, points in enumerate(np.array_split(self.points, self.blocks)):
            whole.SetBlock(block, to_vtk(points))
        return whole


def generate(count: int, seed: int, make: Callable[[Array, Generator], Array]) -> Array:
    """Joins what `make` gives for each run of ids. The number of cores has no effect on it."""

    def fill(first: int) -> None:
        ids = np.arange(first, min(first + CHUNK, count))
        rows[first : first + CHUNK] = make(ids, np.random.default_rng([seed, first]))

    sample = make(np.arange(1), np.random.default_rng(seed))
    rows = np.empty((count, *sample.shape[1:]), sample.dtype)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(0, count, CHUNK)))
    return rows


@cache
def in_float(shape: Shape) -> Shape:
    points = generate(len(shape.points), 0, lambda ids, _: shape.points[ids].astype(np.float32))
    return replace(shape, points=points)


@cache
def in_blocks(shape: Shape) -> Shape:
    return replace(shape, blocks=BLOCKS)


@cache
def moved(shape: Shape, degrees: float, shift: float) -> Shape:
    """Turned about its centre, and shifted along each axis."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    centre = shape.bounds.mean(axis=0)

    def move(ids: Array, _: Generator) -> Array:
        x, y, z = (shape.points[ids] - centre).T
        return np.asarray(np.c_[cosine * x - sine * y, sine * x + cosine * y, z] + centre + shift)

    return replace(shape, points=generate(len(shape.points), 0, move))


@cache
def with_values(shape: Shape) -> Shape:
    values = generate(len(shape), 1, lambda ids, random: 1 + random.random(len(ids)))
    return replace(shape, arrays={"Value": values})


# A cloud's second draw is another sample of the same thing.


@cache
def uniform(count: int, draw: int) -> Shape:
    return Shape(generate(count, 2 + draw, lambda ids, random: random.random((len(ids), 3))))


@cache
def lattice(count: int, draw: int) -> Shape:
    """In the unit cube. The second draw is the centres of the first one's cells."""
    side = int(np.ceil(np.cbrt(count)))

    def place(ids: Array, _: Generator) -> Array:
        return np.asarray((np.c_[np.unravel_index(ids, (side,) * 3)] + draw / 2) / side)

    return Shape(generate(count, 0, place))


def on_ground(station: Array, steps: Array, turns: Array) -> Array:
    """From 2 to 200 m around a station, where the density falls with the square of the range."""
    ranges, angles = 2 * 100**steps, (2 * np.pi * turns).astype(np.float32)
    x, y = station.T + ranges * np.array([np.cos(angles), np.sin(angles)])
    u, v = x.astype(np.float32), y.astype(np.float32)
    heights = 6 * np.sin(u / 31) * np.cos(v / 23) + 0.4 * np.sin(u / 2.3 + v / 3.1)
    return np.asarray(np.c_[x, y, heights] + SITE)


@cache
def lidar(count: int, draw: int) -> Shape:
    """Four scans of hills, line by line, with 3 mm of noise and a tenth of the points in scrub."""
    side = int(np.ceil((count / len(STATIONS)) ** 0.5))

    def scan(ids: Array, random: Generator) -> Array:
        stations, lines, steps = np.unravel_index(ids, (len(STATIONS), side, side))
        points = on_ground(STATIONS[stations], (steps + draw / 2) / side, (lines + draw / 2) / side)
        noise, scrub = random.random((2, len(ids)))
        points[:, 2] += 0.01 * noise + (20 * scrub - 18).clip(0)
        return points

    return Shape(generate(count, 4 + draw, scan))


@cache
def spheres(centres: Shape, spread: float) -> Shape:
    """In the unit cube, with a few contacts each. The largest radius can be `spread` times the
    smallest, and each octave of radii has the same volume."""
    least = radius_for(6, len(centres)) / (1 + min(spread, 2))

    def draw(ids: Array, random: Generator) -> Array:
        return np.asarray(least / np.cbrt(random.uniform(spread**-3, 1, len(ids))))

    return replace(centres, arrays={"Radius": generate(len(centres), 6, draw)})


@cache
def ring(count: int) -> Shape:
    """A smooth solid of even triangles, dented so that it fits itself in only one pose."""
    vertices, triangles = mesh_of("torus", count)

    def dent(ids: Array, _: Generator) -> Array:
        return np.asarray(vertices[ids] + 0.15 * np.sin(2.4 * np.roll(vertices[ids], -1, 1) + 1))

    return Shape(generate(len(vertices), 0, dent), triangles)


@cache
def cad(count: int) -> Shape:
    """A rack of slanting shafts, each of 1,000 slivers that are 40 or 160 times as long as wide."""
    vertices, triangles = cylinder(250, 1, 1)
    shafts = max(1, count // len(triangles))
    side = int(np.ceil(np.cbrt(shafts)))
    places = 4.5 * np.c_[np.unravel_index(np.arange(shafts), (side,) * 3)]
    firsts = len(vertices) * np.arange(shafts)
    return Shape(
        (places[:, None] + vertices).reshape(-1, 3),
        (firsts[:, None] + triangles.ravel()).reshape(-1, 3),
    )


@cache
def terrain(count: int) -> Shape:
    """One scan of the hills as an open sheet, whose triangles' areas span four decades."""
    vertices, triangles = mesh_of("torus", count)
    side = round(len(vertices) ** 0.5)
    points = generate(
        side**2, 0, lambda ids, _: on_ground(STATIONS[:1], ids // side / side, ids % side / side)
    )
    # Without the band that closes the torus.
    return Shape(points, triangles[: -2 * side])


@cache
def near(surface: Shape, count: int) -> Shape:
    """In random order, as many by each triangle, within 0.2% of the diagonal along each axis."""
    vertices, triangles = surface.mesh
    reach = 0.002 * np.linalg.norm(np.ptp(surface.bounds, axis=0))

    def scatter(ids: Array, random: Generator) -> Array:
        a, b, c = vertices.take(
            triangles.take(random.integers(len(surface), size=len(ids)), 0).T, 0
        )
        along, across = random.random((2, len(ids), 1))
        feet = a + along**0.5 * (b - a + across * (c - b))
        return np.asarray(feet + random.uniform(-reach, reach, feet.shape))

    return Shape(generate(count, 7, scatter))


@cache
def aims(count: int) -> Array:
    return generate(count, 8, lambda ids, random: random.standard_normal((len(ids), 3)))


@cache
def around(surface: Shape, count: int) -> Shape:
    """All over its box, each with a random direction."""
    low, high = surface.bounds
    points = generate(count, 9, lambda ids, random: random.uniform(low, high, (len(ids), 3)))
    return Shape(points, arrays={"Aim": aims(count)})
