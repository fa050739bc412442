"""The dumps of LAMMPS and LIGGGHTS: steps, boxes, coordinates, and files that are cut off."""

import re
import struct

import numpy as np
import pytest
from harness import Octant, output_of, update
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple
from particles import (
    dump_step,
    error_of,
    names_of,
    open_particles,
    read,
    times_of,
    write,
)
from shapes import points_of, texts_of

ORIGIN = np.array([-1, 2, 0.5])
EDGES = np.array([[4, 0, 0], [1.5, 5, 0], [-1, -0.5, 6]])
# That box, as LAMMPS writes it by its bounds and tilts, and by its edges.
TILTED = "xy xz yz pp pp ff\n-2 4.5 1.5\n1.5 7 -1\n0.5 6.5 -0.5"
GENERAL = "abc origin pp pp ff\n4 0 0 -1\n1.5 5 0 2\n-1 -0.5 6 0.5"
FRACTIONS = np.array([[0, 0, 0], [0.25, 0.5, 0.75], [1.5, -2, 1]])


def marked(step, count=2, mark=None):
    """A step whose particles' x is its number, or else `mark`."""
    x = step if mark is None else mark
    return dump_step(step, "id x y z", [[n + 1, x, n, 0.125 + n / 2] for n in range(count)])


def marks_of(reader):
    return [points_of(read(reader, time).data)[0, 0] for time in times_of(reader)]


def test_steps_are_times_and_a_particle_keeps_its_index(tmp_path, random):
    steps = {100: 5000, 250: 0, 1000: 7}
    positions = {step: random.random((count, 3)) for step, count in steps.items()}
    content = ""
    for step, points in positions.items():
        order = random.permutation(len(points))
        rows = [[3 * n + 1, 1, 1, f"E{n}", *points[n], n, 1, 2, 3, ""] for n in order]
        content += dump_step(step, "id type type element x y z diameter vx vy vz ", rows)
    reader = open_particles(tmp_path / "a.dump", content)
    assert times_of(reader) == list(steps)
    for step in (1000, 100, 250):
        output, index = read(reader, step), np.arange(steps[step])
        assert_array_equal(points_of(output.data), positions[step])
        assert names_of(output) == ["Radius", "id", "type", "type_3", "element", "Velocity"]
        assert_array_equal(output["id"], 3 * index + 1)
        assert output["id"].dtype == output["type"].dtype == np.int32
        assert_array_equal(output["Radius"], index / 2)
        assert texts_of(output.data, "element") == [f"E{n}" for n in index]
        assert output.field("TimeStep") == step


@pytest.mark.parametrize("ids", [[3, 0, 2], [3, 1, 3, 1], [2**40, 5, -1, 70]])
def test_particles_are_sorted_by_any_ids(tmp_path, ids):
    content = dump_step(0, "id x y z", [[id_, row, 0, 0] for row, id_ in enumerate(ids)])
    output = read(open_particles(tmp_path / "a.dump", content))
    assert_array_equal(points_of(output.data)[:, 0], np.argsort(ids, kind="stable"))
    assert_array_equal(output["id"], sorted(ids))


@pytest.mark.parametrize("columns", ["xs ys zs", "xsu ysu zsu"])
@pytest.mark.parametrize(
    ("box", "edges"),
    [("pp pp ff\n-1 3\n2 7\n0.5 6.5", np.diag([4, 5, 6])), (TILTED, EDGES), (GENERAL, EDGES)],
)
def test_scaled_coordinates_are_fractions_of_the_box(tmp_path, columns, box, edges):
    output = read(open_particles(tmp_path / "a.dump", dump_step(0, columns, FRACTIONS, box)))
    assert_allclose(points_of(output.data), ORIGIN + FRACTIONS @ edges, rtol=0, atol=1e-14)
    assert output.field("PeriodicBox") == [-1, 3, 2, 7, 0.5, 6.5]
    assert output.field("Periodic") == [1, 1, 0]


@pytest.mark.parametrize(
    ("columns", "point", "names"),
    [
        ("xu yu zu ix iy iz", [1, 2, 3], ["Image"]),
        ("xs ys zs x y z", [4, 5, 6], ["xs", "ys", "zs"]),
        ("xu yu zu x y z", [4, 5, 6], ["xu", "yu", "zu"]),
        ("x ys zu c_a[1] c_a[2] f_b", [1, 8, 3], ["c_a[1]", "c_a[2]", "f_b"]),
        ("id type x y vx vy", [3, 4, 0], ["id", "type", "vx", "vy"]),
    ],
)
def test_which_columns_of_a_dump_are_the_position(tmp_path, columns, point, names):
    output = read(open_particles(tmp_path / "a.dump", dump_step(0, columns, [range(1, 7)])))
    assert_array_equal(points_of(output.data), [point])
    assert names_of(output) == names
    assert output.field("Periodic") == [1, 1, "z" in columns]


@pytest.mark.parametrize(
    ("box", "nearest"),
    [
        ("pp ff fs\n0 4\n0 4\n0 4", 1),
        ("fm pp pp\n0 4\n0 4\n0 4", 3),
        ("\n0 4\n0 4\n0 4", 3),
        ("xy xz yz pp pp pp\n0 4 0\n0 4 0\n0 4 0", 1),
        ("xy xz yz pp ff ff\n0 5 1\n0 4 0\n0 4 0", 1),
    ],
)
def test_filters_use_the_box_of_a_dump(octant, tmp_path, box, nearest):
    content = dump_step(0, "x y z", [[0.5, 1, 1], [3.5, 1, 1]], box)
    output = octant.neighbors(open_particles(tmp_path / "a.dump", content), Count=1)
    assert_array_equal(output["NearestDistance"], [nearest] * 2)


@pytest.mark.parametrize("box", [TILTED, GENERAL])
def test_periodic_distances_in_a_tilted_box_are_refused(tmp_path, box):
    cpu = Octant("CPU")
    reader = open_particles(tmp_path / "a.dump", dump_step(0, "x y z", [[0, 3, 1], [2, 3, 1]], box))
    assert read(reader).field("BoxEdges") == EDGES.ravel().tolist()
    assert re.search("triclinic.*UseDataBox", cpu.error(cpu.make("Neighbors", reader)))
    assert_array_equal(cpu.neighbors(reader, UseDataBox=0)["NearestDistance"], [2, 2])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_time_and_the_units_are_field_data(tmp_path, line_end):
    content = f"ITEM: UNITS\nsi\nITEM: TIME\n0\n{marked(0)}\nITEM: TIME\n0.25\n{marked(50)}\n"
    reader = open_particles(tmp_path / "a.lammpstrj", content.replace("\n", line_end))
    assert times_of(reader) == [0, 50]
    output = read(reader, 50)
    assert (output.field("Time"), output.field("Units")) == (0.25, "si")


def test_the_oldest_dumps_need_column_names(tmp_path):
    reader = open_particles(tmp_path / "a.dump", dump_step(0, "", [[1, 1, 0.25, 0.5, 1]]))
    assert re.search("columns have no names.*ColumnNames", error_of(reader))
    reader.ColumnNames = "id type xs ys zs"
    assert_array_equal(points_of(read(reader).data), [[1, 2, 4]])


def test_a_series_of_dumps_has_the_steps_own_times(tmp_path):
    contents = [marked(1000), marked(0) + marked(20), marked(300)]
    files = [write(tmp_path / f"dump{n}.liggghts", text) for n, text in enumerate(contents)]
    reader = simple.OctantParticleReader(FileName=files)
    assert marks_of(reader) == times_of(reader) == [0, 20, 300, 1000]
    reader.FileName = [*files, write(tmp_path / "dump4.liggghts", "")]
    assert points_of(read(reader, 299, warning="dump4.liggghts is empty").data)[0, 0] == 20


@pytest.mark.parametrize(
    ("steps", "times", "marks", "warning"),
    [
        ([0, 10, 10, 20], [0, 10, 20], [0, 2, 3], "Only the last step of each time"),
        ([0, 10, 0, 10], [0, 1, 2, 3], [0, 1, 2, 3], "numbered 0, 1, 2"),
        ([0, 0], [0, 1], [0, 1], "numbered 0, 1, 2"),
    ],
)
def test_repeated_steps_get_one_warning(tmp_path, steps, times, marks, warning):
    content = "".join(marked(step, mark=mark) for mark, step in enumerate(steps))
    reader = open_particles(tmp_path / "a.dump", content)
    read(reader, 0, warning)
    assert times_of(reader) == times
    assert marks_of(reader) == marks


def test_a_dump_cut_off_anywhere_in_its_last_step_gives_the_earlier_ones(tmp_path):
    whole = marked(0) + marked(10)
    last = "ITEM: TIME\n0.5\n" + dump_step(20, "id x y z", [[1, 0, 0, 0.5], [2, 1, 1, 0.125]])
    reader = open_particles(tmp_path / "a.dump", whole)
    for size in range(1, len(last)):
        reader.FileName = write(tmp_path / f"{size}.dump", whole + last[:size])
        output = read(reader, 20, warning="line 23: the step that starts here is cut off")
        assert times_of(reader) == [0, 10]
        assert_array_equal(points_of(output.data)[:, 0], [10, 10])


def test_a_dump_without_a_last_line_end_is_whole_if_its_numbers_show_it(tmp_path):
    reader = open_particles(tmp_path / "a.dump", (marked(0) + marked(10)).strip())
    assert marks_of(reader) == [0, 10]
    reader.FileName = write(tmp_path / "b.dump", marked(0)[:-2])
    assert points_of(read(reader, warning="may be cut off").data)[1, 2] == 0.62


def test_a_run_appended_to_a_crashed_one(tmp_path):
    reader = open_particles(tmp_path / "a.dump", marked(0) + marked(10)[:-9] + marked(20))
    read(reader, warning="line 12: the step that starts here is cut off")
    assert marks_of(reader) == [0, 20]


def test_a_fault_in_one_step_spares_the_others(tmp_path):
    content = marked(0) + marked(10).replace("2 10 1", "2 ten 1") + marked(20)
    reader = open_particles(tmp_path / "a.dump", content)
    assert 'line 22: the x "ten" is not a number' in error_of(reader, 10)
    assert points_of(read(reader, 20).data)[0, 0] == 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (marked(0).replace("ATOMS", "ENTRIES"), "line 3: .*dump local"),
        (b"\x1f\x8b\x08\0", "compressed with gzip"),
        (struct.pack("<q10sii", -10, b"DUMPCUSTOM", 1, 2), "binary dump.*binary2txt"),
        (marked(0)[:-12], "line 1: the step that starts here is cut off"),
        (marked(0).replace("ATOMS\n2", "ATOMS\n3") + marked(1), "line 4: the count is 3, but 2"),
        (marked(0).replace("ATOMS\n2", "ATOMS\n-2"), "line 4: .* number of atoms"),
        (marked(0).replace("0 4\nITEM", "0\nITEM"), "line 8: .* should be 2 numbers"),
        (dump_step(0, "id vx vy vz", [[1, 2, 3, 4]]), '"id vx vy vz" is named x'),
        (dump_step(0, "x ys zs", FRACTIONS, TILTED), "mixes scaled and unscaled"),
    ],
)
def test_a_dump_that_cannot_be_read_is_refused_by_name(tmp_path, content, cause):
    assert re.search(cause, error_of(open_particles(tmp_path / "a.dump", content)))


def test_a_dump_that_changes_is_read_as_it_is_now(tmp_path):
    reader = open_particles(tmp_path / "a.dump", marked(0, 50) + marked(10, 50))
    read(reader, 0)
    write(tmp_path / "a.dump", marked(0) + marked(10, mark=7) + marked(20))
    assert points_of(read(reader, 10).data)[0, 0] == 7
    simple.ReloadFiles(reader)
    assert times_of(reader) == [0, 10, 20]


def test_a_filter_follows_the_steps_of_a_dump(octant, tmp_path):
    content = "".join(dump_step(n, "x y z", [[0, 0, 0], [n / 2, 0, 0]]) for n in (1, 2, 3))
    neighbors = octant.make("Neighbors", open_particles(tmp_path / "a.dump", content), Count=1)
    for step in (2, 1, 3):
        assert update(neighbors, step).errors == []
        assert_array_equal(output_of(neighbors)["NearestDistance"], [step / 2] * 2)


@pytest.mark.parametrize(("height", "is_periodic"), [(0.5, 0), (0.6, 1)])
def test_a_plane_simulation_with_a_z_column_does_not_wrap_in_z(tmp_path, height, is_periodic):
    rows = [[0.1, 0.1, 0.5], [0.2, 0.1, height]]
    text = dump_step(0, "xs ys zs", rows, "pp pp pp\n0 10\n0 10\n-0.5 0.5")
    output = read(open_particles(tmp_path / "a.dump", text))
    assert output.field("Periodic") == [1, 1, is_periodic]


@pytest.mark.parametrize("steps", [1, 8])
def test_a_file_that_is_emptied_during_a_read_does_no_harm(tmp_path, steps):
    rows = "1.25 2.25 3.25\n" * 200_000
    text = "".join(dump_step(step, "x y z", []) + rows for step in range(steps))
    path = tmp_path / "a.dump"
    reader = open_particles(path, "")
    write(path, text.replace("ATOMS\n0", "ATOMS\n200000"))
    algorithm = reader.GetClientSideObject()
    if steps == 1:
        algorithm.UpdateInformation()
    algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.GetProgress() > 0 and path.write_bytes(b"")
    )
    errors = update(reader).errors
    assert path.stat().st_size == 0
    assert len(errors) == 1 or output_of(reader).data.GetNumberOfPoints() == 200_000


@pytest.mark.parametrize("name", ["a.dump", "a.xyz", "a.txt"])
def test_steps_are_found_across_the_parts_of_a_long_file(tmp_path, name):
    """The second step is longer than the part that is searched at first."""
    counts = [3, 90_000, 50_000, 60_000, 70_000, 9]
    text = ""
    for step, count in enumerate(counts):
        head, start = {
            "a.dump": (dump_step(step, "x y z", []).replace("ATOMS\n0", f"ATOMS\n{count}"), ""),
            "a.xyz": (f"{count}\ntitle\n", "C "),
            "a.txt": (f"{count}\n", ""),
        }[name]
        text += head + f"{start}{step} 2.5{'0' * 200} 3.5\n" * count
    text = text[:-500]
    line = text.count("\n") - 6 - head.count("\n") + 1
    reader = open_particles(tmp_path / name, text)
    assert times_of(reader) == [0, 1, 2, 3, 4]
    read(reader, 0, warning=f"line {line}: the step that starts here is cut off")
    for step, count in enumerate(counts[:-1]):
        assert update(reader, step).errors == []
        assert_array_equal(points_of(output_of(reader).data), [[step, 2.5, 3.5]] * count)


def test_zeros_after_a_short_dump_cost_only_its_cut_step(tmp_path):
    text = dump_step(0, "x y z", [[1, 2, 3]]) + dump_step(1, "x y z", [[4, 5, 6]])[:-4] + "\0" * 99
    output = read(open_particles(tmp_path / "a.dump", text), warning="is cut off")
    assert_array_equal(points_of(output.data), [[1, 2, 3]])
