"""Folders and lists of parts. The spellings of a table are in test_tables.py."""

import os
import re
import struct

import numpy as np
import pytest
from harness import Octant, output_of, update
from numpy.testing import assert_array_equal
from paraview import servermanager, simple
from parts import read_assembly, write_part
from shapes import CUBE_POINTS, CUBE_TRIANGLES, points_of
from vtkmodules.vtkIOGeometry import vtkSTLReader

error_of = Octant("CPU").error

FORMATS = ["ascii.stl", "binary.stl", "ascii.ply", "little.ply", "big.ply", "text.obj"]
FAR = np.array([5e5 + 0.001, 5e6 + 0.002, 100.003])


def error_reading(path):
    return error_of(simple.OctantAssemblyReader(FileName=str(path)))


def corners_of(data):
    cells = (data.GetCell(index) for index in range(data.GetNumberOfCells()))
    return np.array([points_of(cell.GetPoints()) for cell in cells])


def test_a_folder_gives_a_body_for_each_part_in_any_format(tmp_path):
    for index, name in enumerate(FORMATS):
        write_part(tmp_path / f"{index} {name}", CUBE_POINTS + 2 * index)
    assembly = read_assembly(tmp_path)
    assert_array_equal(assembly["Body"], np.repeat(range(6), 12))
    assert_array_equal(assembly["Material"], assembly["Body"])
    expected = [(CUBE_POINTS + 2 * index)[CUBE_TRIANGLES] for index in range(6)]
    assert_array_equal(corners_of(assembly.data), np.vstack(expected))
    assert assembly.field("MaterialNames") == assembly.field("BodyNames")
    assert assembly.data.GetCellData().GetScalars().GetName() == "Body"


@pytest.mark.parametrize("choices", [2, 12, 1000])
def test_an_stl_part_is_welded_as_paraview_welds_it(tmp_path, random, choices):
    values = np.r_[-0.0, 0.0, random.random(choices - 1)]
    corners = random.choice(values, (5000, 9))
    facets = b"".join(struct.pack("<12x9f2x", *facet) for facet in corners)
    (tmp_path / "a.stl").write_bytes(struct.pack("<80xI", len(corners)) + facets)
    stock = vtkSTLReader()
    stock.SetFileName(str(tmp_path / "a.stl"))
    stock.Update()
    given, expected = read_assembly(tmp_path).data, stock.GetOutput()
    assert_array_equal(points_of(given), points_of(expected))
    ids = (np.array(data.GetPolys().GetConnectivityArray()) for data in (given, expected))
    assert_array_equal(*ids)


def test_a_folder_is_read_in_natural_order_without_hidden_files(tmp_path):
    names = ["Gehäuse.stl", "lid.obj", "lid.stl", "part.PLY", "part2.Stl", "Part10.OBJ"]
    for name in [*names, ".hidden.stl"]:
        write_part(tmp_path / name)
    (tmp_path / "._part2.stl").write_bytes(b"\0\5\26\7")
    (tmp_path / "notes.txt").write_text("not a part")
    (tmp_path / "old.stl").mkdir()
    found = read_assembly(tmp_path).field("BodyNames")
    assert found == ["Gehäuse", "lid.obj", "lid.stl", "part", "part2", "Part10"]


@pytest.mark.parametrize("name", ["ascii.ply", "little.ply", "big.ply", "text.obj"])
def test_double_coordinates_stay_double_beside_float_ones(tmp_path, name):
    write_part(tmp_path / "0.stl")
    assert read_assembly(tmp_path).data.GetPoints().GetData().IsA("vtkFloatArray")
    write_part(tmp_path / name, CUBE_POINTS + FAR, "double")
    assert_array_equal(points_of(read_assembly(tmp_path).data)[8:], CUBE_POINTS + FAR)


@pytest.mark.parametrize(
    ("materials", "ids", "names"),
    [
        (["lead", "bone", "lead"], [0, 1, 0], ["lead", "bone"]),
        (["7", "2000000000", "7.0"], [7, 2000000000, 7], None),
        (["304", "copper", "1.4301"], [0, 1, 2], ["304", "copper", "1.4301"]),
    ],
)
def test_a_list_gives_materials_by_name_or_number(tmp_path, materials, ids, names):
    for name in ("z.stl", "Sub Folder/b.obj", "elsewhere/c.ply"):
        write_part(tmp_path / name)
    files = ["z.stl", r".\sub folder\B.OBJ", tmp_path / "elsewhere/c.ply"]
    rows = [f"{file},{material}" for file, material in zip(files, materials, strict=True)]
    (tmp_path / "list.csv").write_text("\n".join(rows))
    assembly = read_assembly(tmp_path / "list.csv")
    assert assembly.field("BodyNames") == ["z", "b", "c"]
    assert_array_equal(assembly["Material"], np.repeat(ids, 12))
    has_names = assembly.data.GetFieldData().HasArray("MaterialNames")
    assert (assembly.field("MaterialNames") if has_names else None) == names


def test_materials_that_differ_only_in_case_stay_apart_with_a_warning(tmp_path):
    write_part(tmp_path / "a.stl")
    (tmp_path / "list.csv").write_text("a.stl,Co\na.stl,CO")
    reader = simple.OctantAssemblyReader(FileName=str(tmp_path / "list.csv"))
    (warning,) = update(reader).warnings
    assert 'line 2: "CO" and "Co" count as two' in warning
    assert output_of(reader).field("MaterialNames") == ["Co", "CO"]


def test_a_list_may_name_its_parts_and_leave_out_materials(tmp_path):
    write_part(tmp_path / "a.stl")
    write_part(tmp_path / "b.stl")
    (tmp_path / "list.csv").write_text("Name,File\nHousing,a.stl\n,b.stl\n")
    assembly = read_assembly(tmp_path / "list.csv")
    assert assembly.field("BodyNames") == assembly.field("MaterialNames") == ["Housing", "b"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_part_cut_anywhere_is_one_error_that_names_it(tmp_path, name):
    write_part(tmp_path / "0.stl")
    content = write_part(tmp_path / name).read_bytes()
    # Cut between two faces, an OBJ file is a valid one with fewer.
    end = content.index(b"\nf") + 6 if name.endswith("obj") else len(content) - 8
    for length in range(0, end, end // 25):
        (tmp_path / name).write_bytes(content[:length])
        assert name in error_reading(tmp_path), length


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("ascii.ply", b"3 0 2 3", b"3 0 2 8", "vertex that is not there"),
        ("ascii.ply", b"float y", b"real y", '"real"'),
        ("ascii.ply", b"\n3 0 2 3", b"\n\n3 0 2 3", "face 1 of 12"),
        ("ascii.ply", b"vertex_indices", b"corners", "not vertices or polygons"),
        ("little.ply", b"vertex 8", b"vertex 2000000000", "cut short"),
        ("text.obj", b"f 1 3 4", b"f 1 3 9", "text.obj"),
        ("binary.stl", struct.pack("<I", 12), struct.pack("<I", 2**31), "after 12 of its"),
    ],
)
def test_a_faulty_part_is_an_error(tmp_path, name, old, new, cause):
    part = write_part(tmp_path / name)
    part.write_bytes(part.read_bytes().replace(old, new, 1))
    assert cause in error_reading(tmp_path)


@pytest.mark.parametrize("name", ["ascii.ply", "little.ply"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"vertex_indices", b"vertex_index"),
        (b"\n", b"\r\n"),
        (b"element vertex", b'comment "a # b\nobj_info c\nelement vertex'),
        (b"end_header", b"element edge 0\nproperty int vertex1\nend_header"),
    ],
)
def test_ply_headers_as_other_programs_write_them(tmp_path, name, old, new):
    header, mark, body = write_part(tmp_path / name).read_bytes().partition(b"end_header\n")
    (tmp_path / name).write_bytes((header + mark).replace(old, new) + body)
    assert_array_equal(corners_of(read_assembly(tmp_path).data), CUBE_POINTS[CUBE_TRIANGLES])


@pytest.mark.parametrize("name", FORMATS)
def test_a_vertex_that_is_not_finite_does_not_crash_the_reader(tmp_path, name):
    write_part(tmp_path / name, np.vstack([CUBE_POINTS[:6], [np.inf, 0, 0], [0, np.nan, 0]]))
    reader = simple.OctantAssemblyReader(FileName=str(tmp_path))
    errors = update(reader).errors
    assert output_of(reader).data.GetNumberOfCells() == 12 or name in errors[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a.stl,x\ngone.stl,y", r"line 2: Cannot read .*gone\.stl: No such file"),
        ("gear.step,x\na.stl,y", r"line 1: The part .*gear\.step is not an STL"),
        ("file,material\na.stl,x\na.stl,", r"line 3: .* has no material"),
        ("a.stl,x\na.stl,x,y", "line 2: the row has 3 fields"),
        ("file,material\n", "has no rows of file and material"),
    ],
)
def test_a_faulty_list_is_an_error_with_its_line(tmp_path, rows, cause):
    write_part(tmp_path / "a.stl")
    (tmp_path / "list.csv").write_text(rows)
    assert re.search(cause, error_reading(tmp_path / "list.csv"))


def test_more_large_parts_than_threads_are_read_without_a_hang(tmp_path, random):
    """Each thread then frees large arrays while no other is idle."""
    facets = np.zeros(100_000, "3<f4, 9<f4, <u2")
    facets["f1"] = random.random((len(facets), 9))
    (tmp_path / "a.stl").write_bytes(struct.pack("<80xI", len(facets)) + facets.tobytes())
    parts = 2 * min(len(os.sched_getaffinity(0)), 16)
    (tmp_path / "list.csv").write_text("file\n" + "a.stl\n" * parts)
    assert np.bincount(read_assembly(tmp_path / "list.csv")["Body"]).tolist() == [100_000] * parts


def test_nothing_to_read_is_an_error(tmp_path):
    assert "holds no STL, OBJ or PLY" in error_reading(tmp_path)
    assert "No such file" in error_reading(tmp_path / "gone.csv")
    assert "FileName is empty" in error_of(simple.OctantAssemblyReader())


def test_reloading_finds_new_parts(tmp_path):
    reader = simple.OctantAssemblyReader(FileName=str(tmp_path))
    error_of(reader)
    for count in (1, 2):
        write_part(tmp_path / f"{count}.stl")
        simple.ReloadFiles(reader)
        reader.UpdatePipeline()
        assert output_of(reader).data.GetNumberOfCells() == 12 * count


def test_file_open_offers_it_only_for_parts(tmp_path):
    def readers_for(path):
        factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
        factory.UpdateAvailableReaders()
        found = factory.GetReaders(str(path), servermanager.ActiveConnection.Session)
        return [found.GetString(index) for index in range(1, found.GetNumberOfStrings(), 3)]

    ours = "OctantAssemblyReader"
    assert ours not in readers_for(tmp_path)
    assert ours not in readers_for(write_part(tmp_path / "a.stl"))
    assert readers_for(tmp_path) == [ours]
    for rows, is_list in [("a.stl;lead", True), ("x,y\n1,2", False), ("file\na.png", False)]:
        (tmp_path / "table.csv").write_text(rows)
        assert (ours in readers_for(tmp_path / "table.csv")) == is_list


@pytest.mark.parametrize("first", ["1/base.stl", "[A]base.stl", "(old)base.stl"])
def test_a_first_part_that_starts_like_a_unit_is_read(tmp_path, first):
    for name in (first, "lid.stl"):
        write_part(tmp_path / name)
    (tmp_path / "list.csv").write_text(f"file\n{first}\nlid.stl\n")
    assert_array_equal(read_assembly(tmp_path / "list.csv")["Body"], np.repeat([0, 1], 12))
