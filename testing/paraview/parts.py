"""Writes the files of an assembly, and reads them back."""

import struct

import numpy as np
from harness import Messages, Octant, output_of, update
from paraview import simple
from shapes import CUBE_POINTS, CUBE_TRIANGLES, points_of

FORMATS = ["ascii.stl", "binary.stl", "ascii.ply", "little.ply", "big.ply", "text.obj"]


def lines(start, rows):
    return "".join(f"{start}{' '.join(map(repr, row))}\n" for row in rows.tolist())


def stl(name, points):
    if "ascii" in name:
        loops = (lines("vertex ", corners) for corners in points[CUBE_TRIANGLES])
        facets = (f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
        return f"solid cube\n{''.join(facets)}endsolid\n".encode()
    facets = (struct.pack("<12x9f2x", *corners.ravel()) for corners in points[CUBE_TRIANGLES])
    # Many programs start a binary file as a text file starts.
    return struct.pack("<80sI", b"solid cube", 12) + b"".join(facets)


def ply(name, points, precision):
    order, layout = (">", "binary_big_endian") if "big" in name else ("<", "binary_little_endian")
    header = (
        f"ply\nformat {'ascii' if 'ascii' in name else layout} 1.0\nelement vertex 8\n"
        + "".join(f"property {precision} {axis}\n" for axis in "xyz")
        + "element face 12\nproperty list uchar int vertex_indices\nend_header\n"
    )
    if "ascii" in name:
        return (header + lines("", points) + lines("3 ", CUBE_TRIANGLES)).encode()
    faces = b"".join(struct.pack(f"{order}B3i", 3, *face) for face in CUBE_TRIANGLES)
    return header.encode() + points.astype(order + precision[0]).tobytes() + faces


def write_part(path, points=CUBE_POINTS, precision="float"):
    """A box with these corners. The name picks the format, with the words "ascii" and "big"."""
    name, points = path.name.lower(), np.asarray(points, float)
    path.parent.mkdir(parents=True, exist_ok=True)
    if name.endswith(".obj"):
        path.write_text(lines("v ", points) + lines("f ", CUBE_TRIANGLES + 1))
    else:
        path.write_bytes(ply(name, points, precision) if ".ply" in name else stl(name, points))
    return path


def read_assembly(path):
    reader = simple.OctantAssemblyReader(FileName=str(path))
    assert update(reader) == Messages(errors=[], warnings=[])
    return output_of(reader)


def error_reading(path):
    return Octant("CPU").error(simple.OctantAssemblyReader(FileName=str(path)))


def corners_of(data):
    cells = (data.GetCell(index) for index in range(data.GetNumberOfCells()))
    return np.array([points_of(cell.GetPoints()) for cell in cells])
