"""The meshes and points that the rows of filters.py share. The meshes face outward."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Mesh = tuple[Array, Array]

# The number of points, pixels or triangles in a small row.
# The deviations of the Gaussian clumps of a clustered cloud.
CLUMPS = np.linspace(0.01, 0.03, 64)
# The most that a serial stock class is given.
STOCK_POINTS = 1_000_000
SMALL = 1000


@dataclass(frozen=True)
class Sizes:
    points: int
    triangles: int
    mesh_files: tuple[str, ...]

    @property
    def model(self) -> Mesh:
        """The first of the files, or else a torus."""
        return mesh_of(self.mesh_files[0] if self.mesh_files else "torus", self.triangles)

    @property
    def coarse(self) -> "Sizes":
        """With two splits fewer."""
        return replace(self, triangles=max(SMALL, self.triangles // 16))

    def side(self, full: int, dimensions: int) -> int:
        """Of a grid that has `full` at 10M points, and shrinks with them."""
        return max(4, round(full * float((self.points / 10_000_000) ** (1 / dimensions))))


SMALL_SIZES = Sizes(SMALL, SMALL, ())


@cache
def mesh_of(name: str, triangle_count: int) -> Mesh:
    """Of "torus" or an OBJ file, with about so many triangles."""
    side = round((triangle_count / 2) ** 0.5)
    return torus(side, side) if name == "torus" else subdivided(name, triangle_count)


def torus(around: int, across: int) -> Mesh:
    u = np.arange(around)[:, None] * (2 * np.pi / around)
    v = np.arange(across) * (2 * np.pi / across)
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


def areas_of(mesh: Mesh) -> Array:
    corners = mesh[0][mesh[1]]
    normals = np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1))
    return np.asarray(np.linalg.norm(normals, axis=1) / 2)


def sample_surface(mesh: Mesh, count: int, random: np.random.Generator) -> Array:
    areas = areas_of(mesh)
    hit = random.choice(len(areas), count, p=areas / areas.sum())
    weights = random.dirichlet([1, 1, 1], count)
    return np.asarray(np.einsum("pc,pcx->px", weights, mesh[0][mesh[1][hit]]))


def scan_noise(mesh: Mesh) -> float:
    return float(0.005 * np.linalg.norm(np.ptp(mesh[0], axis=0)))


def scan_of(mesh: Mesh, count: int) -> Array:
    """Points in random order, within about 0.5% of the diagonal from the surface."""
    random = np.random.default_rng(1)
    # The noise is far wider than the feet are apart, so feet can be reused to save time.
    feet = sample_surface(mesh, min(count, 1_000_000), random)
    noise = scan_noise(mesh)
    return np.asarray(np.resize(feet, (count, 3)) + random.normal(0, noise, (count, 3)))


def with_stray(mesh: Mesh) -> Mesh:
    vertices, triangles = mesh
    return np.vstack([vertices, 1e9 + np.eye(3)]), np.vstack([triangles, len(vertices) + np.r_[:3]])


def cracked(mesh: Mesh) -> Mesh:
    corners = mesh[0][mesh[1].ravel()]
    jitter = np.random.default_rng(2).uniform(-1e-7, 1e-7, corners.shape)
    return corners + jitter, np.arange(len(corners)).reshape(-1, 3)


def centroids_and_normals(mesh: Mesh) -> tuple[Array, Array]:
    corners = mesh[0][mesh[1]]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return corners.mean(axis=1), normals / np.linalg.norm(normals, axis=1, keepdims=True)


def joined(parts: list[Mesh]) -> Mesh:
    firsts = np.cumsum([0] + [len(vertices) for vertices, _ in parts[:-1]])
    triangles = [part[1] + first for part, first in zip(parts, firsts, strict=True)]
    return np.vstack([vertices for vertices, _ in parts]), np.vstack(triangles)


def cube(steps: int) -> Mesh:
    """[-1, 1]^3 as 12 steps^2 triangles."""
    u, v = (np.mgrid[: steps + 1, : steps + 1].reshape(2, -1) * 2 - steps) / steps
    a = np.arange(len(u)).reshape(steps + 1, -1)
    squares = a[:-1, :-1], a[1:, :-1], a[1:, 1:], a[:-1, :-1], a[1:, 1:], a[:-1, 1:]
    triangles = np.stack(squares, axis=-1).reshape(-1, 3)
    vertices, triangles = joined(
        [
            (np.roll(np.c_[u, v, np.full_like(u, side)], axis, axis=1), triangles[:, ::side])
            for axis, side in product(range(3), (1, -1))
        ]
    )
    welded, new_ids = np.unique(vertices, axis=0, return_inverse=True)
    return welded, new_ids[triangles]


@cache
def phantom(triangle_count: int) -> list[Mesh]:
    """Twenty bodies, from large to small: a ball of radius 1, and in it balls and bricks.

    The three inner balls nest, and the sixteen bricks share faces.
    """
    vertices, triangles = cube(max(2, round((triangle_count / 240) ** 0.5)))
    ball = vertices / np.linalg.norm(vertices, axis=1, keepdims=True)
    balls = [ball, *(ball * radius + [0, 0, 0.4] for radius in (0.45, 0.3, 0.2))]
    sites = product((-3, -1, 1, 3), (-1, 1), (-4, -2))
    return [(body, triangles) for body in balls + [(vertices + site) / 8 for site in sites]]


@cache
def random_rays(count: int) -> tuple[Array, Array]:
    """Origins in the unit cube, and directions of any length."""
    random = np.random.default_rng(3)
    return random.random((count, 3)), random.standard_normal((count, 3))


def within_bounds(mesh: Mesh, fractions: Array) -> Array:
    return np.asarray(mesh[0].min(axis=0) + fractions * np.ptp(mesh[0], axis=0))


def uniform_cloud(count: int) -> Array:
    return np.random.default_rng(5).random((count, 3))


def clustered_cloud(count: int) -> Array:
    random = np.random.default_rng(6)
    centres, clumps = random.random((len(CLUMPS), 3)), random.integers(len(CLUMPS), size=count)
    return np.asarray(centres[clumps] + CLUMPS[clumps, None] * random.standard_normal((count, 3)))
