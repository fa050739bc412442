"""The ranks' pieces of a file, joined in their order, are the serial output."""

import re
from pathlib import Path

import numpy as np
import pytest
from harness import output_of, update
from paraview import simple
from particles import dump_step, rows_text, times_of, write
from ranks import COUNT, RANK, gather
from vtkmodules.util.numpy_support import vtk_to_numpy

RANDOM = np.random.default_rng(5)
POINTS = RANDOM.random((600, 3)).round(4).tolist()
THIN_BOX = "pp pp pp\n0 4\n0 4\n0 1"


def dump(ids, last_type=1):
    rows = [[n, 1, f"E{row}", *POINTS[row], row] for row, n in enumerate(ids)]
    rows[-1][1] = last_type
    return dump_step(0, "x y z", []) + dump_step(5, "id type element xs ys zs diameter", rows)


def plane(last_height):
    rows = [[x, y, 0.5] for x, y, _ in POINTS] + [[0, 0, last_height]]
    return dump_step(0, "x y z", rows, THIN_BOX)


FILES = {
    "table.txt": "x y z\n" + rows_text(POINTS).replace("7\n", "7\r\n# note\nx y z\n") + "END",
    "quoted.csv": "x,y,z,note\n"
    + rows_text([[*row, f'"{row[0]}\n1,2,3,b"'] for row in POINTS], ","),
    "one.txt": "1 2 3",
    "colors.txt": "x y z r g b\n" + "0 0 0 1 2 3\n" * 99 + "0 0 0 1 2 300\n",
    "scans.pts": f"500\n{rows_text(POINTS[:500])}0\n100\n{rows_text(POINTS[500:])}",
    "frames.xyz": ("600\nwater\n" + rows_text([["O", *row] for row in POINTS])) * 2,
    "shuffled.dump": dump(RANDOM.permutation(600) + 1),
    "reversed.dump": dump(range(600, 0, -1), last_type=2**40),
    "repeated.dump": dump(RANDOM.integers(-9, 9, 600) * 10**9, last_type=0.5),
    "unsorted.dump": dump([*range(599, 0, -1), 0.5]),
    "few.dump": dump([2, 1]),
    "plane.dump": plane(0.5),
    "nearly plane.dump": plane(0.75),
}


def shared_file(folder, name, content):
    return gather(write(folder / name, content) if RANK == 0 else None)[0]


def arrays_of(fields):
    """By array, its name and type, and its values."""
    arrays = [fields.GetAbstractArray(index) for index in range(fields.GetNumberOfArrays())]
    kinds = [(a.GetName(), a.GetDataType(), a.GetNumberOfComponents()) for a in arrays]
    return kinds, [[a.GetValue(index) for index in range(a.GetNumberOfValues())] for a in arrays]


def contents_of(data):
    """What all pieces have alike, and the lists that they share."""
    kinds, values = arrays_of(data.GetPointData())
    scalars = data.GetPointData().GetScalars()
    points = vtk_to_numpy(data.GetPoints().GetData()).tolist()
    assert data.GetNumberOfVerts() == len(points)
    return (kinds, arrays_of(data.GetFieldData()), scalars and scalars.GetName()), [points, *values]


def assert_join(pieces, whole):
    assert [alike for alike, _ in pieces] == [whole[0]] * len(pieces)
    for index, values in enumerate(whole[1]):
        assert [value for _, lists in pieces for value in lists[index]] == values


@pytest.mark.parametrize("name", FILES)
def test_the_pieces_of_a_particle_file_are_the_whole(tmp_path, name):
    path = shared_file(tmp_path, name, FILES[name])
    reader, alone = (simple.OctantParticleReader(FileName=path) for _ in range(2))
    for time in times_of(reader) or [None]:
        messages = update(reader, time)
        pieces = gather(contents_of(output_of(reader).data))
        algorithm = alone.GetClientSideObject()
        algorithm.UpdateTimeStep(time or 0, 0, 1, 0)
        assert messages.errors == messages.warnings == []
        assert_join(pieces, contents_of(algorithm.GetOutputDataObject(0)))
    sizes = [len(lists[0]) for _, lists in pieces]
    assert max(sizes) <= 2 + 1.5 * sum(sizes) / COUNT


def test_a_process_on_its_own_serves_any_piece(tmp_path):
    path = shared_file(tmp_path, "a.dump", FILES["reversed.dump"])
    reader = simple.OctantParticleReader(FileName=path)
    algorithm = reader.GetClientSideObject()
    pieces = []
    for piece, count in [(0, 1), *((piece, 7) for piece in range(7))]:
        algorithm.UpdateTimeStep(5, piece, count, 0)
        pieces.append(contents_of(algorithm.GetOutputDataObject(0)))
    assert_join(pieces[1:], pieces[0])
    assert {len(lists[0]) for _, lists in pieces[1:]} == {85, 86}


@pytest.mark.parametrize("faulty", [[0], [599], [300, 599]])
def test_the_first_faulty_row_is_the_error_of_all_ranks(tmp_path, faulty):
    rows = [[600 - n, "ten" if n in faulty else 1, 2, 3] for n in range(600)]
    path = shared_file(tmp_path, "a.dump", dump_step(0, "id x y z", rows))
    reader = simple.OctantParticleReader(FileName=path)
    errors = update(reader).errors
    count = output_of(reader).data.GetNumberOfPoints()
    reader.FileName = shared_file(tmp_path, "b.txt", "601\n" + rows_text(POINTS))
    warnings = gather(len(update(reader).warnings))
    assert sum(gather(output_of(reader).data.GetNumberOfPoints())) == 600
    assert (len(errors), count, sum(warnings)) == (1, 0, 1)
    assert f'line {10 + faulty[0]}: the x "ten" is not a number' in errors[0]


def test_a_file_that_one_rank_lacks_is_an_error_on_all(tmp_path):
    path = shared_file(tmp_path, "a.txt", rows_text(POINTS))
    reader = simple.OctantParticleReader(FileName=path + ".gone" * (RANK == COUNT - 1))
    assert re.search("Cannot read .*gone", "".join(update(reader).errors))


def test_the_first_rank_has_all_parts_of_an_assembly(tmp_path):
    path = shared_file(tmp_path, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    reader = simple.OctantAssemblyReader(FileName=str(Path(path).parent))
    errors = update(reader).errors
    counts = gather(output_of(reader).data.GetNumberOfCells())
    reader.FileName = path + ".csv"
    assert (len(errors), len(update(reader).errors)) == (0, 1)
    assert counts == [1] + [0] * (COUNT - 1)
