"""A phantom of a head, as nested and overlapping bodies. Lengths are in cm; it faces +x, z is up.

No body is cut to fit another: where they overlap, the smallest owns the space.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Per cm, in four bands from soft to hard. These numbers are made up to look plausible. They are
# illustrative, and not fit for any real calculation.
COEFFICIENTS = {
    "Soft tissue": (0.11, 0.075, 0.06, 0.05),
    "Bone": (0.9, 0.45, 0.28, 0.2),
    "Brain": (0.12, 0.08, 0.062, 0.052),
    "Fluid": (0.08, 0.06, 0.05, 0.04),
    "Air": (0.0, 0.0, 0.0, 0.0),
    "Tooth": (1.9, 0.95, 0.55, 0.4),
    "Titanium": (9.0, 4.5, 2.5, 1.6),
}
BAND_WEIGHTS = (2, 4, 3, 1)

RINGS, STEPS = 32, 64


def ball(boxiness: float = 0) -> Floats:
    """The vertices of a unit sphere about z, ring by ring. A boxiness near 1 makes it a can."""
    rise = np.repeat(np.linspace(-np.pi / 2, np.pi / 2, RINGS), STEPS)
    turn = np.tile(np.linspace(0, 2 * np.pi, STEPS, endpoint=False), RINGS)
    radius = np.cos(rise) ** (1 - boxiness)
    radius[:STEPS] = radius[-STEPS:] = 0
    height = np.sign(rise) * np.abs(np.sin(rise)) ** (1 - boxiness)
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn), height])


def ball_triangles() -> NDArray[np.int64]:
    here = np.arange(RINGS * STEPS).reshape(RINGS, STEPS)
    ahead = np.roll(here, -1, axis=1)
    corners = [here[:-1], ahead[:-1], ahead[1:], here[:-1], ahead[1:], here[1:]]
    return np.reshape(np.stack(corners, axis=-1), (-1, 3))


def blob(
    centre: Sequence[float], radii: Sequence[float], tilt: float = 0, boxiness: float = 0
) -> Floats:
    """An ellipsoid whose front is raised by `tilt` degrees."""
    cos, sin = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
    turned = (ball(boxiness) * radii) @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
    return np.asarray(turned + centre)


def on_arch(angle: Floats | float, outward: Floats | float = 0) -> tuple[Floats, Floats]:
    """The x and y of a point on the arch of the teeth, `angle` radians from its front."""
    return 3.4 + (5 + outward) * np.cos(angle), (2.9 + outward) * np.sin(angle)


def jaw(level: float, height: float, sweep: float, rise: float) -> Floats:
    """A bar bent along the arch, whose ends lie higher by `rise`."""
    up, outward, along = ball(0.5).T
    angle = sweep * along
    return np.column_stack([*on_arch(angle, 0.7 * outward), level + height * up + rise * along**4])


def bodies() -> list[tuple[str, str, list[Floats]]]:
    """The name, the material and the shells of each. Shells of one body are a union."""
    flesh = [
        blob((0, 0, 3), (10, 7.8, 8.4)),
        blob((4, 0, -3.4), (6.2, 6, 7.6), tilt=12),
        blob((-1.5, 0, -7.5), (5.6, 5.4, 8), boxiness=0.6),
        blob((9.8, 0, -1.9), (1.5, 1.3, 2.6), tilt=25),
    ]
    airway = [blob((2.2, 0, -9.3), (0.8, 1.1, 5.4)), blob((5.8, 0, -2.6), (4, 0.9, 0.8), tilt=8)]
    found = [
        ("Flesh", "Soft tissue", flesh),
        ("Skull", "Bone", [blob((0, 0, 3.7), (9.3, 7.1, 7))]),
        ("Brain", "Brain", [blob((-0.1, 0, 3.7), (8.5, 6.5, 6.35))]),
        ("Ventricles", "Fluid", [blob((0, y, 4.4), (3.4, 1, 1.1), tilt=8) for y in (-0.8, 0.8)]),
        ("Eyes", "Fluid", [blob((7.7, y, 0), (1.2, 1.2, 1.2)) for y in (-3, 3)]),
        ("Sinuses", "Air", [blob((6.4, y, -2.6), (1.6, 1.2, 1.3)) for y in (-2.5, 2.5)]),
        ("Airway", "Air", airway),
        ("Upper jaw", "Bone", [jaw(-4.6, 0.7, 1.55, 0.3)]),
        ("Lower jaw", "Bone", [jaw(-8.3, 1.1, 1.95, 3.6)]),
    ]
    for number in range(5):
        x, z = -0.9 - 0.09 * (number - 2) ** 2, -4.7 - 2.1 * number
        spine = blob((x - 2.9, 0, z - 0.5), (1.5, 0.5, 0.45), tilt=20)
        vertebra = blob((x, 0, z), (1.3, 1.6, 0.85), boxiness=0.6)
        found.append((f"Vertebra {number + 1}", "Bone", [vertebra, spine]))
    teeth = [
        blob((*map(float, on_arch(angle)), z), (0.36, 0.36, 0.8), boxiness=0.3)
        for z in (-5.4, -7.1)
        for angle in np.linspace(-1.4, 1.4, 11)
    ]
    implant = teeth.pop(-10)
    return [*found, ("Teeth", "Tooth", teeth), ("Implant", "Titanium", [implant])]
