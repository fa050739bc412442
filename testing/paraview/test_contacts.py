"""Contacts: where the radii come from, the summaries, and the network."""

import re

import numpy as np
import pytest
from harness import Octant, Output, output_of, update
from numpy.testing import assert_array_equal
from oracles import assert_close, pair_distances
from paraview import simple
from particles import dump_step, open_particles
from shapes import (
    DUPLICATE,
    GHOSTS,
    HIDDEN_POINT,
    cloud,
    image,
    lattice,
    lines_of,
    multiblock,
    on_x_axis,
    points_of,
    with_box,
    with_point_array,
)
from vtkmodules.vtkCommonCore import vtkStringArray

GUESSED = "No radii are given"


def spheres(points, radii, name="Radius"):
    return with_point_array(cloud(points), name, radii)


def three_in_a_row(*names):
    """With any of the arrays, the first two touch."""
    data = on_x_axis(0, 1, 3)
    for name in names:
        with_point_array(data, name, np.full(3, 0.6))
    return data


def ids_of(network):
    return np.c_[network["FirstId"], network["SecondId"]]


@pytest.mark.parametrize("period", [(0, 0, 0), (1, 0, 1)])
def test_everything_matches_brute_force(octant, random, period):
    points, radii = random.random((500, 3)), random.uniform(0.01, 0.1, 500)
    proxy = octant.make(
        "Contacts", spheres(points, radii), Gap=0.03, Periodic=period, PeriodicBox=[0, 1] * 3
    )
    output, network = octant.apply(proxy), output_of(proxy, 1)
    overlaps = radii + radii[:, None] - pair_distances(points, period)
    assert_array_equal(output["Coordination"], (overlaps >= 0).sum(axis=1))
    assert_array_equal(output["CandidateCount"], (overlaps >= -0.03).sum(axis=1))
    assert_close(output["MaxOverlap"], overlaps.max(axis=1).clip(0))
    assert output.data.GetPointData().GetScalars().GetName() == "Coordination"

    pairs = np.argwhere(np.triu(overlaps >= 0))
    plain = points[pairs[:, 1]] - points[pairs[:, 0]]
    steps = plain - np.round(plain) * period
    normals = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    assert output.field("ContactCount") == len(pairs)
    assert_close(output.field("MeanCoordination"), 2 * len(pairs) / 500)
    assert_close(output.field("FabricTensor"), (normals.T @ normals).ravel() / len(pairs))
    assert_array_equal(ids_of(network), pairs)
    assert_close(network["Overlap"], overlaps[tuple(pairs.T)])
    assert_close(network["Normal"], normals)
    assert_array_equal(network["Wrapped"], (steps != plain).any(axis=1))
    assert network.data.GetCellData().GetScalars().GetName() == "Overlap"
    assert network.data.GetPointData().GetScalars() is None

    # No line runs across the box, and each end has the values of its sphere.
    lines, ends = lines_of(network.data), points_of(network.data)
    assert_array_equal(ends[:500], points)
    assert len(ends) == 500 + network["Wrapped"].sum()
    assert_close(ends[lines[:, 1]] - ends[lines[:, 0]], steps)
    assert_array_equal(network["Radius"][lines], radii[pairs])
    assert output.data.GetPointData().GetArray("Radius").GetNumberOfTuples() == 500


def test_the_pairs_are_those_of_scipy(random):
    from scipy.spatial import cKDTree

    points, octant = random.random((30_000, 3)), Octant("CPU")
    proxy = octant.make("Contacts", with_box(cloud(points), [0, 1] * 3, [1] * 3), Radius=0.017)
    octant.apply(proxy)
    pairs = cKDTree(points, boxsize=1).query_pairs(0.034, output_type="ndarray")
    assert_array_equal(ids_of(output_of(proxy, 1)), np.unique(pairs, axis=0))


@pytest.mark.parametrize(
    ("data", "radius"),
    [
        (cloud(lattice(10, 0.1)), 0.05),
        (cloud(lattice(10, 0.1), np.float32), 0.05),
        (with_point_array(image(10, 0.1), "radius", np.full(1000, 0.05, np.float32)), 0),
        (with_point_array(image(10, 1.4), "radius", np.full(1000, 0.7, np.float32)), 0),
        (cloud(lattice(10, 0.1)), 0),
    ],
)
def test_a_lattice_typed_as_touching_is_touching(octant, data, radius):
    proxy = octant.make("Contacts", data, Radius=radius)
    has_radii = radius or data.GetPointData().HasArray("radius")
    output = octant.apply(proxy, None if has_radii else GUESSED)
    assert output.field("ContactCount") == 2700
    assert_close(output.field("FabricTensor"), np.eye(3).ravel() / 3)
    assert output_of(proxy, 1).data.GetNumberOfLines() == 2700
    assert output_of(proxy, 1)["Overlap"].min() >= 0


@pytest.mark.parametrize(
    ("properties", "count"), [({}, 192), ({"UseDataBox": 0}, 144), ({"Periodic": [1, 0, 0]}, 160)]
)
def test_data_may_carry_its_box(octant, properties, count):
    data = with_box(spheres(lattice(4) + 0.5, np.full(64, 0.51)), [0, 4] * 3, [1, 1, 1])
    proxy = octant.make("Contacts", data, **properties)
    assert octant.apply(proxy).field("ContactCount") == count
    assert_close(output_of(proxy, 1)["Overlap"], np.full(count, 0.02))


def test_an_image_has_all_the_arrays_of_its_sphere(octant):
    data, names = with_box(on_x_axis(0.5, 9.5), [0, 10] * 3, [1, 0, 0]), vtkStringArray()
    names.SetName("Name")
    for name in ("left", "right"):
        names.InsertNextValue(name)
    data.GetPointData().AddArray(names)
    with_point_array(data, "Velocity", np.float32([[1, 2, 3], [4, 5, 6]]))
    proxy = octant.make("Contacts", data, Radius=0.5)
    octant.apply(proxy)
    network = output_of(proxy, 1)
    assert_array_equal(points_of(network.data)[:, 0], [0.5, 9.5, -0.5])
    assert_array_equal(network["Velocity"][2], [4, 5, 6])
    assert network.data.GetPointData().GetAbstractArray("Name").GetValue(2) == "right"


@pytest.mark.parametrize("name", ["Radius", "radius", "RADIUS"])
def test_an_array_named_radius_serves_in_any_case(octant, name):
    proxy = octant.make("Contacts", three_in_a_row("Mass", name))
    output = octant.apply(proxy)
    assert output.field("RadiusArray") == name
    assert_close(output["MaxOverlap"], [0.2, 0.2, 0])

    without_proxy = proxy.GetClientSideObject().NewInstance()
    without_proxy.SetInputDataObject(three_in_a_row("Mass", name))
    without_proxy.Update()
    assert Output(without_proxy.GetOutputDataObject(0)).field("RadiusArray") == name


def test_the_default_radius_is_reported_and_ignores_other_arrays(octant, random):
    points = random.random((800, 3))
    data = spheres(points, np.full(800, 9.0), "Radius of gyration")
    data.GetPointData().SetActiveScalars("Radius of gyration")
    output = octant.run("Contacts", data, warning=GUESSED)
    counts = (pair_distances(points) <= 2.000000001 * output.field("Radius")).sum(axis=1)
    assert_array_equal(output["Coordination"], counts)
    assert 4 <= output.field("MeanCoordination") <= 8


def test_another_array_or_none_may_be_chosen(octant):
    data = with_point_array(three_in_a_row("Radius"), "r", np.int32([0, 1, 1]))
    assert octant.run("Contacts", data, RadiusArray=["POINTS", "r"]).field("ContactCount") == 2
    output = octant.run("Contacts", data, warning=GUESSED, RadiusArray=["POINTS", "None"])
    assert output.field("Radius") > 0


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("Mass", "Set Radius or"),
        ("Radii", "'Radii' holds the radii"),
        ("Diam", "'Diam' holds diam"),
    ],
)
def test_a_guessed_radius_is_named_with_the_remedy(octant, name, advice):
    proxy = octant.make("Contacts", three_in_a_row(name))
    (warning,) = update(proxy).warnings
    assert f"radius {output_of(proxy).field('Radius'):g}," in warning
    assert advice in warning


def test_the_radius_of_an_earlier_filter_is_dropped(octant):
    output = octant.run("Contacts", octant.make("Clusters", three_in_a_row("Radius")))
    assert not output.data.GetFieldData().HasArray("Radius")


@pytest.mark.parametrize("name", ["Contacts", "Clusters"])
def test_an_empty_first_step_has_the_arrays_of_the_others(octant, tmp_path, name):
    steps = [[], [[1, 1, 1, 0.6], [2, 1, 1, 0.6]]]
    text = "".join(dump_step(time, "x y z radius", rows) for time, rows in enumerate(steps))
    proxy = octant.make(name, open_particles(tmp_path / "pour.dump", text))
    names = []
    for time in (0, 1):
        octant.apply(proxy, time=time)
        outputs = [output_of(proxy, port).data for port in range(proxy.GetNumberOfOutputPorts())]
        groups = [data.GetAttributesAsFieldData(kind) for data in outputs for kind in range(3)]
        names.append([{g.GetArrayName(i) for i in range(g.GetNumberOfArrays())} for g in groups])
    assert names[0] == names[1]

    plot = simple.PlotGlobalVariablesOverTime(Input=proxy)
    update(plot)
    history = output_of(plot).data.GetRowData().GetArray(f"{name[:-1]}Count")
    assert [history.GetValue(step) for step in (0, 1)] == [0, 1]


@pytest.mark.parametrize(("array", "warning"), [("Radius", None), ("r", "'r' is not used")])
def test_a_radius_that_is_set_comes_before_any_array(octant, array, warning):
    first = octant.make("Contacts", three_in_a_row("Radius", "r"))
    output = octant.run("Contacts", first, None, warning, Radius=1, RadiusArray=["POINTS", array])
    assert_array_equal(output["Coordination"], [1, 2, 1])
    assert output.field("Radius") == 1
    assert not output.data.GetFieldData().HasArray("RadiusArray")


def test_invalid_radii_are_skipped_and_counted(octant):
    data = with_point_array(on_x_axis(0, 1, 1, 1, 2), "radius", [1, -1, np.nan, np.inf, 1.5])
    output = octant.run("Contacts", data, warning="3 points of the Input with a negative")
    assert_array_equal(output["Coordination"], [1, -1, -1, -1, 1])
    assert_array_equal(output["CandidateCount"], [1, -1, -1, -1, 1])
    assert_close(output["MaxOverlap"], [0.5, np.nan, np.nan, np.nan, 0.5])
    assert output.field("MeanCoordination") == 1


def test_a_non_finite_point_gets_no_answer(octant):
    output = octant.run("Contacts", on_x_axis(0, 1, np.nan, 3), warning="1 point", Radius=0.5)
    assert_array_equal(output["Coordination"], [1, 1, -1, 0])
    output = octant.run("Contacts", on_x_axis(np.nan), warning="1 point")
    assert output.field("ContactCount") == 0
    assert np.isnan(output.field("MeanCoordination"))


def test_spheres_with_one_centre_have_no_normal(octant):
    proxy = octant.make("Contacts", on_x_axis(0, 0, 1), Radius=1)
    assert_close(octant.apply(proxy).field("FabricTensor"), np.diag([1, 0, 0]).ravel())
    assert_close(output_of(proxy, 1)["Normal"][:, 0], [np.nan, 1, 1])
    assert_close(output_of(proxy, 1)["Overlap"], [2, 1, 1])


def test_blocks_are_one_set_with_ids_of_their_own(octant, random):
    points, radii = random.random((300, 3)), random.uniform(0.03, 0.1, 300)
    first, second = (spheres(points[half], radii[half], "radius") for half in np.s_[:100, 100:])
    data = with_box(multiblock(first, None, multiblock(cloud([]), second)), [0, 1] * 3, [1] * 3)
    proxy = octant.make("Contacts", data)
    octant.apply(proxy)
    network = output_of(proxy, 1)
    overlaps = radii + radii[:, None] - pair_distances(points, (1, 1, 1))
    pairs = np.argwhere(np.triu(overlaps >= 0))
    blocks, ids = np.repeat([0, 3], [100, 200]), np.r_[:100, :200]
    assert_array_equal(ids_of(network), ids[pairs])
    assert_array_equal(np.c_[network["FirstBlock"], network["SecondBlock"]], blocks[pairs])
    assert_array_equal(network["PointId"][lines_of(network.data)], ids[pairs])
    assert_array_equal(network["radius"][lines_of(network.data)], radii[pairs])
    assert_close(network["Overlap"], overlaps[tuple(pairs.T)])


def test_ghosts_touch_nobody_and_copy_their_owner(octant):
    left = with_point_array(on_x_axis(0, 1, 2, 0.5), GHOSTS, np.uint8([0, 0, 1, HIDDEN_POINT]))
    right = with_point_array(on_x_axis(1, 2), GHOSTS, np.uint8([DUPLICATE, 0]))
    output = octant.run("Contacts", multiblock(left, right), Radius=0.5)
    assert [list(leaf["Coordination"]) for leaf in output.leaves()] == [[1, 2, 1, -1], [2, 1]]
    assert output.field("ContactCount") == 2


def test_a_network_beyond_memory_is_refused_and_can_be_turned_off(octant):
    proxy = octant.make("Contacts", cloud(np.ones((300_000, 3))), Radius=1)
    assert re.search(r"need [\d.]+ GiB.*44999850000 contacts.*WriteNetwork", octant.error(proxy))
    proxy.WriteNetwork = 0
    assert octant.apply(proxy).field("ContactCount") == 44_999_850_000
    assert output_of(proxy, 1).data.GetNumberOfCells() == 0


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Radius": -1}, "Radius"),
        ({"Gap": np.nan}, "Gap"),
        ({"RadiusArray": ["POINTS", "r"]}, "RadiusArray is 'r'"),
        ({"Periodic": [0, 1, 0]}, "axis y"),
        ({"Periodic": [1] * 3, "PeriodicBox": [0, 2.3] * 3}, "box"),
        ({"Periodic": [1] * 3, "PeriodicBox": [0, 4] * 3, "Gap": 0.9}, "box"),
    ],
)
def test_impossible_parameters_are_one_error(octant, properties, cause):
    assert cause in octant.error(octant.make("Contacts", three_in_a_row("Radius"), **properties))


def test_radii_on_only_some_blocks_are_an_error(octant):
    data = multiblock(three_in_a_row(), three_in_a_row("radius"))
    assert "RadiusArray is 'radius'" in octant.error(octant.make("Contacts", data))
