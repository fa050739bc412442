"""STL, OBJ and PLY files as programs write them and editors save them."""

import re
import struct

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from parts import FORMATS, corners_of, error_reading, read_assembly, write_part
from shapes import CUBE_POINTS, CUBE_TRIANGLES, points_of
from vtkmodules.vtkIOGeometry import vtkSTLReader

FAR = np.array([5e5 + 0.001, 5e6 + 0.002, 100.003])
# With fractions and signs, and exact in float.
POINTS = 2.5 * CUBE_POINTS - 0.125

RESAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "empty lines and indents": lambda text: f"\n{text}".replace("\n", " \n\n\t ").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "decimal commas": lambda text: text.replace(".", ",").encode(),
    "exponents": lambda text: text.replace("2.375", "+2.375E+000").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "Ctrl-Z": lambda text: f"{text}\x1a".encode(),
    "zeros at the end": lambda text: text.encode() + bytes(100),
}


def assert_reads_alike(path, change):
    path.write_bytes(change(write_part(path, POINTS).read_bytes()))
    data = read_assembly(path.parent).data
    assert_array_equal(corners_of(data), POINTS[CUBE_TRIANGLES])
    assert data.GetNumberOfPoints() == 8


@pytest.mark.parametrize("name", ["ascii.stl", "ascii.ply", "text.obj"])
@pytest.mark.parametrize("how", RESAVINGS)
def test_a_text_part_as_editors_save_it(tmp_path, name, how):
    assert_reads_alike(tmp_path / name, lambda content: RESAVINGS[how](content.decode()))


@pytest.mark.parametrize(
    ("name", "pattern", "new"),
    [
        ("ascii.stl", rb"cube", "减速箱外壳上盖".encode()),
        ("ascii.stl", rb"cube", "Корпус редуктора".encode("cp1251")),
        ("ascii.stl", rb"cube", b"the vertex of a long name" * 100),
        ("ascii.stl", rb"cube", b"padded".ljust(80, b"\0")),
        ("ascii.stl", rb" cube", b""),
        ("ascii.stl", rb"[a-z]+", lambda word: word[0].upper()),
        ("ascii.stl", rb"normal 0 0 0", b"normal -1.#IND nan 1.#QNAN"),
        ("ascii.stl", rb"\n(?=[ov]|endl)", b" "),
        ("ascii.stl", rb"endfacet\nfacet", b"endfacet\nendsolid\nsolid vertex\nfacet"),
        ("binary.stl", rb"^solid cube\0+", b"solid facet outer loop".ljust(80)),
        ("binary.stl", rb"^sol", b"\xff\xfe\0"),
        ("binary.stl", rb"(?s)(?<=^.{80})\x0c", b"\0"),
        ("binary.stl", rb"\Z", b"endsolid\n"),
        ("binary.stl", rb"\Z", bytes(300)),
        ("binary.stl", rb"\Z", b"endsolid a part with a long name".ljust(80, b"-")),
        ("binary.stl", rb"\Z", b" " * 60 + b"\x1a" * 60),
        ("ascii.stl", rb"(?<=\d) -", b"-"),
        ("ascii.stl", rb"solid( cube)?", b"solidPart"),
        ("text.obj", rb"\n", b"#was 4\n"),
        ("text.obj", rb"(?m) (\d)(?= |$)", rb" +\1.0"),
        ("text.obj", rb"(?m)^v .*", rb"\g<0> 1 0.5 0"),
        ("text.obj", rb"(?m) (\d)(?= |$)", rb" \1/\1"),
        ("text.obj", rb"(?m) (\d)(?= |$)", rb" \1//77"),
        ("text.obj", rb"(?m) (\d)(?= |$)", lambda found: b" %d" % (int(found[1]) - 9)),
        ("text.obj", rb"(?m)^f (\d) (\d) ", rb"f \1 \\\n\2/1\\\n"),
        ("text.obj", rb"\n", b" #comment\n"),
        ("text.obj", rb"\n", rb"\n# C:\\parts\\\n"),
        ("text.obj", rb"\nf", b'\nvn nan 0 0\nvt 0\no "a\nusemtl\ns off\nl 1 2\nf'),
    ],
)
def test_a_part_as_other_programs_write_it(tmp_path, name, pattern, new):
    def change(content):
        changed = re.sub(pattern, new, content)
        assert changed != content
        return changed

    assert_reads_alike(tmp_path / name, change)


PLY_TYPES = {
    "char": "i1",
    "uint8": "u1",
    "short": "i2",
    "ushort": "u2",
    "int32": "i4",
    "uint": "u4",
    "int64": "i8",
    "uint64": "u8",
}


@pytest.mark.parametrize("order", ["little", "big"])
@pytest.mark.parametrize("kind", PLY_TYPES)
def test_a_ply_part_of_any_type_with_other_properties_and_elements(tmp_path, random, order, kind):
    own = np.dtype(PLY_TYPES[kind]).newbyteorder(order)
    points = random.integers(max(np.iinfo(own).min, -9999), min(np.iinfo(own).max, 9999), (100, 3))
    face = random.integers(0, 100, 300)
    header = f"""ply
        format binary_{order}_endian 1.0
        element camera 1
        property list uchar double pose
        element face 1
        property uchar red
        property list ushort {kind} vertex_indices
        element vertex 100
        property {kind} z
        property {kind} quality
        property {kind} x
        property {kind} y
        end_header\n"""
    camera = b"\2" + bytes(16)
    faces = b"\7" + len(face).to_bytes(2, order) + face.astype(own).tobytes()
    vertices = points[:, [2, 0, 0, 1]].astype(own).tobytes()
    (tmp_path / "a.ply").write_bytes(header.encode() + camera + faces + vertices)
    assert_array_equal(corners_of(read_assembly(tmp_path).data), [points[face]])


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


@pytest.mark.parametrize("name", ["ascii.ply", "little.ply", "big.ply", "text.obj"])
def test_double_coordinates_stay_double_beside_float_ones(tmp_path, name):
    write_part(tmp_path / "0.stl")
    assert read_assembly(tmp_path).data.GetPoints().GetData().IsA("vtkFloatArray")
    write_part(tmp_path / name, CUBE_POINTS + FAR, "double")
    assert_array_equal(points_of(read_assembly(tmp_path).data)[8:], CUBE_POINTS + FAR)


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
        ("ascii.ply", b"\n3 0 2 3", b"\n3 0 2", '"face" 1 of 12'),
        ("ascii.ply", b"3 0 2 3", b"3 0 2 -3", "vertex that is not there"),
        ("ascii.ply", b"float z", b"float w", '"vertex" elements are not'),
        ("ascii.ply", b"ascii", b"text", 'line 2 has the unknown format "text"'),
        ("ascii.ply", b"element vertex 8\n", b"", "line 3 has a property of no element"),
        ("ascii.ply", b"vertex 8", b"vertex -8", "line 3 has a count that is not"),
        ("ascii.ply", b"vertex_indices", b"corners", "not vertices or polygons"),
        ("little.ply", b"vertex 8", b"vertex 2000000000", "cut short"),
        ("text.obj", b"f 1 3 4", b"f 1 3 9", "vertex that is not there"),
        ("text.obj", b"f 1 3 4", b"f 1 3 -9", "vertex that is not there"),
        ("text.obj", b"f 1 3 4", b"f 0 2 3", 'line 9 has "0" in place of a vertex'),
        ("text.obj", b"f 1 3 4", b"f 1 3", "line 9 has a face with fewer than three"),
        ("text.obj", b"f 1 3 4", b"surf 0 1 0 1 1 2 3 4", "line 9 has a free-form surface"),
        ("text.obj", b"\nv ", b"\nv O.5 ", 'line 2 has "O.5" in place of a number'),
        ("text.obj", b"\nv ", b"\nv -1.#IND ", '"-1.#IND" in place of a number'),
        ("text.obj", b"f 1 3 4", b"f 1 3" + bytes(4096) + b"4", "line 9 has a run of zeros"),
        ("ascii.stl", b"vertex", b"vertex 1.5-100", '"1.5-100" in place of a number'),
        ("ascii.ply", b"end_h", b"element tristrips 1\nproperty int a\nend_h", '"tristrips"'),
        ("binary.stl", struct.pack("<I", 12), bytes(24), "more than the 0 triangles"),
        ("text.obj", b"\nv ", b"\nv 1 2\nv ", "line 2 has too few numbers"),
        ("text.obj", b"v ", b"\xff\xfe\x00\xdcv ", "not text in a known encoding"),
        ("ascii.stl", b"vertex", b"vertx", "line 7 has the end of a facet whose vertices are not"),
        ("ascii.stl", b"endloop\nendfacet\nendsolid", b"endsolid", '"endsolid" within a facet'),
        ("ascii.stl", b"solid", b"<html>", "does not start as an STL"),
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
        (b"element face", b"element nothing 2000000000\nelement face"),
        (b"end_header", b"element edge 5\nproperty int vertex1\nend_header"),
        (b"end_header", b"element edge 0\nproperty int vertex1\nend_header"),
    ],
)
def test_ply_headers_as_other_programs_write_them(tmp_path, name, old, new):
    header, mark, body = write_part(tmp_path / name).read_bytes().partition(b"end_header\n")
    (tmp_path / name).write_bytes((header + mark).replace(old, new) + body)
    assert_array_equal(corners_of(read_assembly(tmp_path).data), CUBE_POINTS[CUBE_TRIANGLES])


@pytest.mark.parametrize("name", FORMATS)
def test_a_vertex_that_is_not_finite_is_read(tmp_path, name):
    points = np.vstack([CUBE_POINTS[:6], [np.inf, 0, 0], [0, np.nan, 0]])
    write_part(tmp_path / name, points)
    assert_array_equal(corners_of(read_assembly(tmp_path).data), points[CUBE_TRIANGLES])


def test_a_text_stl_asks_for_the_memory_to_weld_it(tmp_path, monkeypatch):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    facet = "facet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
    (tmp_path / "a.stl").write_text(f"solid\n{facet * 50_000}endsolid\n")
    assert "Its triangles are too many" in error_reading(tmp_path)
