"""Saves and opens .octant files, takes them apart as docs/format.md says, and compares data."""

import ctypes
import struct
from itertools import pairwise

import numpy as np
import particles
from harness import source, update
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    GHOSTS,
    HEXAHEDRON,
    cell_list,
    curvilinear,
    grid,
    image,
    lattice,
    mesh,
    multiblock,
    partitioned,
    rectilinear,
    to_array,
    with_cell_array,
    with_point_array,
    with_point_texts,
    with_points,
)
from vtkmodules import vtkCommonCore as core
from vtkmodules import vtkCommonDataModel as model

MAGIC = b"\x89OCTANT\n"
HEADER, ENTRY = struct.Struct("<8s4Q"), struct.Struct("<2Q")
CHUNK = 1 << 18
NUMBER_TYPES = [
    *range(core.VTK_CHAR, core.VTK_ID_TYPE + 1),
    *range(core.VTK_SIGNED_CHAR, core.VTK_UNSIGNED_LONG_LONG + 1),
]


def writer_of(data, file, **properties):
    return simple.CreateWriter(str(file), source(data), **properties)


def save(data, file, **properties):
    messages = update(writer_of(data, file, **properties))
    assert (messages.errors, messages.warnings) == ([], [])
    return file


def reader_of(file):
    return simple.OctantTreeReader(FileName=str(file))


def load(file):
    """The updated reader."""
    reader = reader_of(file)
    messages = update(reader)
    assert (messages.errors, messages.warnings) == ([], [])
    return reader


def error_of(file):
    """Expects one error and an empty output."""
    reader = reader_of(file)
    error = particles.error_of(reader)
    simple.Delete(reader)
    return error


def checksum(content):
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.argtypes, xxh3.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64
    chunks = [bytes(content[start : start + CHUNK]) for start in range(0, len(content), CHUNK)]
    hashes = b"".join(struct.pack("<Q", xxh3(chunk, len(chunk))) for chunk in chunks)
    return xxh3(hashes, len(hashes))


def sections_of(file):
    content = file.read_bytes()
    count = HEADER.unpack_from(content)[3]
    sizes = [size for size, _ in ENTRY.iter_unpack(content[-count * ENTRY.size :])]
    starts = np.cumsum([HEADER.size, *sizes])
    return [bytearray(content[a:b]) for a, b in pairwise(starts)]


def write_sections(sections, file):
    """With the right checksums."""
    table = b"".join(ENTRY.pack(len(section), checksum(section)) for section in sections)
    body = b"".join(sections) + table
    header = HEADER.pack(MAGIC, 1, HEADER.size + len(body), len(sections), checksum(table))
    file.write_bytes(header + body)
    return file


def stamp_place(sections):
    return next(place for place, part in enumerate(sections) if part.startswith(b"Octant "))


def facts_of_array(array):
    if array is None or (array.GetNumberOfValues() == 0 and array.GetName() is None):
        return None
    if array.IsA("vtkVariantArray"):
        values = map(array.GetValue, range(array.GetNumberOfValues()))
        values = [(value.GetType(), value.ToString(), repr(value.ToDouble())) for value in values]
    else:
        values = [repr(array.GetValue(index)) for index in range(array.GetNumberOfValues())]
    components = [array.GetComponentName(each) for each in range(array.GetNumberOfComponents())]
    return array.GetName(), array.GetDataType(), components, values


def facts_of_arrays(arrays):
    listed = [facts_of_array(arrays.GetAbstractArray(i)) for i in range(arrays.GetNumberOfArrays())]
    if not arrays.IsA("vtkDataSetAttributes"):
        return listed
    return listed, [facts_of_array(arrays.GetAbstractAttribute(role)) for role in range(11)]


def facts_of_cell(data, index):
    cell, ids = data.GetCell(index), core.vtkIdList()
    if cell.GetCellType() == model.VTK_POLYHEDRON:
        data.GetFaceStream(index, ids)
    else:
        data.GetCellPoints(index, ids)
    return cell.GetCellType(), [ids.GetId(each) for each in range(ids.GetNumberOfIds())]


def children_of(data):
    if data.IsA("vtkMultiBlockDataSet"):
        count, child = data.GetNumberOfBlocks(), data.GetBlock
    elif data.IsA("vtkPartitionedDataSet"):
        count, child = data.GetNumberOfPartitions(), data.GetPartition
    else:
        count, child = data.GetNumberOfPartitionedDataSets(), data.GetPartitionedDataSet
    return [(data.GetMetaData(index).Get(data.NAME()), child(index)) for index in range(count)]


def facts_of(data):
    """All that must come back, in a form that compares with ==."""
    if data is None:
        return None
    facts = {"class": data.GetClassName(), "fields": facts_of_arrays(data.GetFieldData())}
    if data.IsA("vtkPartitionedDataSetCollection") and data.GetDataAssembly():
        facts["assembly"] = data.GetDataAssembly().SerializeToXML(core.vtkIndent())
    if data.IsA("vtkCompositeDataSet"):
        return facts | {"blocks": [(name, facts_of(child)) for name, child in children_of(data)]}
    if data.GetExtentType() == model.VTK_3D_EXTENT:
        facts["extent"] = data.GetExtent()
    if data.IsA("vtkPointSet") and data.GetNumberOfPoints():
        facts["precision"] = data.GetPoints().GetDataType()
    return facts | {
        "points": [repr(data.GetPoint(index)) for index in range(data.GetNumberOfPoints())],
        "cells": [facts_of_cell(data, index) for index in range(data.GetNumberOfCells())],
        "point data": facts_of_arrays(data.GetPointData()),
        "cell data": facts_of_arrays(data.GetCellData()),
    }


def filled(array, name, values, components=1):
    array.SetName(name)
    array.SetNumberOfComponents(components)
    for value in values:
        array.InsertNextValue(value)
    return array


def full_mesh():
    """The unit cube, with all kinds of cells and arrays. The version 1 file holds it: keep it."""
    data = mesh(CUBE_POINTS, CUBE_QUADS[:5], [[1, 3, 5, 7]], np.float32)
    data.SetVerts(cell_list([[0], [1, 2]]))
    data.SetLines(cell_list([[0, 7, 3]]))
    data.GetPolys().ConvertTo32BitStorage()
    points, fields = data.GetPointData(), data.GetFieldData()
    for kind in NUMBER_TYPES:
        array = core.vtkDataArray.CreateDataArray(kind)
        array.SetName(f"type {kind}")
        for value in range(kind, kind + 8):
            array.InsertNextTuple1(value)
        points.AddArray(array)
    points.SetGlobalIds(points.GetArray(f"type {core.VTK_ID_TYPE}"))
    points.SetTCoords(to_array(CUBE_POINTS[:, :2]))
    points.SetVectors(to_array(CUBE_POINTS - 0.5, "Größe"))
    points.SetNormals(points.GetVectors())
    points.GetVectors().SetComponentName(1, "north")
    with_point_texts(data, "notes", ["", "a b", "x\ny", "日本", *"1234"])
    points.SetPedigreeIds(points.GetAbstractArray("notes"))
    with_point_array(data, GHOSTS, np.uint8([0] * 7 + [1]))
    with_cell_array(data, "odd", [np.nan, np.inf, -0.0, 5e-324, *range(5)])
    data.GetCellData().SetActiveScalars("odd")
    fields.AddArray(to_array(np.uint64([2**64 - 1]), "largest"))
    fields.AddArray(filled(core.vtkBitArray(), "bits", [1, 0, 0, 1, 1, 0, 1, 0, 1], 3))
    variants = [core.vtkVariant(0.1), core.vtkVariant(-3), core.vtkVariant("x"), core.vtkVariant()]
    fields.AddArray(filled(core.vtkVariantArray(), "variants", variants))
    fields.AddArray(filled(core.vtkFloatArray(), "none", [], 2))
    return data


def full_grid():
    cells = [
        (model.VTK_HEXAHEDRON, HEXAHEDRON),
        (model.VTK_POLYHEDRON, [6, *np.insert(CUBE_QUADS + 8, 0, 4, axis=1).ravel()]),
        (model.VTK_QUADRATIC_EDGE, [0, 8, 1]),
        (model.VTK_LAGRANGE_TRIANGLE, [0, 1, 2]),
        (model.VTK_EMPTY_CELL, []),
    ]
    data = grid(np.vstack([CUBE_POINTS, CUBE_POINTS + 2]), [])
    for kind, ids in cells:
        listed = core.vtkIdList()
        for value in ids:
            listed.InsertNextId(value)
        data.InsertNextCell(kind, listed)
    return with_cell_array(data, "number", np.arange(len(cells)))


def turned_image(kind=model.vtkImageData):
    data = image(2, (0.5, 1, 2), (10, 20, 30), kind)
    data.SetExtent(-1, 1, 2, 3, 0, 1)
    data.SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1)
    data.GetPointData().SetScalars(to_array(np.arange(12, dtype=np.int16), "value"))
    return data


def explicit_grid():
    data = with_points(model.vtkExplicitStructuredGrid(), CUBE_POINTS + 40)
    data.SetExtent(0, 1, 0, 1, 0, 1)
    data.SetCells(cell_list([HEXAHEDRON]))
    data.ComputeFacesConnectivityFlagsArray()
    return data


def named(composite, *names):
    for index, name in enumerate(names):
        composite.GetMetaData(index).Set(composite.NAME(), name)
    composite.GetFieldData().AddArray(to_array([len(names)], "count"))
    return composite


DATA_SETS = {
    "mesh": full_mesh,
    "grid": full_grid,
    "image": turned_image,
    "uniform": lambda: turned_image(model.vtkUniformGrid),
    "rectilinear": lambda: rectilinear([50.0, 51, 53], np.float32([0, 2]), [5.0, 6]),
    "curvilinear": lambda: curvilinear(lattice(2) + 60, 2),
    "explicit": explicit_grid,
    "point set": lambda: with_points(model.vtkPointSet(), [[70, 0, 0], [71, 0, 0]]),
}


def everything():
    """The version 1 file holds it: keep it as it is."""
    first, *others = (make() for make in DATA_SETS.values())
    pieces = partitioned(others[0], None, kind=model.vtkMultiPieceDataSet)
    inner = named(multiblock(pieces, *others[1:]), "pieces", "image")
    return named(multiblock(first, None, inner), "cube", "missing", "Übrige")
