"""Exposure: ambient light, suns and a viewpoint."""

import numpy as np
import pytest
from assemblies import square
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close, ray_distances
from paraview import simple
from shapes import DUPLICATE, GHOSTS, box, cloud, mesh, multiblock, with_point_array

# Seen from the origin it is a face of a cube around the point.
ROOF = square(-1, 1, 1)
ROOF_VIEW_FACTOR = 4 / np.pi * np.arctan(np.sqrt(0.5)) * np.sqrt(0.5)


def expose(octant, data, surface, warning=None, **properties):
    return octant.run("Exposure", data, surface, warning, **properties)["Exposure"]


def looking(name, *normals):
    return with_point_array(cloud(np.zeros((len(normals), 3))), name, np.float32(normals))


def test_ambient_light_is_the_view_factor_about_the_normal(octant):
    data = looking("Normals", [0, 0, 2], [0, 0, -1], [0, 0, 0])
    exposure = expose(octant, data, ROOF, RayCount=16384)
    assert_allclose(exposure, [1 - ROOF_VIEW_FACTOR, 1, 5 / 6], atol=0.005)


def test_only_the_chosen_array_gives_normals(octant):
    data = looking("Other", [0, 0, -1])
    assert_allclose(expose(octant, data, ROOF), 5 / 6, atol=0.02)
    assert expose(octant, data, ROOF, NormalArray=["POINTS", "Other"]) == 1
    unused = expose(octant, looking("Normals", [0, 0, -1]), ROOF, NormalArray=["POINTS", "None"])
    assert_allclose(unused, 5 / 6, atol=0.02)


@pytest.mark.parametrize("normals", ["Normals", "None"])
def test_a_convex_surface_hardly_shades_itself(octant, normals):
    ball = simple.Sphere(Center=[3, 4, 5], ThetaResolution=16, PhiResolution=16)
    assert expose(octant, ball, ball, NormalArray=["POINTS", normals]).min() > 0.97


def test_a_closed_room_is_dark_unless_distance_is_limited(octant):
    centre = cloud([[0.5, 0.5, 0.5]])
    assert expose(octant, centre, box()) == 0
    assert expose(octant, centre, box(), MaxDistance=0.49) == 1


def test_suns_match_brute_force(octant, random):
    triangles = random.random((100, 1, 3)) + 0.3 * random.random((100, 3, 3))
    points, suns, weights = random.random((60, 3)), random.normal(size=(7, 3)), random.random(7)
    lit = [[np.isinf(ray_distances(p, sun, triangles)).all() for sun in suns] for p in points]
    soup = mesh(triangles, np.arange(300).reshape(-1, 3))
    proxy = octant.make("Exposure", cloud(points), soup, Mode="Sun", SunDirections=list(suns.flat))
    assert_close(octant.apply(proxy)["Exposure"], np.mean(lit, axis=1))
    proxy.SunWeights = list(weights)
    assert_close(octant.apply(proxy)["Exposure"], np.average(lit, axis=1, weights=weights))


def test_the_default_sun_is_overhead(octant):
    points = cloud([[0, 0, 0], [2, 0, 0], [0, 0, 1], [0, 0, 2]])
    assert_array_equal(expose(octant, points, ROOF, Mode="Sun"), [0, 1, 1, 1])


def test_a_viewpoint_sees_all_corners_but_the_far_one(octant):
    exposure = expose(octant, box(), box(), Mode="Viewpoint", Viewpoint=[5, 6, 7])
    assert_array_equal(exposure, [0] + [1] * 7)


def test_what_lies_beyond_the_viewpoint_hides_nothing(octant):
    points = cloud([[0, 0, 0], [0, 0, 2]])
    assert_array_equal(
        expose(octant, points, ROOF, Mode="Viewpoint", Viewpoint=[0, 0, 0.5]), [1, 0]
    )


def test_blocks_ghosts_and_non_finite_points(octant):
    ghosted = with_point_array(
        cloud([[5, 0, 0], [np.nan, 0, 0]]), GHOSTS, np.uint8([DUPLICATE] * 2)
    )
    data = multiblock(cloud([[0, 0, 0], [np.inf, 0, 0]]), ghosted)
    first, second = octant.run("Exposure", data, ROOF, "1 point of the Input", Mode="Sun").leaves()
    assert_close([first["Exposure"], second["Exposure"]], [[0, np.nan], [1, np.nan]])


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"RayCount": 0}, "RayCount"),
        ({"MaxDistance": -1}, "MaxDistance"),
        ({"NormalArray": ["POINTS", "Typo"]}, "NormalArray is 'Typo'"),
        ({"Mode": "Sun", "SunDirections": []}, "0 directions"),
        ({"Mode": "Sun", "SunDirections": [0, 0, 1, 0, 0, 0]}, "Row 2 of SunDirections"),
        ({"Mode": "Sun", "SunWeights": [1, 2]}, "2 weights for 1 sun"),
        ({"Mode": "Sun", "SunWeights": [0]}, "SunWeights must"),
        ({"Mode": "Viewpoint", "Viewpoint": [np.nan, 0, 0]}, "Viewpoint"),
    ],
)
def test_bad_light_is_one_error(octant, properties, cause):
    assert cause in octant.error(octant.make("Exposure", box(), box(), **properties))


@pytest.mark.parametrize("light", ["SunDirections", "Viewpoint"])
def test_a_light_that_is_not_used_gets_a_warning(octant, light):
    octant.run("Exposure", cloud([[2, 2, 2]]), box(), f"{light} ha", **{light: [1, 0, 0]})
