"""Bodies that are boxes, and how far rays run within them by formula."""

import assemblies
import numpy as np


def boxes(*corners, materials=None, names=()):
    """A body for each pair of a low and a high corner. The names are those of the materials."""
    labels = {} if materials is None else {"Material": materials}
    data = assemblies.boxes(*corners, Body=range(len(corners)), **labels)
    return assemblies.with_names(data, MaterialNames=names)


def side_by_side(**labels):
    """The unit cube, and a box of length 2 that shares its face x = 1."""
    return boxes((0, 1), ([1, 0, 0], [3, 1, 1]), **labels)


def chord(origins, directions, low, high, longest=np.inf):
    """The length of each ray within a box. No ray may lie in one of its faces."""
    directions = directions / np.linalg.norm(directions, axis=-1, keepdims=True)
    with np.errstate(divide="ignore"):
        planes = np.sort([(low - origins) / directions, (high - origins) / directions], axis=0)
    enter, leave = planes[0].max(axis=-1), planes[1].min(axis=-1)
    return np.maximum(np.minimum(leave, longest) - np.maximum(enter, 0), 0)


def rows_of(coefficients):
    """The property Attenuation for coefficients by material and band."""
    coefficients = np.asarray(coefficients, float)
    return np.c_[np.argwhere(np.ones(coefficients.shape)), coefficients.ravel()].ravel().tolist()


def transmission(lengths, coefficients, weights):
    """For lengths by ray and material."""
    return np.exp(-np.asarray(lengths) @ coefficients) @ weights / np.sum(weights)
