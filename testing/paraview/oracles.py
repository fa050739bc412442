"""Answers by brute force or by formula, in double precision."""

import numpy as np


def dot(a, b):
    return np.einsum("...i,...i", a, b)


def box_distance(points, low=0.0, high=1.0):
    """Negative inside."""
    gaps = np.maximum(low - points, points - high)
    return np.linalg.norm(np.maximum(gaps, 0), axis=1) + np.minimum(gaps.max(axis=1), 0)


def segment_distances(point, starts, ends):
    edges, offsets = ends - starts, point - starts
    along = np.clip(dot(offsets, edges) / dot(edges, edges), 0, 1)
    return np.linalg.norm(offsets - along[:, None] * edges, axis=1)


def triangle_distances(point, triangles):
    """From one point to each of the triangles, given as (triangle, corner, axis)."""
    a, b, c = triangles.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    sides = [(a, b), (b, c), (c, a)]
    above = np.all([dot(np.cross(q - p, point - p), normals) > 0 for p, q in sides], axis=0)
    to_plane = np.abs(dot(point - a, normals)) / np.linalg.norm(normals, axis=1)
    to_edges = np.min([segment_distances(point, p, q) for p, q in sides], axis=0)
    return np.where(above, to_plane, to_edges)


def ray_distances(origin, direction, triangles):
    """Along a ray to each of the triangles, in lengths of `direction`; infinite for a miss."""
    a, b, c = triangles.transpose(1, 0, 2)
    system = np.stack([b - a, c - a, np.broadcast_to(-direction, a.shape)], axis=2)
    u, v, along = np.linalg.solve(system, (origin - a)[..., None])[..., 0].T
    return np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (along >= 0), along, np.inf)


def pair_distances(points, period=(0, 0, 0)):
    """Between all points, to the nearest image, and infinite from a point to itself."""
    offsets = points[:, None] - points[None]
    for axis in np.flatnonzero(period):
        offsets[..., axis] -= period[axis] * np.round(offsets[..., axis] / period[axis])
    distances = np.linalg.norm(offsets, axis=2)
    np.fill_diagonal(distances, np.inf)
    return distances


def nearest(points, count, period=(0, 0, 0)):
    """The ids of each point's neighbours and the distances to them."""
    distances = pair_distances(points, period)
    ids = np.argsort(distances, axis=1, kind="stable")[:, :count]
    return ids, np.take_along_axis(distances, ids, axis=1)


def principal_axes(points, are_neighbors):
    """Of each point with its neighbours: the three variances, least first, and the least's axis."""
    members = are_neighbors | np.eye(len(points), dtype=bool)
    moments = [np.cov((points[row] - point).T) for row, point in zip(members, points, strict=True)]
    variances, axes = np.linalg.eigh(moments)
    return variances.T, axes[..., 0]


def assert_close(actual, expected, extent=1.0):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-12 * extent)
