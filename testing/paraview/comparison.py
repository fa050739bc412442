"""Compares a filter's outputs on pieces with its output on the whole."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from shapes import GHOSTS, lines_of, points_of
from vtkmodules.util.numpy_support import vtk_to_numpy

# These tell how a run went, and not what it found.
INCIDENTAL = {GHOSTS, "OctantTreeReused", "BuildSeconds", "TreeBytes"}


def values_of(array):
    if array.IsNumeric():
        return vtk_to_numpy(array).copy()
    return np.array([array.GetValue(index) for index in range(array.GetNumberOfValues())], str)


def arrays_in(attributes):
    arrays = (attributes.GetAbstractArray(i) for i in range(attributes.GetNumberOfArrays()))
    return {a.GetName(): values_of(a) for a in arrays if a.GetName() not in INCIDENTAL}


def columns_of(data):
    """By point and by cell. Lines get the values at their ends, which pieces number anew."""
    by_point = {"position": points_of(data), **arrays_in(data.GetPointData())}
    if data.IsA("vtkPolyData") and 0 < data.GetNumberOfLines() == data.GetNumberOfCells():
        by_point = {name: values[lines_of(data)] for name, values in by_point.items()}
    by_cell = arrays_in(data.GetCellData())
    return {("point", n): v for n, v in by_point.items()} | {
        ("cell", n): v for n, v in by_cell.items()
    }


def assert_same(actual, expected, label):
    if expected.dtype.kind == "f":
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        assert_allclose(actual, expected, rtol=0, atol=1e-12 * scale, err_msg=str(label))
    else:
        assert_array_equal(actual, expected, str(label))


def assert_same_tables(actual, expected):
    assert actual.keys() == expected.keys()
    for key, values in expected.items():
        assert_same(actual[key], values, key)


def assert_joined(pieces, expected, given=()):
    """The columns of the pieces, end to end, are those expected.

    An empty piece has them too, but for the arrays that were `given` with the input.
    """
    results = {key for key in expected if key[1] not in given}
    assert all(results <= piece.keys() <= expected.keys() for piece in pieces)
    for key, values in expected.items():
        parts = [p[key] for p in pieces if key in p and p[key].shape[1:] == values.shape[1:]]
        assert_same(np.concatenate(parts), values, key)
