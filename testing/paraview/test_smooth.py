import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, pair_distances
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    DUPLICATE,
    GHOSTS,
    box,
    cell_list,
    cloud,
    curvilinear,
    grid,
    image,
    lattice,
    mesh,
    multiblock,
    points_of,
    with_point_array,
)
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import VTK_PIXEL, VTK_QUAD

SIDE = 12


def plate(random, noise=0.1):
    """Points of a rough square with x running fastest, and its quads."""
    points = lattice(SIDE)[: SIDE**2] + random.normal(0, noise, (SIDE**2, 1)) * [0, 0, 1]
    ids = np.arange(SIDE**2).reshape(SIDE, SIDE)
    return points, np.stack([ids[:-1, :-1], ids[:-1, 1:], ids[1:, 1:], ids[1:, :-1]], -1).reshape(
        -1, 4
    )


def smoothed(octant, data, **properties):
    return points_of(octant.run("Smooth", data, **properties).data)


def test_quads_pull_along_their_own_edges(octant, random):
    points, quads = plate(random)
    expected = points.reshape(SIDE, SIDE, 3).copy()
    for part in [0.5, -0.5] * 4:
        mean = (
            expected[2:, 1:-1] + expected[:-2, 1:-1] + expected[1:-1, 2:] + expected[1:-1, :-2]
        ) / 4
        expected[1:-1, 1:-1] += part * (mean - expected[1:-1, 1:-1])
    sheet = curvilinear(points, SIDE)
    sheet.SetDimensions(SIDE, SIDE, 1)
    cells = [(VTK_QUAD, q) if q[0] % 2 else (VTK_PIXEL, q[[0, 1, 3, 2]]) for q in quads]
    for data in (mesh(points, quads), grid(points, cells), sheet):
        output = octant.run("Smooth", data, Iterations=4, KeepBoundaries=1)
        assert output.data.GetClassName() == data.GetClassName()
        assert_close(points_of(output.data), expected.reshape(-1, 3), SIDE)
        assert_array_equal(output["Displacement"], points_of(output.data) - points)
        assert_array_equal(points_of(data), points)


def test_soups_strips_and_blocks_do_not_tear(octant, random):
    points, quads = plate(random)
    strips = quads[:, [0, 1, 3, 2]]
    triangles = strips[:, [0, 1, 2, 1, 3, 2]].reshape(-1, 3)
    whole = smoothed(octant, mesh(points, triangles))
    assert_close(smoothed(octant, mesh(points, strips=strips)), whole, SIDE)
    halves = np.array_split(triangles, 2)
    soups = [mesh(points[half.ravel()], np.arange(half.size).reshape(-1, 3)) for half in halves]
    for half, leaf in zip(halves, octant.run("Smooth", multiblock(*soups)).leaves(), strict=True):
        assert_close(points_of(leaf.data), whole[half.ravel()], SIDE)


@pytest.mark.parametrize("resolution", [8, 40])
@pytest.mark.parametrize("iterations", [20, 1000])
def test_a_sphere_keeps_its_size(octant, resolution, iterations):
    sphere = simple.Sphere(Radius=1, ThetaResolution=resolution, PhiResolution=resolution)
    output = octant.run("Smooth", sphere, Iterations=iterations)
    assert_allclose(np.linalg.norm(points_of(output.data), axis=1), 1, atol=0.01)
    assert output.data.GetPoints().GetData().GetDataTypeSize() == 4
    assert "Normals" in output
    assert output.data.GetPointData().GetNormals() is None


def test_a_cube_of_twelve_triangles_stays_one(octant):
    assert_allclose(smoothed(octant, box()), points_of(box()), atol=0.002)
    assert_array_equal(smoothed(octant, box(), KeepCreases=1), points_of(box()))


def test_a_coarse_open_shape_does_not_collapse(octant):
    holed = mesh(CUBE_POINTS, CUBE_TRIANGLES[1:])
    assert_allclose(smoothed(octant, holed, Iterations=500), CUBE_POINTS, atol=0.03)


def test_noise_fades_and_the_rim_stays_out(octant, random):
    points, quads = plate(random)
    moved = smoothed(octant, mesh(points, quads))
    assert moved[:, 2].std() < 0.6 * points[:, 2].std()
    assert_allclose(moved[:, :2], points[:, :2], atol=0.02)


def test_a_line_keeps_its_ends(octant, random):
    data = cloud(np.c_[np.arange(50), random.normal(0, 0.3, (50, 2))])
    data.SetLines(cell_list([range(50)]))
    points, moved = points_of(data), smoothed(octant, data)
    assert_array_equal(moved[[0, -1]], points[[0, -1]])
    assert np.diff(moved[:, 1:], axis=0).std() < 0.4 * np.diff(points[:, 1:], axis=0).std()


def test_a_scan_neither_clumps_nor_diverges(octant, random):
    points = np.c_[random.random((900, 2)), random.normal(0, 0.005, 900)]
    moved = smoothed(octant, cloud(points), Iterations=100)
    assert moved[:, 2].std() < 0.5 * points[:, 2].std()
    gaps = [pair_distances(each[:, :2]).min(axis=1).mean() for each in (points, moved)]
    assert_allclose(gaps[1], gaps[0], 0.01)
    assert_allclose(moved[:, :2], points[:, :2], atol=0.01)


def test_of_a_volume_only_the_skin_moves(octant, random):
    points = lattice(6) + random.normal(0, 0.1, (216, 3))
    moves = octant.run("Smooth", curvilinear(points, 6))["Displacement"].any(axis=1)
    assert_array_equal(moves, (lattice(6) % 5 == 0).any(axis=1))


@pytest.mark.parametrize("is_block", [False, True])
def test_an_image_becomes_a_grid_that_has_moved(octant, is_block):
    data = octant.run("Smooth", multiblock(image(5)) if is_block else image(5)).data
    grid = data.GetBlock(0) if is_block else data
    steps = vtk_to_numpy(grid.GetPointData().GetArray("Displacement"))
    assert grid.IsA("vtkStructuredGrid")
    assert grid.GetNumberOfCells() == 4**3
    assert steps.any()
    assert_array_equal(points_of(grid) - points_of(image(5)), steps)


@pytest.mark.parametrize("is_mesh", [True, False])
def test_a_point_that_is_not_finite_spoils_no_other(octant, random, is_mesh):
    points, quads = plate(random)
    points[40, 0] = np.nan
    output = octant.run("Smooth", mesh(points, quads if is_mesh else ()), warning="1 point")
    assert_array_equal(np.flatnonzero(np.isnan(output["Displacement"]).any(axis=1)), [40])
    assert_array_equal(points_of(output.data)[40], points[40])


@pytest.mark.parametrize("points", [[[1, 2, 3]], [[1, 2, 3]] * 50, [[0, 0, 0], [1, 0, 0]]])
def test_points_that_form_nothing_stay(octant, points):
    assert_allclose(smoothed(octant, cloud(points)), points, atol=1e-3)


def test_a_ghost_point_follows_its_owner(octant, random):
    points, _ = plate(random)
    ghost = with_point_array(cloud(points[50:51]), GHOSTS, np.array([DUPLICATE], np.uint8))
    real, copy = octant.run("Smooth", multiblock(cloud(points), ghost)).leaves()
    assert_array_equal(points_of(real.data), smoothed(octant, cloud(points)))
    assert_array_equal(points_of(copy.data), points_of(real.data)[50:51])


@pytest.mark.parametrize("is_mesh", [True, False])
def test_diffusion_keeps_constants_and_does_not_spread_nan(octant, random, is_mesh):
    points, quads = plate(random)
    values = np.c_[np.full((SIDE**2, 3), 0.1), random.random(SIDE**2)]
    values[30, 1], values[60, 2] = np.nan, np.inf
    data = with_point_array(mesh(points, quads if is_mesh else ()), "T", values)
    output = octant.run("Smooth", data, Array="T")
    assert_array_equal(output["T"][:, :3], values[:, :3])
    assert output["T"][:, 3].std() < 0.3 * values[:, 3].std()
    assert_array_equal(output["Displacement"][:, 3], output["T"][:, 3] - values[:, 3])
    assert_array_equal(points_of(output.data), points)
    assert output.data.GetPointData().GetScalars().GetName() == "T"


def test_a_peak_in_a_volume_spreads_evenly(octant):
    peak = np.zeros((11, 11, 11))
    peak[5, 5, 5] = 1
    data = with_point_array(image(11), "T", peak.ravel())
    spread = octant.run("Smooth", data, Array="T", Iterations=3)["T"].reshape(peak.shape)
    assert spread.max() < 0.3
    assert_allclose(spread, spread[::-1, ::-1, ::-1], atol=2e-4)
    assert_allclose(spread.sum(), 1)


def test_the_inputs_own_displacement_is_not_lost(octant, random):
    points, quads = plate(random)
    data = with_point_array(mesh(points, quads), "Displacement", points)
    assert_array_equal(octant.run("Smooth", data)["Displacement_Input"], points)
    output = octant.run("Smooth", data, Array="Displacement")
    assert_array_equal(output["DisplacementChange"], output["Displacement"] - points)


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Array": "Count"}, "'Count', which holds integers"),
        ({"Array": "ClusterId"}, "'ClusterId', which holds integers, labels"),
        ({"Array": ["POINTS", "Missing"]}, "no point array"),
        ({"Iterations": -1}, "Iterations"),
        ({"Count": 2000}, "Count"),
        ({"KeepCreases": 1, "CreaseAngle": 200}, "CreaseAngle"),
    ],
)
def test_impossible_settings_are_refused(octant, properties, cause):
    data = with_point_array(box(), "Count", np.arange(8))
    with_point_array(data, "ClusterId", np.arange(8.0))
    assert cause in octant.error(octant.make("Smooth", data, **properties))
