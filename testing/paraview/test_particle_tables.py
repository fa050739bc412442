"""What the reader makes of a table's columns, frames and sizes."""

import re

import numpy as np
import pytest
from four_particles import (
    CSV,
    POINTS,
    RADII,
    ROWS,
    TABLE,
    each_line,
    numbered,
)
from harness import output_of
from numpy.testing import assert_array_equal
from paraview import servermanager, simple
from particles import (
    dump_step,
    error_of,
    names_of,
    open_particles,
    read,
    rows_text,
    times_of,
    write,
)
from shapes import points_of, texts_of
from vtkmodules.util.numpy_support import vtk_to_numpy


def test_the_output_is_double_points_with_vertices(tmp_path):
    reader = open_particles(tmp_path / "a.txt", TABLE)
    data = read(reader).data
    assert data.IsA("vtkPolyData")
    assert data.GetPoints().GetData().GetDataTypeAsString() == "double"
    assert_array_equal(vtk_to_numpy(data.GetVerts().GetConnectivityArray()), range(4))
    assert data.GetNumberOfVerts() == 4
    assert data.GetPointData().GetScalars().GetName() == "Radius"
    assert times_of(reader) == []


@pytest.mark.parametrize(
    "header",
    [
        "",
        "Rechtswert Hochwert Höhe\n",
        "u,v,w\n",
        "//X,Y,Z\n",
        "E,N,U\n",
        "x,y,H\n",
        "East North AHD\n",
    ],
)
def test_three_columns_are_a_position(tmp_path, header):
    content = header + rows_text(POINTS, "," if "," in header else " ")
    output = read(open_particles(tmp_path / "a.xyz", content))
    assert_array_equal(points_of(output.data), POINTS)
    assert names_of(output) == []


@pytest.mark.parametrize(
    ("header", "pattern", "names"),
    [
        ("x y", "{} {}", []),
        ("# Y X", "{1} {0}", []),
        ("x;y", "{};{}", []),
        ("E,N", "{},{}", []),
        ('"x" "y"', '"{n}" {} {}', []),
        ("x y radius", "{0} {1} {3}", ["Radius"]),
        ("id,easting,northing,vx,vy", "{n},{},{},{},{}", ["id", "vx", "vy"]),
    ],
)
def test_a_table_that_names_only_x_and_y_is_flat(tmp_path, header, pattern, names):
    content = f"{header}\n{numbered(pattern)}".replace(".", "," if ";" in header else ".")
    output = read(open_particles(tmp_path / "a.txt", content))
    assert_array_equal(points_of(output.data), POINTS * [1, 1, 0])
    assert names_of(output) == names


def test_a_column_that_may_be_z_is_named(tmp_path):
    reader = open_particles(tmp_path / "a.txt", "x y r h\n" + ROWS)
    assert not points_of(read(reader, warning='"h" may be that').data)[:, 2].any()
    reader.FileName = write(tmp_path / "b.txt", "x y depth r\n" + ROWS)
    assert '"depth" may be that' in error_of(reader)
    reader.ColumnNames = "x y"
    assert_array_equal(read(reader)["depth"], POINTS[:, 2])


def test_row_names_that_are_words_are_kept(tmp_path):
    content = '"x" "y" "z" "r"\n' + numbered('"{n}" {} {} {} {}', ("a b", "c", "d", "e"))
    output = read(open_particles(tmp_path / "a.txt", content))
    assert_array_equal(output["Radius"], RADII)
    assert texts_of(output.data, "Column1") == ["a b", "c", "d", "e"]


def test_tables_under_counts_and_boxes_are_time_steps(tmp_path):
    content = "2 9.5\n1 2 3\n4 5 6\n\n1 9.25\n7 8 9\n3 9\n1 1 1\n"
    reader = open_particles(tmp_path / "a.dat", content)
    assert times_of(reader) == [0, 1]
    output = read(reader, 1, warning="line 7: the step that starts here is cut off")
    assert_array_equal(points_of(output.data), [[7, 8, 9]])


@pytest.mark.parametrize(
    ("top", "count", "warning"),
    [("2 9 9 9", 2, "a count and a box"), ("3 9 9 9", 3, None), ("2 1 1 1", 3, None)],
)
def test_a_first_row_is_a_box_only_if_it_counts_and_holds_the_others(tmp_path, top, count, warning):
    reader = open_particles(tmp_path / "a.txt", top + "\n1.5 2 3 1\n4.5 5 6 1\n")
    assert len(points_of(read(reader, warning=warning).data)) == count


@pytest.mark.parametrize("mark", [".", ","])
def test_every_number_is_the_nearest_double(tmp_path, random, mark):
    """Python's float rounds correctly. Rows with a comment take the reader's other path."""
    count = 6000
    doubles = random.integers(0x7FEF << 48, size=count).view(float)
    words = [f"{value:.{random.integers(25)}e}" for value in doubles]
    for _ in range(count):
        digits = "".join(map(str, random.integers(10, size=random.integers(2, 26))))
        point = random.integers(1, len(digits))
        exponent = random.choice(["", f"e{random.integers(-30, 30)}"])
        words.append(f"{random.choice(['', '-'])}{digits[:point]}.{digits[point:]}{exponent}")
    # Ties between two doubles, and what lies just beside them.
    for odd in 2 * random.integers(2**52, 2**53, size=count // 3) + 1:
        words += [str(odd), f"{odd}.{'0' * 30}1", f"{odd - 1}.{'9' * 30}"]
    words += ["-0.0", "4.9e-324", "1e-400", "1e22", "1e23", "9007199254740993"]
    rows = np.reshape(words, (-1, 3))
    expected = np.vectorize(float)(rows).view(np.uint64)
    for end in ("", " # a row"):
        content = "".join(" ".join(row) + end + "\n" for row in rows).replace(".", mark)
        output = read(open_particles(tmp_path / f"{len(end)}.txt", content))
        assert_array_equal(points_of(output.data).view(np.uint64), expected)


def test_one_particle_is_enough(tmp_path):
    assert_array_equal(
        points_of(read(open_particles(tmp_path / "a.txt", "1 2 3")).data), [[1, 2, 3]]
    )


def test_more_unnamed_columns_are_kept_with_a_warning_until_they_are_named(tmp_path):
    reader = open_particles(tmp_path / "a.txt", each_line("{0} {1} {2} 7 {3}", ROWS))
    output = read(reader, warning="the 5 columns have no names")
    assert_array_equal(points_of(output.data), POINTS)
    assert names_of(output) == ["Column4", "Column5"]

    reader.ColumnNames = "y, x, z, -, diameter"
    output = read(reader)
    assert_array_equal(points_of(output.data), POINTS[:, [1, 0, 2]])
    assert names_of(output) == ["Radius"]
    assert_array_equal(output["Radius"], RADII / 2)

    reader.ColumnNames = "a b c x y z"
    assert "ColumnNames has 6 names" in error_of(reader)


def test_column_names_replace_the_headers_from_the_left(tmp_path):
    reader = open_particles(tmp_path / "a.csv", CSV.replace("x,y,z", "a,b,c"), ColumnNames="x y z")
    output = read(reader)
    assert_array_equal(points_of(output.data), POINTS)
    assert_array_equal(output["Radius"], RADII)


def test_column_names_replace_a_header_that_does_not_suit_the_rows(tmp_path):
    reader = open_particles(tmp_path / "a.txt", "x y z grain size\n" + ROWS)
    assert "line 2: the row has 4 fields, but the table 5" in error_of(reader)
    reader.ColumnNames = "x y z r"
    assert_array_equal(read(reader)["Radius"], RADII)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("x[mm] y[mm] z[mm] r[m]\n" + ROWS, 'x is in "mm", but r in "m"'),
        ("5\n" + ROWS, "line 1: the count is 5, but 4 rows follow"),
        (ROWS + TABLE, "line 1: 4 rows of numbers stand above the header"),
        ("//X Y Z Scalar field\n" + ROWS, "was taken for a title"),
        ("a b c intensity\n" + ROWS, "was taken for a title"),
        ("# radius x y z in mm\n" + ROWS, "was taken for a title"),
        ("Grains with x y z diameter in a row\n" + ROWS, "was taken for a title"),
    ],
)
def test_doubts_about_particles_are_warnings(tmp_path, content, warning):
    output = read(open_particles(tmp_path / "a.txt", content), warning=warning)
    assert_array_equal(points_of(output.data), POINTS)


def test_other_columns_become_arrays_of_their_kind(tmp_path):
    content = (
        "Grain ID,x,y,z,r,R,G,B,vx,vy,vz,Nx,Ny,Nz,Name,T [K],type,charge,serial id\n"
        '7,0,0,0,0.5,255,0,9,1,2,3,0,0,1,"a, ""b""",nan,1,1,9007199254740993\n'
        "5000000000,1,1,1,0.25,1,2,3,4,5,6,1,0,0,12,-inf,2.0,,1\n"
    )
    output = read(open_particles(tmp_path / "a.csv", content))
    expected = {
        "Color": ([[255, 0, 9], [1, 2, 3]], np.uint8),
        "Radius": ([0.5, 0.25], float),
        "Grain ID": ([7, 5_000_000_000], np.int64),
        "Velocity": ([[1, 2, 3], [4, 5, 6]], float),
        "Normals": ([[0, 0, 1], [1, 0, 0]], float),
        "T": ([np.nan, -np.inf], float),
        "type": ([1, 2], np.int32),
        "charge": ([1, np.nan], float),
    }
    assert set(names_of(output)) == {*expected, "Name", "serial id"}
    for name, (values, kind) in expected.items():
        assert_array_equal(output[name], values)
        assert output[name].dtype == kind
    assert texts_of(output.data, "Name") == ['a, "b"', "12"]
    assert texts_of(output.data, "serial id") == ["9007199254740993", "1"]
    assert output.data.GetPointData().GetNormals().GetComponentName(2) == "Nz"


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("r g b", ["Color"]),
        ("Force:0 Force:1 Force:2", ["Force"]),
        ("flux_x flux_y flux_z", ["flux"]),
        ("vx vy mass", ["vx", "vy", "mass"]),
        ("sxx sxy sxz szz", ["sxx", "sxy", "sxz", "szz"]),
        ("c_a[1] c_a[2] t t", ["c_a[1]", "c_a[2]", "t", "t_7"]),
        ("diameter radius", ["Radius", "diameter"]),
    ],
)
def test_which_columns_join(tmp_path, header, names):
    content = f"x y z {header}\n" + rows_text([range(3 + len(header.split()))] * 2)
    assert names_of(read(open_particles(tmp_path / "a.txt", content))) == names


def test_a_point_that_is_not_finite_keeps_its_place(tmp_path):
    output = read(open_particles(tmp_path / "a.txt", "1 2 3\nNaN 0 0\n4 inf 6\n"))
    assert_array_equal(points_of(output.data), [[1, 2, 3], [np.nan, 0, 0], [4, np.inf, 6]])


@pytest.mark.parametrize(
    ("rest", "names"),
    [
        ("", []),
        ("-900", ["Intensity"]),
        ("1 2 3", ["Color"]),
        ("-900 1 2 3", ["Color", "Intensity"]),
    ],
)
def test_a_pts_file_has_no_radius_and_joins_its_scans(tmp_path, rest, names):
    rows = each_line("{} {} {} " + rest, ROWS).splitlines(keepends=True)
    reader = open_particles(tmp_path / "a.pts", "".join(rows))
    assert names_of(read(reader)) == names
    reader.FileName = write(tmp_path / "b.PTS", f"3\n{''.join(rows[:3])}0\n1\n{rows[3]}")
    output = read(reader)
    assert_array_equal(points_of(output.data), POINTS)
    assert names_of(output) == [*names, "Scan"]
    assert_array_equal(output["Scan"], [0, 0, 0, 2])
    assert times_of(reader) == []


@pytest.mark.parametrize("comment", ["", "water", "box 10 10 10", "-76.4", "12", "a b c e"])
@pytest.mark.parametrize("element", ["O", "8"])
def test_the_frames_of_a_molecule_are_time_steps(tmp_path, comment, element):
    frames = [POINTS[[0, 3]], POINTS[[3, 0, 0]] + 0.5]
    content = "".join(
        f" {len(frame)}\n{comment}\n" + rows_text([element, *row] for row in frame)
        for frame in frames
    )
    reader = open_particles(tmp_path / "a.xyz", content)
    assert times_of(reader) == [0, 1]
    for time, frame in enumerate(frames):
        output = read(reader, time)
        assert_array_equal(points_of(output.data), frame)
        assert names_of(output) == ["Element"]
        assert set(map(str, texts_of(output.data, "Element"))) == {element}


def test_the_xyz_of_lammps_has_types_and_its_own_times(tmp_path):
    content = "0\nAtoms. Timestep: 0\n1\nAtoms. Timestep: 50\n2 1 1 1\n2\nAtoms. Timestep: 99\n2 1"
    reader = open_particles(tmp_path / "a.xyz", content)
    assert times_of(reader) == [0, 50]
    assert (
        len(points_of(read(reader, 0, warning="line 6: the step that starts here is cut").data))
        == 0
    )
    assert_array_equal(points_of(read(reader, 50).data), [[1, 1, 1]])


def test_extended_xyz_names_its_columns_and_gives_its_box(tmp_path):
    content = (
        '1\nLattice="4 0 0 0 5 0 0 0 6" Properties=radius:R:1:species:S:1:pos:R:3:forces:R:3 '
        'Time=2.5 pbc="T F T"\n0.5 Si 1 2 3 7 8 9\n'
    )
    reader = open_particles(tmp_path / "a.xyz", content)
    output = read(reader)
    assert_array_equal(points_of(output.data), [[1, 2, 3]])
    assert names_of(output) == ["Radius", "Element", "forces"]
    assert output.field("PeriodicBox") == [0, 4, 0, 5, 0, 6]
    assert output.field("Periodic") == [1, 0, 1]
    assert times_of(reader) == [2.5]


def test_counted_tables_are_time_steps_under_one_header(tmp_path):
    reader = open_particles(tmp_path / "a.dat", "r x y z\n1\n1 2 3 4\n2\n5 6 7 8\n\n9 8 7 6\n")
    assert times_of(reader) == [0, 1]
    assert_array_equal(read(reader, 1)["Radius"], [5, 9])


def test_a_series_of_tables_is_numbered_in_order(tmp_path):
    files = [write(tmp_path / f"a{n}.csv", "x,y,z\n" + "1,2,3\n" * n) for n in (2, 0, 1)]
    reader = simple.OctantParticleReader(FileName=files)
    assert times_of(reader) == [0, 1, 2]
    assert [len(points_of(read(reader, time).data)) for time in (-1, 1, 1.9, 7)] == [2, 0, 0, 1]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_large_table_keeps_its_order_and_its_first_fault(tmp_path, random, line_end):
    points = random.normal(size=(20_000, 3)) * 10.0 ** random.integers(-9, 9, (20_000, 1))
    notes = [f"{index}{line_end}b" if index % 2 else "a" for index in range(len(points))]
    lines = ["x,y,z,note"]
    for row, note in zip(points.tolist(), notes, strict=True):
        lines += [",".join(map(repr, row)) + f',"{note}"', *["", "# a"][: random.integers(3)]]
    content = line_end.join(lines) + line_end
    reader = open_particles(tmp_path / "a.csv", content)
    output = read(reader)
    assert_array_equal(points_of(output.data), points)
    assert texts_of(output.data, "note") == notes

    reader.FileName = write(tmp_path / "b.csv", (content + f"1,2{line_end}") * 2)
    assert f"line {content.count(line_end) + 1}: the row has 2 fields" in error_of(reader)


def test_aligned_numbers_may_fill_their_columns_further_down(tmp_path):
    content = "  1.5  2.5  3.5\n" * 300 + " 10.5 20.5 30.5\n"
    assert points_of(read(open_particles(tmp_path / "a.txt", content)).data)[-1, 2] == 30.5


def test_reading_particles_reports_progress_and_honours_abort(tmp_path):
    reader = open_particles(tmp_path / "a.txt", TABLE)
    algorithm = reader.GetClientSideObject()

    def abort(*_):
        if 0 < algorithm.GetProgress() < 1:
            algorithm.SetAbortExecute(1)

    observer = algorithm.AddObserver("ProgressEvent", abort)
    assert len(points_of(read(reader).data)) == 0
    algorithm.RemoveObserver(observer)
    reader.ColumnNames = "x"
    assert_array_equal(points_of(read(reader).data), POINTS)


def test_no_particle_file_is_an_error(tmp_path):
    assert "FileName is empty" in error_of(simple.OctantParticleReader())
    assert "No such file" in error_of(simple.OctantParticleReader(FileName=str(tmp_path / "a.txt")))
    assert "Cannot read" in error_of(simple.OctantParticleReader(FileName=str(tmp_path)))


DUMP = dump_step(0, "x y z", POINTS)


@pytest.mark.parametrize(
    ("name", "content", "is_offered"),
    [
        *((f"a.{end}", ROWS, True) for end in ("txt", "csv", "xyz", "dat", "pts", "XYZ")),
        *((name, DUMP, True) for name in ("a.dump", "a.lammpstrj", "dump.sand", "a.dump.100")),
        ("faulty.xyz", TABLE + "1 2\n", True),
        ("packed.dump.gz", b"\x1f\x8b\0", True),
        ("dump100.vtk", "# vtk DataFile Version 2.0\n" + ROWS, False),
        ("parts.csv", "file,material\na.stl,Steel\n", False),
        ("tecplot.dat", 'VARIABLES = "X" "Y" "Z" "P"\nZONE I=4, F=POINT\n' + ROWS, False),
        ("plot3d.xyz", "1\n2 2 1\n" + ROWS, False),
        ("binary.xyz", b"\1\0\0\0", False),
    ],
)
def test_file_open_offers_it_only_for_particles(tmp_path, name, content, is_offered):
    factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
    factory.UpdateAvailableReaders()
    path = write(tmp_path / name, content)
    found = factory.GetReaders(path, servermanager.ActiveConnection.Session)
    readers = [found.GetString(index) for index in range(1, found.GetNumberOfStrings(), 3)]
    assert ("OctantParticleReader" in readers) == is_offered


@pytest.mark.parametrize("extension", ["xyz", "dat", "pts", "dump"])
def test_open_data_file_picks_it(tmp_path, extension):
    reader = simple.OpenDataFile(write(tmp_path / f"a.{extension}", TABLE))
    reader.UpdatePipeline()
    assert_array_equal(points_of(output_of(reader).data), POINTS)


def test_only_whole_words_make_a_label(tmp_path):
    labels = ["id", "particleid", "ClusterID", "atom_type", "Return Number", "Zone"]
    quantities = ["solid", "Fluid", "MachNumber", "refractive_index"]
    names = ["x", "y", "z", *labels, *quantities]
    output = read(open_particles(tmp_path / "a.csv", rows_text([names, [1] * len(names)], ",")))
    assert [name for name in names[3:] if output[name].dtype.kind == "i"] == labels


@pytest.mark.parametrize(
    "head",
    [
        "x y z r\nmm mm mm mm\n",
        "x y z r\n--- --- --- ---\n",
        "BaryCenterX BaryCenterY BaryCenterZ r\n",
        "Particle_Position_X Particle_Position_Y Particle_Position_Z Particle_Radius\n",
    ],
)
def test_heads_that_other_programs_write(tmp_path, head):
    output = read(open_particles(tmp_path / "a.txt", head + ROWS))
    assert_array_equal(points_of(output.data), POINTS)
    assert_array_equal(output["Radius"], RADII)


def test_a_number_that_is_not_available_is_nan(tmp_path):
    content = "x,y,z,T,element\n0,0,0,NA,NA\n1,1,1,N/A,CL\n2,2,2,7,NA\n"
    output = read(open_particles(tmp_path / "a.csv", content))
    assert_array_equal(output["T"], [np.nan, np.nan, 7])
    assert texts_of(output.data, "element") == ["NA", "CL", "NA"]


def test_a_row_that_may_number_the_columns_is_a_warning(tmp_path):
    reader = open_particles(tmp_path / "a.csv", "0,1,2\n0.5,1.0,2.5\n")
    assert len(points_of(read(reader, warning="line 1: the row was taken for a point").data)) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Step 0\n0 0 0 1\n1 2 3 1\nStep 100\n0 0 1 1\n1 2 4 1\n", "line 4.*another time step"),
        ("Time 0.0\nx y z\n0 0 0\n1 2 3\nTime 0.1\nx y z\n0 0 1\n", "line 5.*another time step"),
        ("P0\n0 0 0\n1 2 3\nP2\n4 5 6\n", "line 4.*1 field"),
        ("x y z\n0 0 0 0.5\n1 0 0 0.5\n2 0 0 0.5\n", "4 fields"),
        ("x y h rho\n0 0 0.1 1000\n1 2 0.1 998\n", "flat if"),
    ],
)
def test_rows_are_never_joined_or_shifted_on_a_guess(tmp_path, content, cause):
    assert re.search(cause, error_of(open_particles(tmp_path / "a.txt", content)))


@pytest.mark.parametrize("header", ["x y z px py pz m", "id m x y z px py pz"])
def test_momenta_and_masses_are_no_units(tmp_path, random, header):
    names = header.split()
    rows = random.random((5, len(names)))
    output = read(open_particles(tmp_path / "a.txt", f"{header}\n{rows_text(rows)}"))
    assert_array_equal(points_of(output.data), rows[:, [names.index(axis) for axis in "xyz"]])


def test_joined_tables_of_pandas_without_names(tmp_path, random):
    rows = random.random((301, 3))
    lines = [",".join(map(str, [number % 300, *row])) + "\n" for number, row in enumerate(rows)]
    content = "".join([",0,1,2\n", *lines[:300], ",0,1,2\n", lines[300]])
    assert_array_equal(points_of(read(open_particles(tmp_path / "a.csv", content)).data), rows)


def test_an_inch_mark_does_not_upset_later_fields_of_several_lines(tmp_path, random):
    fields = {'3"': '3"', '"a\n1,2,3,b"': "a\n1,2,3,b", '"""c""\n"""': '"c"\n"', "d": "d"}
    chosen = random.choice(list(fields), 3000)
    rows = "".join(f"{number},0,1,{field}\n" for number, field in enumerate(chosen))
    data = read(open_particles(tmp_path / "a.csv", "x,y,z,name\n" + rows)).data
    assert_array_equal(points_of(data)[:, 0], range(len(chosen)))
    assert texts_of(data, "name") == [fields[f] for f in chosen]
