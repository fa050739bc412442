import numpy as np
import pytest
from assemblies import boxes, with_names
from harness import output_of, source
from numpy.testing import assert_allclose, assert_array_equal
from paraview import simple
from shapes import CUBE_POINTS, CUBE_QUADS, box, cloud, image, mesh, multiblock, points_of

CLEAR, TOUCHING, PENETRATING, CONTAINED = range(4)


def pairs_of(output, *columns):
    rows = (np.atleast_1d(output.field(f"Pair{name}")).tolist() for name in columns)
    return list(zip(*rows, strict=True))


def rotated(data):
    turn = simple.Transform(Input=source(data))
    turn.Transform.Rotate, turn.Transform.Translate = [17, 29, 43], [100, -20, 5]
    return turn


def test_nested_boxes_are_contained_whichever_is_the_input(octant):
    inner = octant.run("Clash", box(4, 6), box(0, 10))
    assert inner.data.GetCellData().GetScalars().GetName() == "Clash"
    assert_array_equal(inner["Clash"], CONTAINED)
    assert_array_equal(inner["Clearance"], 4)
    outer = octant.run("Clash", box(0, 10), box(4, 6))
    for output, contained in ((inner, "Input"), (outer, "Surface")):
        assert output.field("ClashState") == "Contained"
        assert output.field("MinimumClearance") == 4
        assert output.field("PairContained") == contained


def test_a_cell_has_the_worst_and_least_of_its_triangles(octant):
    quads = mesh(CUBE_POINTS, CUBE_QUADS)
    output = octant.run("Clash", quads, box([0.8, 0.1, 0.9], [0.9, 0.2, 2]))
    assert_array_equal(output["Clash"], [CLEAR, PENETRATING, CLEAR, CLEAR, CLEAR, CLEAR])
    assert_allclose(output["Clearance"], [0.9, 0, 0.1, 0.8, 0.8, 0.1], atol=1e-15)


def test_mating_faces_touch_after_a_rotation_and_as_float_stl(octant, tmp_path):
    parts = [rotated(box()), rotated(box([1, 0.2, -0.3], [2, 0.7, 0.6]))]
    assert octant.run("Clash", *parts).field("ClashState") == "Touching"
    paths = [str(tmp_path / f"{index}.stl") for index in range(2)]
    for path, part in zip(paths, parts, strict=True):
        simple.SaveData(path, part, FileType="Binary")
    proxy = octant.make("Clash", *map(simple.OpenDataFile, paths))
    output = octant.apply(proxy)
    assert output.field("ClashState") == "Touching"
    assert 1e-5 < output.field("Tolerance") < 1e-4
    assert output_of(proxy, 1).data.GetNumberOfCells() == 0


@pytest.mark.parametrize(
    ("gap", "state"),
    [(0.02, "Clear"), (0.005, "Touching"), (-0.005, "Touching"), (-0.02, "Penetrating")],
)
def test_the_tolerance_applies_to_gaps_and_overlaps(octant, gap, state):
    output = octant.run("Clash", box(), box([1 + gap, 0.2, 0.2], [2, 0.8, 0.8]), Tolerance=0.01)
    assert output.field("ClashState") == state
    assert output.field("MinimumClearance") == pytest.approx(max(gap, 0), abs=1e-15)


def test_the_lines_lie_on_the_cells_that_they_name(octant):
    quads = mesh(CUBE_POINTS, CUBE_QUADS)
    proxy = octant.make("Clash", quads, multiblock(box(5, 6), box(0.5, 2)))
    output = octant.apply(proxy)
    assert pairs_of(output, "SurfaceBody", "ClashState") == [(1, "Penetrating")]
    lines = output_of(proxy, 1)
    ends = [points_of(lines.data.GetCell(line).GetPoints()) for line in range(len(lines["Pair"]))]
    assert sum(np.linalg.norm(b - a) for a, b in ends) == pytest.approx(3)
    assert lines.data.GetNumberOfPoints() == len(ends)
    assert_array_equal(lines["SurfaceBlock"], 1)
    assert_array_equal(lines["SurfaceBody"], 1)
    for name, data in (("InputCell", quads), ("SurfaceCell", box(0.5, 2))):
        for points, cell in zip(ends, lines[name], strict=True):
            low, high = np.reshape(data.GetCell(int(cell)).GetBounds(), (3, 2)).T
            assert np.all((points >= low) & (points <= high))


def test_a_slice_through_a_ring_of_edges_gives_each_line_once(octant):
    ball = simple.Sphere(ThetaResolution=16, PhiResolution=9)
    proxy = octant.make("Clash", ball, box([-1, -1, -1], [1, 1, 0]))
    assert octant.apply(proxy).field("ClashState") == "Penetrating"
    lines = output_of(proxy, 1).data
    length = sum(
        lines.GetCell(line).GetLength2() ** 0.5 for line in range(lines.GetNumberOfCells())
    )
    assert length == pytest.approx(16 * np.sin(np.pi / 16), rel=1e-6)


SPANS = [(0, 1), ([1, 0, 0], [2, 1, 1]), ([1.5, 0.5, 0.5], 3), (0.25, 0.5), (7, 8)]


def test_one_assembly_as_both_inputs_checks_its_parts_against_each_other(octant):
    parts = with_names(boxes(*SPANS, Body=[0, 1, 2, 3, 9]), BodyNames="abcd")
    output = octant.run("Clash", parts, parts)
    assert output.field("ClashState") == "Penetrating"
    assert pairs_of(output, "InputName", "SurfaceName", "ClashState", "MinimumClearance") == [
        ("a", "b", "Touching", 0),
        ("a", "d", "Contained", 0.25),
        ("b", "c", "Penetrating", 0),
        ("c", "9", "Clear", pytest.approx(48**0.5)),
    ]
    worst = output["Clash"].reshape(5, -1).max(axis=1)
    assert_array_equal(worst, [TOUCHING, PENETRATING, PENETRATING, CONTAINED, CLEAR])


def test_an_unlabelled_assembly_is_divided_by_shells(octant):
    parts = boxes((0, 1), (0.5, 2))
    assert octant.run("Clash", parts, parts, "Shells").field("ClashState") == "Contained"
    for name in ("BodiesFrom", "InputBodiesFrom"):
        output = octant.run("Clash", parts, parts, **{name: "Shells"})
        assert pairs_of(output, "InputBody", "SurfaceBody", "ClashState") == [(0, 1, "Penetrating")]


def test_parts_that_share_a_face_in_one_stl_touch(octant, tmp_path):
    path = str(tmp_path / "parts.stl")
    simple.SaveData(path, rotated(boxes(*SPANS[:2])), FileType="Binary")
    parts = simple.OpenDataFile(path)
    assert octant.run("Clash", parts, parts, "same single body").field("ClashState") == "Contained"
    output = octant.run("Clash", parts, parts, BodiesFrom="Shells")
    assert pairs_of(output, "InputBody", "SurfaceBody", "ClashState") == [(0, 1, "Touching")]


def test_a_distant_part_does_not_widen_the_tolerance(octant, tmp_path):
    path = str(tmp_path / "parts.stl")
    spans = (0, 1), ([0.999, 0.2, 0.2], [2, 0.8, 0.8]), (1e4, 1e4 + 1), (1e4 + 1, 1e4 + 2)
    simple.SaveData(path, source(boxes(*spans)), FileType="Binary")
    parts = simple.OpenDataFile(path)
    output = octant.run("Clash", parts, parts, BodiesFrom="Shells")
    assert pairs_of(output, "ClashState", "Tolerance") == [
        ("Penetrating", pytest.approx(3 * 2**-22)),
        ("Touching", pytest.approx(20003 * 2**-22)),
    ]
    assert output.field("Tolerance") == max(output.field("PairTolerance"))


def test_two_copies_of_one_body_coincide(octant):
    output = octant.run("Clash", box(), box(), "same single body")
    assert pairs_of(output, "ClashState", "Contained") == [("Contained", "Both")]


def test_each_input_has_bodies_of_its_own(octant):
    first = boxes((0, 1), (4, 5), Part=[7, 8])
    second = multiblock(box(4.5, 6), box(1, 2))
    output = octant.run("Clash", first, second, InputBodyArray=["CELLS", "Part"])
    assert pairs_of(output, "InputBody", "SurfaceBody", "ClashState") == [
        (7, 1, "Touching"),
        (8, 0, "Penetrating"),
    ]


def test_a_volume_is_checked_by_its_skin(octant):
    output = octant.run("Clash", image(4), box(4, 5))
    assert output.field("MinimumClearance") == pytest.approx(3**0.5)
    assert_array_equal(np.flatnonzero(output["Clash"]), [13])
    assert output["Clash"][13] == -1
    assert np.isnan(output["Clearance"][13])


def test_bad_input_is_one_error(octant):
    assert "Tolerance" in octant.error(octant.make("Clash", box(), box(), Tolerance=-1))
    assert "Surface is empty" in octant.error(octant.make("Clash", box(), cloud([])))
    assert "Input is empty" in octant.error(octant.make("Clash", cloud([[0, 0, 0]]), box()))


def test_a_pair_is_told_in_one_text(octant):
    parts = with_names(boxes((0, 1), (0.5, 2), Body=[0, 1]), BodyNames=["Base", "Pin"])
    assert octant.run("Clash", parts, parts).field("ClashPairs") == "Base and Pin: Penetrating"
