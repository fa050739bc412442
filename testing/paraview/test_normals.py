"""Normals: the fit against NumPy's, rounding, the four orientations, and composites."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, dot, pair_distances, principal_axes
from paraview import simple
from shapes import (
    DUPLICATE,
    GHOSTS,
    cloud,
    image,
    multiblock,
    on_sphere,
    points_of,
    with_point_array,
)

SHAPES = ("Curvature", "Planarity", "Linearity")


@pytest.mark.parametrize("search", [{}, {"Count": 40}, {"Radius": 0.5}])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_the_fit_matches_numpy(octant, random, search, dtype):
    points = (on_sphere(random, 400) * random.normal(1, 0.02, (400, 1))).astype(dtype).astype(float)
    output = octant.run("Normals", cloud(points, dtype), **search)
    distances = pair_distances(points)
    reach = search.get("Radius") or np.sort(distances)[:, [search.get("Count", 16) - 1]]
    (c, b, a), normals = principal_axes(points, distances <= reach)
    assert_close(output["Normals"], normals * np.sign(dot(normals, points))[:, None])
    assert_close(output["Curvature"], c / (a + b + c))
    assert_close(output["Planarity"], (b - c) / a)
    assert_close(output["Linearity"], (a - b) / a)
    arrays = output.data.GetPointData()
    assert (arrays.GetScalars().GetName(), arrays.GetNormals().GetName()) == (SHAPES[0], "Normals")


@pytest.mark.parametrize(("scale", "offset"), [(1, [6e5, 5e6, 200]), (2.0**-30, 0)])
def test_a_slope_at_map_coordinates_and_nanometre_scale(octant, scale, offset):
    x, y = np.mgrid[:5, :5].reshape(2, -1) * 0.125
    output = octant.run("Normals", cloud(np.c_[x, y, x] * scale + offset))
    assert_close(output["Normals"], np.tile([-(0.5**0.5), 0, 0.5**0.5], (25, 1)))
    assert_close(output["Curvature"], 0)


@pytest.mark.parametrize(
    ("dtype", "offset"), [(float, 0), (float, [6e5, 5e6, 200]), (np.float32, 0), (np.float32, 500)]
)
def test_a_line_has_no_normal_however_it_was_rounded(octant, random, dtype, offset):
    line = random.random((200, 1)) * [3, 2, -1.1] + offset
    output = octant.run("Normals", cloud(line, dtype))
    assert np.isnan(output["Normals"]).all()
    assert_allclose(output["Linearity"], 1, atol=1e-3)
    ribbon = line + random.normal(0, 2e-3, (200, 1)) * [2, -3, 0]
    assert not np.isnan(octant.run("Normals", cloud(ribbon, dtype))["Normals"]).any()


def test_coincident_and_lonely_points_get_no_answer(octant, random):
    for output in (
        octant.run("Normals", cloud([[1, 2, 3]] * 50)),
        octant.run("Normals", cloud(random.random((50, 3))), Radius=1e-6),
    ):
        assert all(np.isnan(output[name]).all() for name in ("Normals", *SHAPES))


def test_a_point_that_is_not_finite_changes_no_other(octant, random):
    points = on_sphere(random, 200)
    output = octant.run("Normals", cloud([[0, np.inf, 0], *points]), warning="1 point")
    assert np.isnan(output["Normals"][0]).all()
    assert_array_equal(output["Normals"][1:], octant.run("Normals", cloud(points))["Normals"])


def test_orientations(octant, random):
    points = on_sphere(random, 500)

    def normals(orientation, **properties):
        data = cloud(points + 5)
        return octant.run("Normals", data, Orientation=orientation, **properties)["Normals"]

    # A normal points into its neighbourhood, a cap that holds 16 of the 500 points.
    assert np.all(dot(normals("Viewpoint", Viewpoint=[5, 5, 5]), points) < -(1 - 2 * 16 / 500))
    assert np.all(normals("Direction")[:, 2] >= 0)
    assert np.all(normals("Direction", Direction=[-2, 0, 0])[:, 0] <= 0)
    assert_close(np.abs(dot(normals("None"), normals("Consistent"))), 1)


@pytest.mark.parametrize("resolution", [8, 30, 120])
def test_the_sphere_source_faces_outward(octant, resolution):
    sphere = simple.Sphere(ThetaResolution=resolution, PhiResolution=resolution)
    output = octant.run("Normals", sphere)
    # A normal points to the middle of its neighbours, at most about a step of longitude away.
    # Within 1/16 of a pole all 16 lie on one ring, and it points to the pole.
    tilt = max(2 * np.pi / resolution, np.arcsin(1 / 16))
    least = sphere.Radius * max(np.cos(tilt), 0.8)
    assert np.all(dot(output["Normals"], points_of(output.data)) > least)


def test_a_flat_image_faces_up(octant):
    output = octant.run("Normals", image((9, 7, 1)))
    assert output.data.IsA("vtkImageData")
    assert_close(output["Normals"], np.tile([0, 0, 1], (63, 1)))


def test_blocks_are_one_surface_and_ghosts_copy_their_owners(octant, random):
    points = on_sphere(random, 600)
    points = points[np.argsort(points[:, 2])]
    flags = np.uint8([DUPLICATE] * 20 + [0] * 300)
    blocks = multiblock(cloud(points[:300]), with_point_array(cloud(points[280:]), GHOSTS, flags))
    low, high = octant.run("Normals", blocks).leaves()
    whole = octant.run("Normals", cloud(points))
    for name in ("Normals", *SHAPES):
        assert_array_equal(low[name], whole[name][:300])
        assert_array_equal(high[name], whole[name][280:])


@pytest.mark.parametrize(
    ("name", "properties"),
    [
        ("Count", {"Count": 1}),
        ("Count", {"Count": 1025}),
        ("Radius", {"Radius": -1}),
        ("Direction", {"Orientation": "Direction", "Direction": [0, 0, 0]}),
        ("Viewpoint", {"Orientation": "Viewpoint", "Viewpoint": [np.inf, 0, 0]}),
    ],
)
def test_impossible_settings_are_named(octant, random, name, properties):
    assert name in octant.error(octant.make("Normals", cloud(random.random((9, 3))), **properties))
