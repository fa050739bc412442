"""A generated dump: soft grains in a periodic box, which is squeezed in z until they jam."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

COUNT = 1500
# In mm. The box is shallow, so that chains of contacts can be followed by eye.
RADII = (0.7, 1.2)
WIDTH, DEPTH = 44.0, 5.5
# By step, the share of the box that the grains fill.
FILLINGS = np.linspace(0.56, 0.665, 8)
STEP_STRIDE = 1000


def relax(centres: Floats, radii: Floats, box: Floats) -> Floats:
    """Lets linear springs push overlapping grains apart, with damping."""
    first, second = np.triu_indices(len(radii), 1)
    reach = radii[first] + radii[second]

    def offsets_of(pairs: NDArray[np.intp] | slice) -> Floats:
        offsets = centres[second[pairs]] - centres[first[pairs]]
        return np.asarray(offsets - box * np.round(offsets / box))

    velocities = np.zeros_like(centres)
    for _ in range(2):
        near = np.flatnonzero(np.linalg.norm(offsets_of(slice(None)), axis=1) < reach + RADII[1])
        for _ in range(120):
            offsets = offsets_of(near)
            distances = np.linalg.norm(offsets, axis=1)
            pushes = offsets.T * np.maximum(reach[near] / distances - 1, 0)
            for axis, push in enumerate(pushes):
                velocities[:, axis] += 0.2 * np.bincount(second[near], push, len(radii))
                velocities[:, axis] -= 0.2 * np.bincount(first[near], push, len(radii))
            velocities *= 0.85
            centres = centres + velocities
    return np.asarray(centres % box)


def write_dump(path: Path) -> None:
    """As LIGGGHTS writes one, with the grains in no particular order."""
    random = np.random.default_rng(11)
    radii = random.uniform(*RADII, COUNT)
    volume = 4 / 3 * np.pi * np.sum(radii**3)
    boxes = [np.array([WIDTH, DEPTH, volume / (filling * WIDTH * DEPTH)]) for filling in FILLINGS]
    fractions = relax(random.random((COUNT, 3)) * boxes[0], radii, boxes[0]) / boxes[0]
    with path.open("w") as dump:
        for step, box in enumerate(boxes):
            centres = relax(fractions * box, radii, box)
            fractions = centres / box
            dump.write(f"ITEM: TIMESTEP\n{step * STEP_STRIDE}\nITEM: NUMBER OF ATOMS\n{COUNT}\n")
            dump.write("ITEM: BOX BOUNDS pp pp pp\n" + "".join(f"0 {side:g}\n" for side in box))
            dump.write("ITEM: ATOMS id x y z radius\n")
            rows = np.column_stack([np.arange(COUNT) + 1, centres, radii])
            np.savetxt(dump, random.permutation(rows), fmt="%g")
