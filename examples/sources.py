"""ParaView sources from arrays and files, including the scan formats that ParaView misreads."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData

Floats = NDArray[np.float64]

# By suffix, the columns of a text scan, if the suffix says what they are.
TEXT_COLUMNS = {
    **dict.fromkeys((".asc", ".csv", ".dat", ".pts", ".txt", ".xyz"), ""),
    ".xyzn": "x y z nx ny nz",
    ".xyzrgb": "x y z r g b",
}


def from_triangles(name: str, vertices: Floats, triangles: NDArray[np.int64]) -> Any:
    points, cells, data = vtkPoints(), vtkCellArray(), vtkPolyData()
    points.SetData(numpy_to_vtk(vertices, deep=True))
    offsets = np.arange(0, triangles.size + 1, 3)
    cells.SetData(
        *(numpy_to_vtkIdTypeArray(ids, deep=True) for ids in (offsets, triangles.ravel()))
    )
    data.SetPoints(points)
    data.SetPolys(cells)
    source = simple.TrivialProducer(registrationName=name)
    source.GetClientSideObject().SetOutput(data)
    source.UpdatePipeline()
    return source


def add_labels(source: Any, noun: str, ids: NDArray[np.int64], names: list[str]) -> None:
    """Gives the cells a Body or a Material, with names, as Octant Assembly Reader does."""
    labels, texts = numpy_to_vtk(ids, deep=True), vtkStringArray()
    labels.SetName(noun)
    texts.SetName(f"{noun}Names")
    for name in names:
        texts.InsertNextValue(name)
    mesh = source.GetClientSideObject().GetOutputDataObject(0)
    mesh.GetCellData().AddArray(labels)
    mesh.GetFieldData().AddArray(texts)
    source.SMProxy.MarkModified(source.SMProxy)


def from_points(name: str, points: Floats) -> Any:
    return from_triangles(name, points, np.empty((0, 3), np.int64))


def read_las(path: Path) -> Floats:
    """The points of an uncompressed LAS file, versions 1.0 to 1.4."""
    content = path.read_bytes()
    if len(content) < 227 or content[:4] != b"LASF":
        raise ValueError(f"{path} is not a LAS file.")
    start, _, point_format, record_size, count = struct.unpack_from("<IIBHI", content, 96)
    if point_format & 0x80:
        raise ValueError(f"{path} is compressed. Convert it to plain LAS, as laszip does.")
    if content[25] >= 4:
        (count,) = struct.unpack_from("<Q", content, 247)
    record = np.dtype([("position", "<i4", 3), ("rest", f"V{record_size - 12}")])
    scale, offset = np.frombuffer(content, "<f8", 6, 131).reshape(2, 3)
    return np.asarray(np.frombuffer(content, record, count, start)["position"] * scale + offset)


def with_points(reader: Any, path: Path) -> Any:
    reader.UpdatePipeline()
    if reader.GetDataInformation().GetNumberOfPoints() == 0:
        raise ValueError(f"ParaView found no points in {path}.")
    return reader


def open_data(path: Path) -> Any:
    """Any file that ParaView reads, such as PLY, STL, OBJ or VTK."""
    try:
        reader = simple.OpenDataFile(str(path))
    except RuntimeError as error:
        raise ValueError(f"ParaView has no reader for {path}. Export it as PLY or STL.") from error
    return with_points(reader, path)


def open_scan(path: Path) -> Any:
    suffix = path.suffix.lower()
    if suffix in TEXT_COLUMNS:
        reader = simple.OctantParticleReader(
            FileName=str(path), ColumnNames=TEXT_COLUMNS[suffix], registrationName=path.name
        )
        return with_points(reader, path)
    if suffix in (".las", ".laz"):
        return from_points(path.name, read_las(path))
    return open_data(path)
