"""Bad .octant files, and saving that fails."""

import os
import resource
import signal
import struct

import numpy as np
import pytest
from archives import (
    HEADER,
    error_of,
    explicit_grid,
    full_grid,
    load,
    reader_of,
    save,
    sections_of,
    stamp_place,
    turned_image,
    write_sections,
    writer_of,
)
from harness import Octant, delete_all, output_of, update
from numpy.testing import assert_array_equal
from paraview import simple
from shapes import CUBE_POINTS, CUBE_TRIANGLES, box, cloud, mesh, with_point_array
from vtkmodules import vtkCommonDataModel as model

# The places of a small mesh's sections, and then of its trees' after the stamp.
DESCRIPTION, POINTS, OFFSETS, IDS = range(4)
CELL_RUNS, VERTICES, SPACE, NODES, TRIANGLES, GENERATIONS = range(1, 7)
FACETS, RAY_NODES, ENCLOSING = range(14, 17)
SHELLS, BODIES = 27, 28
POINT_GENERATIONS, TREE_POINTS, POINT_NODES = range(5, 8)
LEAF = 1 << 31


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data.octant"


def numbers(*values):
    return struct.pack(f"<{len(values)}Q", *values)


def test_a_file_cut_anywhere_is_an_error(file):
    content = save(box(), file).read_bytes()
    for size in (8, HEADER.size - 1, HEADER.size, len(content) // 2, len(content) - 1):
        file.write_bytes(content[:size])
        assert f"is cut short: it has {size} " in error_of(file)
    file.write_bytes(content + b"\0")
    assert "longer than its header says" in error_of(file)


@pytest.mark.parametrize("make", [box, turned_image])
def test_a_change_to_any_section_or_field_is_an_error(file, make):
    content = save(make(), file).read_bytes()
    ends = np.cumsum([HEADER.size, *map(len, sections_of(file))])
    for place in {*range(0, HEADER.size, 8), *(ends - 1), ends[-1], len(content) - 1}:
        altered = bytearray(content)
        altered[place] ^= 4
        file.write_bytes(altered)
        assert str(file) in error_of(file)


def test_foreign_and_missing_files_are_named_as_such(file):
    assert "No such file" in error_of(file)
    assert "not a regular file" in error_of(file.parent)
    assert "FileName is empty" in error_of("")
    file.write_bytes(b"")
    assert "is empty" in error_of(file)
    file.write_text("solid cube\n" * 20)
    assert "is not an .octant file" in error_of(file)
    content = save(box(), file).read_bytes()
    file.write_bytes(content[:8] + numbers(2) + content[16:])
    assert "needs a later release" in error_of(file)
    file.write_bytes(content[:24] + numbers(2**60) + content[32:])
    assert "table is larger than the file" in error_of(file)


def test_the_reader_works_again_after_an_error(file):
    reader = reader_of(file)
    assert len(update(reader).errors) == 1
    reader.FileName = str(save(turned_image(), file.with_stem("good")))
    assert update(reader).errors == []
    assert_array_equal(output_of(reader)["value"], range(12))


def put(sections, section, dtype, index, value):
    count = len(sections[section]) // np.dtype(dtype).itemsize
    np.frombuffer(sections[section], dtype, count)[index] = value


@pytest.mark.parametrize(
    ("make", "change", "cause"),
    [
        (box, (IDS, np.int64, 5, 8), "a point that does not exist"),
        (box, (IDS, np.int64, 0, -1), "a point that does not exist"),
        (box, (OFFSETS, np.int64, 3, 2**40), "offsets"),
        (box, (OFFSETS, np.int64, -1, 35), "offsets"),
        (box, (DESCRIPTION, np.uint64, 0, 13), "a code that the format does not know"),
        (box, (DESCRIPTION, np.uint64, 0, 5), "its geometry"),
        (box, (DESCRIPTION, np.uint64, 2, 2**62), "damaged"),
        (box, (DESCRIPTION, np.uint64, 6, 2**61 + 8), "an array's length"),
        (box, (DESCRIPTION, np.uint64, 8, 2**62), "shorter than its contents"),
        (full_grid, (4, np.uint8, 0, model.VTK_TRIQUADRATIC_HEXAHEDRON), "wrong number of points"),
        (full_grid, (4, np.uint8, 2, model.VTK_LAGRANGE_HEXAHEDRON), "wrong number of points"),
        (full_grid, (4, np.uint8, 0, 200), "unknown type"),
        (full_grid, (4, np.uint8, 0, model.VTK_POLYHEDRON), "polyhedron"),
        (full_grid, (5, np.int64, 1, 30), "polyhedron"),
        (full_grid, (6, np.int64, 0, 7), "polyhedron"),
        (full_grid, (6, np.int64, 2, 16), "polyhedron"),
        (explicit_grid, (2, np.int32, [1, 3, 5], 50_000), "cells of a grid do not match"),
        (turned_image, (1, np.int32, 1, 2), "12 tuples for 16 points"),
        (turned_image, (1, np.int32, 1, 2**31 - 1), "extent is too large"),
    ],
)
def test_right_checksums_do_not_excuse_wrong_data(file, make, change, cause):
    sections = sections_of(save(make(), file))
    put(sections, *change)
    assert cause in error_of(write_sections(sections, file))


def test_an_explicit_grid_without_cells_is_an_error(file):
    description = numbers(7, 0, 1) + numbers(17, 4, 0, 6, 0, 1, 0) + numbers(0)
    flat = np.int32([0, 5, 0, 5, 0, 0]).tobytes()
    assert "has no cells" in error_of(write_sections([description, flat], file))


def test_blocks_nested_without_end_are_an_error(file):
    description = numbers(9, 0, 0, 1) * 100_000 + numbers(0, 0, 0, 0)
    assert "nested" in error_of(write_sections([description], file))


def holed_boxes(size):
    """Enough triangles for inner nodes."""
    points = np.vstack([CUBE_POINTS * size + 3 * place for place in range(4)])
    return mesh(points, np.vstack([CUBE_TRIANGLES + 8 * place for place in range(4)])[1:])


def with_changed_tree(data, file, section, index, value, **properties):
    sections = sections_of(save(data, file, **properties))
    put(sections, stamp_place(sections) + section, np.uint32, index, value)
    return write_sections(sections, file)


@pytest.mark.parametrize(
    "change",
    [
        (CELL_RUNS, 0, 48),
        (CELL_RUNS, 2, 1),
        (VERTICES, 1, 0x7FF80000),
        (SPACE, 7, 0x7FF00000),
        (NODES, 22, 0),
        (NODES, 22, 2**32 - 1),
        (NODES, 23, 9),
        (NODES, 23, LEAF | 47),
        (NODES, -1, LEAF),
        (NODES, -2, 1000),
        (TRIANGLES, 1, 32),
        (TRIANGLES, 3, 47),
        (GENERATIONS, -1, 1000),
        (FACETS, 0, 32),
        (FACETS, 3, 4),
        (RAY_NODES, 3, 0),
        (RAY_NODES, 7, 0x1FF),
        (RAY_NODES, -13, 0x1FF),
        (RAY_NODES, -17, LEAF | 47),
        (ENCLOSING, 0, 1000),
        (SHELLS, 0, 1),
        (SHELLS, 2, 0x0201),
        (BODIES, 17, 1),
    ],
)
def test_an_unsound_surface_tree_is_rebuilt(octant, random, file, change):
    with_changed_tree(holed_boxes(1 + random.random()), file, *change)
    delete_all()
    output = octant.distance(cloud([[3.25, 3.5, 3.5]]), load(file), "is damaged")
    assert output["Distance"] == -0.25


@pytest.mark.parametrize(
    "change",
    [
        (POINT_GENERATIONS, 0, 2),
        (TREE_POINTS, 1, 0x7FF80000),
        (TREE_POINTS, 1, 0x40F00000),
        (TREE_POINTS, 6, 200),
        (TREE_POINTS, [6, 14], 0),
        (TREE_POINTS, 7, 0),
        (TREE_POINTS, slice(7, None, 8), 2**32 - 1),
        (POINT_NODES, 6, 0),
        (POINT_NODES, 10, 0),
        (POINT_NODES, 11, 1),
    ],
)
def test_an_unsound_point_tree_is_rebuilt(octant, random, file, change):
    points = np.outer(np.r_[np.zeros(100), 1:101], [0, 0, 1]) + random.integers(1, 9999, 3)
    with_changed_tree(cloud(points), file, *change)
    delete_all()
    output = octant.neighbors(load(file), "is damaged")
    assert output.field("OctantTreeReused") == 0
    assert_array_equal(output["NearestDistance"], np.repeat([0, 1], 100))


def test_a_tree_that_is_overwritten_while_open_is_rebuilt(octant, random, file):
    save(box(0, 1 + random.random()), file)
    delete_all()
    reader = load(file)
    file.write_bytes(b"gone")
    assert octant.distance(cloud([[-1, 0, 0]]), reader, "is damaged")["Distance"] == 1


@pytest.fixture
def size_limit():
    """Sets the largest file that the process can write."""
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.getsignal(signal.SIGXFSZ) or signal.SIG_DFL
    yield lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size or soft, hard))
    resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
    signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("midway", [False, True])
def test_a_full_disk_leaves_the_old_file(random, file, size_limit, midway):
    old = save(box(), file).read_bytes()
    writer = writer_of(cloud(random.random((100_000, 3))), file)
    # A limit that is known beforehand must not even raise the signal.
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN if midway else signal.SIG_DFL)
    algorithm = writer.GetClientSideObject()
    limit = lambda *_: (algorithm.GetProgress() > 0) == midway and size_limit(3 << 20)  # noqa: E731
    observer = algorithm.AddObserver("ProgressEvent", limit)
    (error,) = update(writer).errors
    assert "File too large" in error
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], old)
    algorithm.RemoveObserver(observer)
    size_limit(None)
    assert update(writer).errors == []
    assert output_of(load(file)).data.GetNumberOfPoints() == 100_000


def test_an_abort_leaves_the_old_file(file):
    old = save(box(), file).read_bytes()
    writer = writer_of(box(1, 2), file)
    algorithm = writer.GetClientSideObject()
    algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.SetAbortExecute(0.5 < algorithm.GetProgress() < 1)
    )
    assert update(writer).errors == []
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], old)


def test_saving_keeps_a_link_and_the_permissions(file):
    save(box(), file).chmod(0o640)
    link = file.with_stem("link")
    link.symlink_to(file)
    save(cloud([[1, 2, 3]]), link)
    assert link.is_symlink()
    assert file.stat().st_mode & 0o777 == 0o640
    assert output_of(load(file)).data.GetNumberOfPoints() == 1


def test_what_cannot_be_saved_is_one_error_and_no_file(file):
    def error_in_saving(data, target):
        (error,) = update(writer_of(data, target)).errors
        return error

    assert "No such file" in error_in_saving(box(), file / "inner.octant")
    assert "'short' has 2 tuples" in error_in_saving(with_point_array(box(), "short", [1, 2]), file)
    assert "vtkOverlappingAMR" in error_in_saving(simple.AMRGaussianPulseSource(), file)
    assert list(file.parent.iterdir()) == []
    os.mkfifo(file)
    assert "not a regular file" in error_in_saving(box(), file)
    assert "not a regular file" in error_of(file)


@pytest.mark.parametrize("turn", [1, 20, 60])
def test_a_device_that_fails_midway_leaves_the_work_to_the_cpu(random, file, monkeypatch, turn):
    monkeypatch.setenv("OCTANT_TEST_GPU_ON_CPU", "1")
    monkeypatch.setenv("OCTANT_TEST_FAULT", str(turn))
    messages = update(writer_of(holed_boxes(1 + random.random()), file))
    assert (messages.errors, len(messages.warnings)) == ([], 1)
    assert list(file.parent.iterdir()) == [file]
    delete_all()
    proxy = Octant("Automatic").make("SurfaceDistance", cloud([[3.25, 3.5, 3.5]]), load(file))
    output = Octant("CPU").apply(proxy, "Running on the CPU instead")
    assert (output["Distance"], output.field("OctantTreeReused")) == (-0.25, 1)
