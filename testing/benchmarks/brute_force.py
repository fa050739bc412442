"""Answers for single points and rays, to check a sample of each row of filters.py."""

import numpy as np
from workloads import Array, Mesh

CHECKED = 4


def sample_of(count: int) -> Array:
    """The ids to check. The last is left out, since hard rows put their strays there."""
    return np.arange(1, CHECKED + 1) * 2_654_435_761 % (count - 1)


class Triangles:
    """Tries every triangle that its first corner and its reach from there cannot rule out."""

    def __init__(self, mesh: Mesh) -> None:
        self.corners = mesh[0][mesh[1]]
        self.firsts = self.corners[:, 0].copy()
        self.reach = np.linalg.norm(self.corners - self.corners[:, :1], axis=2).max(axis=1)

    def distance(self, point: Array) -> float:
        to_first = np.linalg.norm(self.firsts - point, axis=1)
        starts = self.corners[to_first - self.reach <= to_first.min()] - point
        edges = np.roll(starts, -1, axis=1) - starts
        along = (-(starts * edges).sum(axis=2) / (edges**2).sum(axis=2)).clip(0, 1)
        to_edges = np.linalg.norm(starts + along[..., None] * edges, axis=2).min(axis=1)
        normals = np.cross(edges[:, 0], edges[:, 1])
        above = ((np.cross(starts, edges) * normals[:, None]).sum(axis=2) > 0).all(axis=1)
        to_plane = np.abs((starts[:, 0] * normals).sum(axis=1)) / np.linalg.norm(normals, axis=1)
        return float(np.where(above, to_plane, to_edges).min())

    def crossings(self, origin: Array, direction: Array) -> Array:
        """The distances along a ray's whole line, in order."""
        along, *across = np.linalg.svd(direction[None])[2]
        near = np.flatnonzero(np.abs(self.firsts @ across[0] - origin @ across[0]) <= self.reach)
        starts = self.corners[near] - origin
        sides = np.cross(starts, np.roll(starts, -1, axis=1)) @ along
        met = starts[(sides > 0).all(axis=1) | (sides < 0).all(axis=1)]
        normals = np.cross(met[:, 1] - met[:, 0], met[:, 2] - met[:, 0])
        times = (met[:, 0] * normals).sum(axis=1) / (normals @ direction)
        return np.sort(times * np.linalg.norm(direction))

    def first_hit(self, origin: Array, direction: Array, beyond: float = 0) -> float:
        """NaN for a miss."""
        return float(next((at for at in self.crossings(origin, direction) if at >= beyond), np.nan))

    def winding_number(self, point: Array) -> float:
        arrows = self.corners - point
        a, b, c = (arrows / np.linalg.norm(arrows, axis=2, keepdims=True)).swapaxes(0, 1)
        spread = 1 + (a * b + b * c + c * a).sum(axis=1)
        return float(np.arctan2((a * np.cross(b, c)).sum(axis=1), spread).sum() / (2 * np.pi))


def lengths_by_body(bodies: list[Triangles], origin: Array, direction: Array) -> Array:
    """Of bodies that overlap, the last owns the space."""
    crossings = [body.crossings(origin, direction).clip(0) for body in bodies]
    stops = np.unique(np.concatenate(crossings))
    owners = np.full(len(stops[1:]), len(bodies))
    for body, own in enumerate(crossings):
        owners[np.searchsorted(own, (stops[:-1] + stops[1:]) / 2) % 2 == 1] = body
    return np.bincount(owners, np.diff(stops), len(bodies) + 1)[:-1]


def mean_neighbor_distance(point: Array, points: Array, count: int) -> float:
    offsets = points - point
    squares = np.einsum("px,px->p", offsets, offsets)
    return float(np.sqrt(np.partition(squares, count)[: count + 1]).sum() / count)


def distances_from(point: Array, points: Array) -> Array:
    offsets = points - point
    return np.asarray(np.sqrt(np.einsum("px,px->p", offsets, offsets)))
