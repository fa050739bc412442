"""A small pump with faults in its parts. Lengths are in mm, and its axis is z.

The housing's core has shifted in the mould, which leaves one side thin and the other in the
impeller's way. One nut sits too far in, and a dowel has no hole in the base.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Part = tuple[Floats, NDArray[np.int64]]

CORE_SHIFT = 3.2
THINNEST_ALLOWED = 2.0
# Covers the faceting of the shaft and of its bores, which are meshed differently.
TOLERANCE = 0.02


def turned(
    profile: Sequence[tuple[float, ...]],
    sides: int,
    step: float = 1.5,
    shape: Callable[[Floats, Floats], Floats] = lambda radii, _: radii,
) -> Part:
    """A counterclockwise loop of (radius, z, shift along x), in steps, swept around the z axis."""
    corners = np.array([(*corner, 0)[:3] for corner in profile], float)
    edges = zip(corners, np.roll(corners, -1, axis=0), strict=True)
    rings = np.vstack(
        [np.linspace(a, b, int(np.linalg.norm(b - a) / step) + 1, endpoint=False) for a, b in edges]
    )
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    radii = shape(rings[:, :1], angles)
    heights = np.repeat(rings[:, 1:2], sides, axis=1)
    points = np.stack([radii * np.cos(angles) + rings[:, 2:], radii * np.sin(angles), heights], -1)

    here = np.arange(len(rings) * sides).reshape(-1, sides)
    ahead = np.roll(here, -1, axis=1)
    above, opposite = np.roll(here, -1, axis=0), np.roll(ahead, -1, axis=0)
    triangles = np.stack([here, ahead, opposite, here, opposite, above], axis=-1)
    return points.reshape(-1, 3), triangles.reshape(-1, 3)


def tube(inner: float, outer: float, bottom: float, top: float) -> list[tuple[float, ...]]:
    return [(inner, bottom), (outer, bottom), (outer, top), (inner, top)]


def at_angle(part: Part, radius: float, degrees: float) -> Part:
    angle = np.radians(degrees)
    return part[0] + radius * np.array([np.cos(angle), np.sin(angle), 0]), part[1]


def housing() -> Part:
    arc = np.linspace(0, np.pi / 2, 16)
    outside = [(16 + 18 * np.cos(a), 30 + 18 * np.sin(a)) for a in arc]
    inside = [(16 + 14 * np.cos(a), 30 + 14 * np.sin(a), CORE_SHIFT) for a in arc[::-1]]
    flange = [(30, 0, CORE_SHIFT), (50, 0), (50, 5), (34, 5)]
    neck = [(12, 48), (12, 58), (6, 58), (6, 44)]
    return turned([*flange, *outside, *neck, *inside], 160)


def impeller() -> Part:
    def lobed(radii: Floats, angles: Floats) -> Floats:
        return np.asarray(radii - (radii - 6) * 0.28 * (1 - np.cos(7 * angles)))

    return turned(tube(6, 28.5, 12, 27), 280, shape=lobed)


def nut() -> Part:
    def hexagonal(radii: Floats, angles: Floats) -> Floats:
        to_flats = 1 / np.cos(angles % (np.pi / 3) - np.pi / 6)
        return np.asarray(radii + 2 * (radii - 2.5) * (to_flats - 1))

    return turned(tube(2.5, 5, 5, 10), 48, 0.7, hexagonal)


def parts() -> dict[str, Part]:
    nuts = {f"Nut {i + 1}": at_angle(nut(), 37.5 if i == 4 else 43, 60 * i + 30) for i in range(6)}
    return {
        "Housing": housing(),
        "Base": turned(tube(6, 56, -10, 0), 120, 3),
        "Shaft": turned(tube(2, 6, -16, 72), 72),
        "Impeller": impeller(),
        "Dowel": at_angle(turned(tube(0.5, 3, -8.5, -1.5), 32), 51, 305),
        **nuts,
    }
