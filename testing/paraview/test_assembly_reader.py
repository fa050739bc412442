"""Folders and lists of parts. See also test_part_files.py, and test_tables.py for spellings."""

import os
import re
import struct

import numpy as np
import pytest
from harness import Octant, output_of, update
from numpy.testing import assert_array_equal
from paraview import servermanager, simple
from parts import FORMATS, corners_of, error_reading, read_assembly, write_part
from shapes import CUBE_POINTS, CUBE_TRIANGLES

error_of = Octant("CPU").error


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


def test_a_folder_is_read_in_natural_order_without_hidden_files(tmp_path):
    names = ["Gehäuse.stl", "lid.obj", "lid.stl", "part.PLY", "part2.Stl", "Part10.OBJ"]
    for name in [*names, ".hidden.stl"]:
        write_part(tmp_path / name)
    (tmp_path / "._part2.stl").write_bytes(b"\0\5\26\7")
    (tmp_path / "notes.txt").write_text("not a part")
    (tmp_path / "old.stl").mkdir()
    found = read_assembly(tmp_path).field("BodyNames")
    assert found == ["Gehäuse", "lid.obj", "lid.stl", "part", "part2", "Part10"]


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
