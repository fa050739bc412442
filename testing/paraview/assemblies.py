"""Builds meshes of several parts, with their labels and names."""

import numpy as np
from shapes import CUBE_POINTS, CUBE_TRIANGLES, mesh, with_cell_array
from vtkmodules.vtkCommonCore import vtkStringArray


def boxes(*spans, faces=CUBE_TRIANGLES, dtype=float, **labels):
    """One mesh of (low, high) boxes. Each keyword is a cell array, given by box."""
    points = np.vstack([low + CUBE_POINTS * np.subtract(high, low) for low, high in spans])
    data = mesh(points, np.vstack([faces + 8 * box for box in range(len(spans))]), dtype=dtype)
    for name, values in labels.items():
        with_cell_array(data, name, np.repeat(values, len(faces)))
    return data


def with_names(data, **names):
    for name, texts in names.items():
        array = vtkStringArray()
        array.SetName(name)
        for text in texts:
            array.InsertNextValue(text)
        data.GetFieldData().AddArray(array)
    return data


def square(low=0.0, high=1.0, z=0.0):
    """Two triangles that face +z."""
    corners = [[low, low, z], [high, low, z], [high, high, z], [low, high, z]]
    return mesh(corners, [[0, 1, 2], [0, 2, 3]])
