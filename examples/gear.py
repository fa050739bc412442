"""A CAD model of a gear, and a simulated scan of a faulty casting of it. Lengths are in mm."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TEETH = 18
STEPS = 40 * TEETH
# The centre, width and height of each fault: a dent, a bulge and worn teeth.
FAULTS = [((24, -12, 12), 7, -0.5), ((-20, -18, 12), 9, 0.4), ((5, -48, 8), 12, -0.3)]
SCANNER_NOISE = 0.02


def model() -> tuple[Floats, NDArray[np.int64]]:
    """The vertices and outward triangles of a closed profile swept around the z axis."""
    angles = np.linspace(0, 2 * np.pi, STEPS, endpoint=False)
    rim = 46 + 4 * np.clip(1.6 * np.cos(TEETH * angles), -1, 1)
    profile = [(8, 0), (rim, 0), (rim, 12), (16, 12), (16, 22), (8, 22)]
    rings = [np.c_[r * np.cos(angles), r * np.sin(angles), np.full(STEPS, z)] for r, z in profile]

    here = np.arange(len(profile) * STEPS).reshape(-1, STEPS)
    ahead = np.roll(here, -1, axis=1)
    above, opposite = np.roll(here, -1, axis=0), np.roll(ahead, -1, axis=0)
    triangles = np.stack([here, ahead, opposite, here, opposite, above], axis=-1)
    return np.vstack(rings), triangles.reshape(-1, 3)


def scan(triangles: Floats, count: int) -> Floats:
    """Points spread evenly over the triangles, and moved along the normals by faults and noise."""
    random = np.random.default_rng(1)
    a, b, c = triangles.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    hit = np.repeat(np.arange(len(areas)), random.multinomial(count, areas / areas.sum()))
    points: Floats = np.einsum("pc,pcx->px", random.dirichlet([1, 1, 1], count), triangles[hit])

    heights = random.normal(0, SCANNER_NOISE, count)
    for centre, width, height in FAULTS:
        heights += height * np.exp(-((points - centre) ** 2).sum(axis=1) / width**2)
    points += normals[hit] * (heights / areas[hit])[:, None]
    return points
