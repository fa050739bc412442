"""Bodies, materials and their names, as Classify Points reports them."""

import numpy as np
import pytest
from assemblies import boxes, square, with_names
from harness import output_of, source
from numpy.testing import assert_array_equal
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    box,
    cloud,
    collection,
    image,
    mesh,
    multiblock,
    with_cell_array,
)
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkCompositeDataSet

APART = [(0, 1), (2, 3)]
TOUCHING = [(0, 1), ((1, 0, 0), (3, 1, 1))]
# In the first box, in the second of either pair, and in neither.
PROBES = cloud([[0.5, 0.5, 0.5], [2.5, 2.5, 2.5], [2.5, 0.5, 0.5], [9, 9, 9]])


def classify(octant, surface, **properties):
    return octant.run("ClassifyPoints", PROBES, surface, **properties)


def named(composite, *names):
    for index, name in enumerate(names):
        composite.GetMetaData(index).Set(vtkCompositeDataSet.NAME(), name)
    return composite


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.int64, np.float32, float])
def test_ids_are_the_users_own(octant, dtype):
    labels = {"Body": np.array([200, 7], dtype), "Material": np.array([3, 90], dtype)}
    output = classify(octant, boxes(*APART, **labels))
    assert_array_equal(output["Body"], [200, 7, -1, -1])
    assert_array_equal(output["Material"], [3, 90, -1, -1])
    assert (output.field("BodyIds"), output.field("MaterialIds")) == ([7, 200], [3, 90])


def test_materials_default_to_the_bodies_and_their_names(octant):
    surface = with_names(boxes(*APART, Body=[2**31 - 1, 1]), BodyNames=["unused", "nut"])
    output = classify(octant, surface)
    assert_array_equal(output["Material"], [2**31 - 1, 1, -1, -1])
    assert output.field("BodyNames") == output.field("MaterialNames") == ["nut", ""]


def test_names_go_with_their_own_array(octant):
    surface = boxes(*APART, Body=[0, 1], Material=[1, 0], Other=[0, 1])
    with_names(surface, BodyNames=["bolt", "Gehäuse, <links>"], MaterialNames=["lead", "steel"])
    output = classify(octant, surface)
    assert output.field("BodyNames") == ["bolt", "Gehäuse, <links>"]
    assert output.field("MaterialNames") == ["lead", "steel"]
    by_material = classify(octant, surface, BodyArray=["CELLS", "Material"])
    assert by_material.field("BodyNames") == ["lead", "steel"]
    assert classify(octant, surface, BodyArray=["CELLS", "Other"]).field("BodyNames") == ["", ""]


def test_names_survive_a_filter_on_the_mesh_itself(octant):
    surface = with_names(boxes(*APART, Body=[2, 1]), BodyNames=["unused", "nut", "bolt"])
    annotated = octant.make("ClassifyPoints", surface, surface)
    assert classify(octant, annotated).field("BodyNames") == ["nut", "bolt"]


def assembly(spans, bodies, materials, of_bodies):
    data = boxes(*spans, Body=range(len(spans)), Material=of_bodies)
    return with_names(data, BodyNames=bodies, MaterialNames=materials)


@pytest.mark.parametrize("name", ["ClassifyPoints", "RayCast", "PathLength"])
@pytest.mark.parametrize("grouped", [False, True])
def test_a_mesh_keeps_its_names_when_measured_against_another(octant, name, grouped):
    parts = assembly(APART, ["nut", "bolt"], ["lead", "steel"], [1, 0])
    other = assembly([(5, 6)], ["ball"], ["foam"], [0])
    once = octant.make(name, multiblock(parts) if grouped else parts, other)
    twice = octant.make(name, once, other)
    assert octant.apply(twice).field("MaterialNames") == "foam"
    output = classify(octant, twice)
    assert output.field("BodyNames") == ["nut", "bolt"]
    assert output.field("MaterialNames") == ["lead", "steel"]


def test_a_mesh_without_names_does_not_take_those_of_another(octant, tmp_path):
    other = assembly([(5, 6)], ["ball"], ["foam"], [0])
    path = str(tmp_path / "hits.vtk")
    simple.SaveData(path, octant.make("RayCast", boxes(*APART, Body=[0, 1]), other))
    saved = simple.OpenDataFile(path)
    output = classify(octant, saved)
    assert output_of(saved).field("BodyNames") == "ball"
    assert output.field("BodyNames") == output.field("MaterialNames") == ["", ""]


def test_grouped_assemblies_keep_their_bodies_and_materials_apart(octant):
    first = assembly([(0, 1), (2, 3)], ["case", "pad"], ["steel", "foam"], [0, 1])
    second = assembly([(4, 5), (6, 7)], ["case", "plug"], ["lead", "steel"], [1, 0])
    group = simple.GroupDatasets(Input=[source(first), source(second)])
    centers = cloud(np.repeat([0.5, 2.5, 4.5, 6.5], 3))
    inside = octant.run("ClassifyPoints", centers, group)
    hits = octant.run("RayCast", centers, group)
    assert inside.field("BodyNames") == ["case", "pad", "case", "plug"]
    assert inside.field("MaterialNames") == ["steel", "foam", "lead"]
    assert_array_equal([inside["Body"], hits["HitBody"]], [[0, 1, 2, 3]] * 2)
    assert_array_equal([inside["Material"], hits["HitMaterial"]], [[0, 1, 0, 2]] * 2)


def test_only_names_that_disagree_change_ids(octant):
    for name, ids in [("foam", [0, 0]), ("lead", [0, 8]), ("", [0, 0])]:
        first = assembly([(0, 1), (5, 6)], [], ["foam"], [0, 7])
        output = classify(octant, multiblock(first, assembly([(2, 3)], [], [name], [0])))
        assert_array_equal(output["Material"][:2], ids)


def test_ids_that_disagree_with_none_to_spare_are_refused(octant):
    first = assembly([(0, 1), (5, 6)], [], ["foam"], [0, 2**31 - 1])
    group = multiblock(first, assembly([(2, 3)], [], ["lead"], [0]))
    assert "0 is both foam and lead" in octant.error(octant.make("ClassifyPoints", PROBES, group))


@pytest.mark.parametrize("name", ["ClassifyPoints", "PathLength", "Radiograph", "WallThickness"])
def test_sheets_and_holes_share_one_warning(octant, name):
    lidless = mesh(CUBE_POINTS, CUBE_QUADS[1:])
    parts = named(multiblock(lidless, *(square(z=z) for z in range(2, 6))), "cup", "plate")
    capped = (
        "" if name == "ClassifyPoints" else "1 hole in the solids of the {0} to measure lengths. "
    )
    text = capped + "The {0} has 4 sheets, too open to have an inside: bodies plate, 2, 3 and more"
    if name in ("ClassifyPoints", "PathLength"):
        octant.run(name, PROBES, parts, text.format("Surface"))
    else:
        octant.run(name, parts, None, text.format("Input"))


def test_blocks_keep_their_numbers_and_names(octant):
    first, second = box(0, 1), box(2, 3)
    output = classify(octant, named(multiblock(None, first, second), "gone", "left", "right"))
    assert_array_equal(output["Body"], [1, 2, -1, -1])
    assert output.field("BodyNames") == ["left", "right"]
    # The same geometry, so the solids come from the cache.
    output = classify(octant, named(multiblock(first, None, second), "a", "b", "c"))
    assert (output.field("BodyIds"), output.field("BodyNames")) == ([0, 2], ["a", "c"])


def test_partitions_are_one_body_with_the_name_of_their_data_set(octant):
    halves = [mesh(CUBE_POINTS, CUBE_QUADS[:3]), mesh(CUBE_POINTS, CUBE_QUADS[3:])]
    output = classify(octant, named(collection(halves, [box(2, 3)]), "split", "whole"))
    assert_array_equal(output["Body"], [0, 2, -1, -1])
    assert output.field("BodyNames") == ["split", "whole"]


def test_patches_are_one_body_with_the_lowest_number(octant):
    patches = (mesh(CUBE_POINTS, [quad]) for quad in CUBE_QUADS)
    output = classify(octant, multiblock(box(2, 3), *patches))
    assert_array_equal(output["Body"], [1, 0, -1, -1])
    assert output.field("BodyIds") == [0, 1]


def test_shells_are_numbered_by_their_first_cell_and_keep_their_materials(octant):
    surface = boxes(*APART[::-1], Body=[9, 9], Material=[5, 4])
    output = classify(octant, surface, BodiesFrom="Shells")
    assert_array_equal(output["Body"], [1, 0, -1, -1])
    assert_array_equal(output["Material"], [4, 5, -1, -1])


@pytest.mark.parametrize("labels", [{}, {"Body": [6, 6]}])
@pytest.mark.parametrize("faces", [{}, {"faces": CUBE_QUADS}])
def test_one_body_may_have_several_materials(octant, labels, faces):
    output = classify(octant, boxes(*TOUCHING, Material=[8, 2], **labels, **faces))
    body = 6 if labels else 0
    assert_array_equal(output["Body"], [body, -1, body, -1])
    assert_array_equal(output["Material"], [8, -1, 2, -1])
    assert (output.field("BodyIds"), output.field("PointsPerBody")) == (body, 2)


def test_labels_of_a_volume_follow_its_skin(octant):
    volume = with_cell_array(image(3), "Material", np.full(8, 4))
    assert_array_equal(classify(octant, volume)["Material"], [4, -1, -1, -1])


def test_many_bodies_in_shuffled_cells(octant, random):
    ids, count = random.permutation(5000)[:600], 600
    lows = np.arange(count)[:, None] * [2.0, 0, 0]
    order = random.permutation(6 * count)
    quads = (CUBE_QUADS + 8 * np.arange(count)[:, None, None]).reshape(-1, 4)
    surface = mesh(lows[:, None] + CUBE_POINTS, quads[order])
    with_cell_array(surface, "Body", np.repeat(ids, 6)[order])
    with_cell_array(surface, "Material", np.repeat(ids % 7, 6)[order])
    output = octant.run("ClassifyPoints", cloud(lows + 0.5), surface)
    assert_array_equal(output["Body"], ids)
    assert_array_equal(output["Material"], ids % 7)


@pytest.mark.parametrize(
    ("labels", "bodies_from", "body"),
    [({}, "Automatic", "0"), ({"Body": [1]}, "Array", "lid"), ({}, "Shells", "0")],
)
def test_mixed_materials_on_a_closed_surface_fail_only_where_they_matter(
    octant, labels, bodies_from, body
):
    surface = with_cell_array(boxes((0, 1), **labels), "Material", np.repeat([0, 3], 6))
    with_names(surface, BodyNames=["", "lid"], MaterialNames=["lead"])
    error = octant.error(octant.make("ClassifyPoints", PROBES, surface, BodiesFrom=bodies_from))
    assert f"Body {body} of the Surface has the materials lead and 3" in error
    unused = classify(octant, surface, BodiesFrom=bodies_from, MaterialArray=["CELLS", "None"])
    assert unused["BodyCount"][0] == 1
    assert octant.distance(PROBES, surface, BodiesFrom=bodies_from)["Distance"][0] == -0.5


def test_a_sheet_may_have_mixed_materials(octant):
    output = classify(octant, with_cell_array(square(), "Material", [1, 2]), warning="1 sheet")
    assert_array_equal(output["Material"], -1)
    assert (output.field("SolidCount"), output.field("BodyIds")) == (0, 0)


@pytest.mark.parametrize("array", ["Body", "Material"])
@pytest.mark.parametrize(
    ("label", "text"), [(0.5, "0.5"), (-1, "-1"), (2**40, "1099511627776"), (np.nan, "NaN")]
)
def test_an_id_that_cannot_be_reported_is_refused(octant, array, label, text):
    error = octant.error(
        octant.make("ClassifyPoints", PROBES, boxes(*APART, **{array: [1, label]}))
    )
    assert f"{array}Array" in error
    assert f"holds {text}" in error


def test_materials_on_some_blocks_only_are_not_used(octant):
    surface = multiblock(boxes((0, 1), Material=[7]), box(2, 3))
    output = octant.run("ClassifyPoints", PROBES, surface, "one number in 'Material'")
    assert_array_equal(output["Material"], [0, 1, -1, -1])


def test_a_missing_material_array_is_named(octant):
    proxy = octant.make("ClassifyPoints", PROBES, box(), MaterialArray=["CELLS", "Typo"])
    assert "MaterialArray is 'Typo'" in octant.error(proxy)


@pytest.mark.parametrize("marked", ["array", "data set"])
def test_edited_labels_are_read_again_but_keep_the_tree(octant, marked):
    surface = boxes(*APART, Body=[0, 1], Material=[0, 1])
    classify(octant, surface)
    for name in ("Body", "Material"):
        array = surface.GetCellData().GetArray(name)
        vtk_to_numpy(array)[:] = np.repeat([5, 4], 12)
        (array if marked == "array" else surface).Modified()
        output = classify(octant, surface)
        assert_array_equal(output[name], [5, 4, -1, -1])
        assert output.field("OctantTreeReused") == 1
