import numpy as np
import pytest
from harness import Output, source
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, box_distance
from paraview import simple
from shapes import (
    GHOSTS,
    HIDDEN_POINT,
    box,
    cloud,
    image,
    multiblock,
    on_sphere,
    points_of,
    rectilinear,
    to_array,
    with_cell_array,
    with_point_array,
)

SIDES = np.array([1.0, 0.6, 0.3])
COS, SIN = np.cos(0.1), np.sin(0.1)
TURN = np.array([[COS, -SIN, 0], [SIN, COS, 0], [0, 0, 1]])
TURN = TURN @ TURN[[2, 0, 1]][:, [2, 0, 1]]
SHIFT = np.array([0.05, -0.03, 0.04])
MAP = np.array([5e5, 5e6, 100])


def make(octant, data, target, **properties):
    return octant.make("Align", data, Target=source(target), **properties)


def align(octant, data, target, warning=None, **properties):
    return octant.apply(make(octant, data, target, **properties), warning)


def scan(random, count=600):
    """Points on the faces of the box up to SIDES."""
    points = random.random((count, 3))
    points[np.arange(count), random.integers(0, 3, count)] = random.integers(0, 2, count)
    return points * SIDES


def away(points):
    return points @ TURN.T + SHIFT


def transformed(output, points):
    matrix = np.reshape(output.field("Transform"), (4, 4))
    assert_array_equal(matrix[3], [0, 0, 0, 1])
    return points @ matrix[:3, :3].T + matrix[:3, 3]


@pytest.mark.parametrize("scale", [1, 1e-9])
@pytest.mark.parametrize("as_points", [False, True])
def test_a_known_motion_is_undone(octant, random, as_points, scale):
    truth = scan(random) * scale
    start = away(truth / scale) * scale
    output = align(octant, cloud(start), cloud(truth[::-1]) if as_points else box(0, SIDES * scale))
    assert_close(points_of(output.data), truth, scale)
    assert_close(transformed(output, start), truth, scale)
    assert_close(output["Distance"], 0, scale)
    assert output.field("Converged") == 1


def test_the_distance_maps_the_deviation_and_the_rms_is_that_of_the_kept(octant, random):
    truth = scan(random, 2000) + random.normal(0, 1e-4, (2000, 3))
    dent = (truth[:, 2] > 0.299) & (np.abs(truth[:, :2] - [0.5, 0.3]).max(axis=1) < 0.15)
    truth[dent, 2] -= 0.02
    output = align(octant, cloud(away(truth)), box(0, SIDES))
    # Four deviations of a point's own noise, and one for the pose, which is a mean of hundreds.
    assert_allclose(output["Distance"][dent], -0.02, atol=(4 + 1) * 1e-4)
    assert_close(output["Distance"], box_distance(points_of(output.data), 0, SIDES))
    for name, points in (("RMSBefore", away(truth)), ("RMSAfter", points_of(output.data))):
        squares = np.sort(box_distance(points, 0, SIDES) ** 2)[:1800]
        assert_allclose(output.field(name), np.sqrt(squares.mean()), rtol=1e-8)
    assert_close(output.field("DistanceMin"), output["Distance"].min())


def test_keeping_all_points_is_least_squares(octant):
    points = np.array([[x, y, 1.0] for x in range(5) for y in range(5)])
    points[12, 2] += 2.5
    slab = box((-50, -50, -50), (50, 50, 0))
    settings = {"Start": "As Given"}
    assert_close(align(octant, cloud(points), slab, **settings)["Distance"][0], 0, 100)
    lifted = align(octant, cloud(points), slab, KeptFraction=1, **settings)["Distance"][0]
    # The fit rests within half a standard error, which is the residuals' deviation over sqrt(25).
    assert_allclose(lifted, -2.5 / 25, atol=0.5 * points[:, 2].std() / 5)


def test_float_points_keep_their_detail_at_map_coordinates(octant, random):
    truth = scan(random)
    output = align(octant, cloud(away(truth), np.float32), box(MAP, MAP + SIDES))
    assert_allclose(points_of(output.data), truth + MAP, rtol=0, atol=1e-6)


def test_normals_and_vectors_turn_and_the_input_stays(octant, random):
    data = box(0, SIDES)
    data.GetPoints().SetData(to_array(away(points_of(data))))
    start, vectors, faces = points_of(data), random.random((8, 3)), random.random((12, 3))
    for name in ("Velocity", "Colour"):
        with_point_array(data, name, vectors)
    data.GetPointData().SetActiveVectors("Velocity")
    data.GetPointData().SetNormals(to_array(vectors.astype(np.float32), "Facing"))
    with_cell_array(data, "Normals", faces)

    output = align(octant, data, box(0, SIDES))
    rotation = np.reshape(output.field("Transform"), (4, 4))[:3, :3]
    assert_close(rotation, TURN.T)
    assert_close(output["Velocity"], vectors @ TURN)
    assert_close(output["Normals"], faces @ TURN)
    assert_allclose(output["Facing"], vectors @ TURN, atol=1e-6)
    assert output.data.GetPointData().GetNormals().GetName() == "Facing"
    assert_array_equal(output["Colour"], vectors)
    assert_close(align(octant, data, box(0, SIDES), TurnAllVectors=1)["Colour"], vectors @ TURN)
    assert_array_equal(points_of(data), start)
    assert_array_equal(Output(data)["Velocity"], vectors)


@pytest.mark.parametrize("in_blocks", [False, True])
@pytest.mark.parametrize(
    "make_grid",
    [
        lambda: image((5, 4, 3), 0.5),
        lambda: rectilinear([0, 1, 1.5, 2.0], [0, 0.7, 1.5], [0, 0.5, 1.0]),
    ],
)
def test_a_grid_becomes_a_structured_grid(octant, make_grid, in_blocks):
    grid = make_grid()
    cells = np.arange(grid.GetNumberOfCells())
    with_cell_array(grid, "Number", cells)
    truth = away(points_of(grid))
    proxy = make(octant, multiblock(None, grid) if in_blocks else grid, cloud(truth))
    output = octant.apply(proxy)
    leaf = next(output.leaves()) if in_blocks else output
    assert leaf.data.IsA("vtkStructuredGrid")
    assert leaf.data.GetExtent() == grid.GetExtent()
    assert_close(points_of(leaf.data), truth)
    assert_array_equal(leaf["Number"], cells)


def test_an_image_from_a_pipeline_serves_the_filters_after_it(octant):
    wavelet = simple.Wavelet(WholeExtent=[-2, 2, -3, 3, 1, 4])
    moved = simple.Transform(Input=wavelet)
    moved.Transform.Translate = [0.1, 0.2, 0.3]
    centers = simple.CellCenters(Input=make(octant, wavelet, simple.MaskPoints(moved, OnRatio=1)))
    centers.UpdatePipeline()
    bounds = centers.GetDataInformation().GetBounds()
    assert_allclose(bounds, [-1.4, 1.6, -2.3, 2.7, 1.8, 3.8], atol=1e-5)


def test_the_entries_of_the_transform_sort_by_name_into_rows(octant, random):
    matrix = align(octant, cloud(scan(random)), box(0, SIDES)).data.GetFieldData()
    names = [matrix.GetArray("Transform").GetComponentName(entry) for entry in range(16)]
    assert names == sorted(set(names))


@pytest.mark.parametrize("start", ["Automatic", "As Given"])
@pytest.mark.parametrize("as_cells", [False, True])
def test_the_inside_of_a_volume_does_not_pull_toward_the_skin(octant, start, as_cells):
    wavelet = simple.Wavelet()
    volume = simple.Tetrahedralize(wavelet) if as_cells else wavelet
    output = align(octant, volume, wavelet, Start=start)
    assert_array_equal(np.reshape(output.field("Transform"), (4, 4)), np.eye(4))
    assert output.field("RMSAfter") == 0

    skin = box(away(np.zeros(3)) - 10, away(np.zeros(3)) + 10)
    output = align(octant, volume, skin, Start=start)
    assert_close(transformed(output, np.eye(3)), np.eye(3) + SHIFT, 20)


def test_a_moved_copy_gives_its_motion_however_symmetric_or_mixed(octant, random):
    wavelet = simple.Wavelet()
    moved = simple.Transform(Input=wavelet)
    moved.Transform.Rotate = [0, 0, 90]
    moved.Transform.Translate = [40, 0, 0]
    output = align(octant, wavelet, moved)
    # The Transform filter rounds to float.
    assert_allclose(transformed(output, np.eye(3)), [[40, 1, 0], [39, 0, 0], [40, 0, 1]], atol=1e-4)

    grains, walls = random.random((500, 3)), box()
    walls.GetPoints().SetData(to_array(away(points_of(walls))))
    output = align(octant, multiblock(cloud(away(grains)), walls), multiblock(cloud(grains), box()))
    assert_close(points_of(next(output.leaves()).data), grains)
    assert output.field("Converged") == 1


def test_the_overlap_is_found_and_unlike_shapes_are_a_warning(octant, random):
    truth = scan(random, 3000)
    west, east = truth[truth[:, 0] < 0.6], truth[truth[:, 0] > 0.4]
    output = align(octant, cloud(east), cloud(west))
    assert_close(points_of(output.data), east)
    # A point of the Target stands for a disc that holds 4 of the 3000, so of radius 0.03.
    assert np.mean(east[:, 0] < 0.6) <= output.field("Overlap") <= np.mean(east[:, 0] < 0.63)

    output = align(octant, cloud(0.4 * on_sphere(random, 1000)), box(0, SIDES), "shapes agree")
    assert output.field("Converged") == 0


def test_blocks_move_as_one_and_hidden_points_have_no_say(octant, random):
    truth = scan(random)
    hidden = random.random((900, 3))
    blocks = multiblock(
        cloud([*away(truth[:300]), [np.nan, 0, 0]]),
        cloud(away(truth[300:])),
        with_point_array(cloud(away(hidden)), GHOSTS, np.full(900, HIDDEN_POINT, np.uint8)),
    )
    first, second, third = align(octant, blocks, box(0, SIDES), "1 point of the Input").leaves()
    assert_close(points_of(first.data), [*truth[:300], [np.nan, 0, 0]])
    assert np.isnan(first["Distance"][-1])
    assert_close(points_of(second.data), truth[300:])
    assert_close(points_of(third.data), hidden)


def test_not_converging_is_a_warning(octant, random):
    data = cloud(away(away(away(scan(random, 200)))))
    settings = {"MaxIterations": 1, "Start": "As Given"}
    output = align(octant, data, box(0, SIDES), "has not converged", **settings)
    assert output.field("Converged") == 0
    assert output.field("RMSAfter") < output.field("RMSBefore")


def test_bad_input_is_an_error_that_names_the_cause(octant):
    assert "The Target is empty" in octant.error(make(octant, box(), cloud([])))
    for fraction in (0, 90):
        assert "KeptFraction" in octant.error(make(octant, box(), box(), KeptFraction=fraction))
