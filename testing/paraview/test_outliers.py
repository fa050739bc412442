"""Outliers: the score against its definition, the verdicts, and removal."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import nearest, pair_distances, principal_axes
from shapes import (
    DUPLICATE,
    GHOSTS,
    cloud,
    grid,
    image,
    multiblock,
    on_sphere,
    on_x_axis,
    points_of,
    with_point_array,
)
from vtkmodules.util.numpy_support import vtk_to_numpy


def quantile(values, share):
    return np.sort(values)[int(share * len(values))]


def halo_of(spacings, start, total):
    """How far the count beyond each doubling of the spacing goes on falling steadily, or 0."""
    beyond = [(spacings > start * 2**step).sum() for step in range(64)]
    falls = [beyond[step + 1] <= 0.75 * beyond[step] for step in range(63)]
    step = 0
    while (
        beyond[1] >= beyond[0] / 4
        and beyond[step + 1] > total / 400
        and falls[step]
        and (falls[step + 1] or beyond[step + 1] < 8)
    ):
        step += 1
    return start * 2**step if step else 0


def scores_of(points, count):
    """As docs/scans.md defines them, for a cloud without a sparser part."""
    ids, distances = nearest(points, count)
    last = ids[:, -1]
    spacing = np.maximum(distances.mean(axis=1), distances[:, -1] * 2 / 3)
    (c, b, a), _ = principal_axes(points, pair_distances(points) <= distances[:, -1:])
    thin = a * b * c <= 0.05 * (a + b + c) * (a * b + b * c + c * a)

    core = spacing[spacing <= 4 * quantile(spacing, 0.5)]
    median = quantile(core, 0.5)
    slack = np.clip((median / quantile(core, 0.1) / 1.2) ** 6, 1, 2)
    on_sheet, is_scan = thin & thin[last], thin.mean() > 0.5
    start = slack * median if slack == 2 else np.inf
    halo = 0 if is_scan else halo_of(spacing[~on_sheet], start, len(points))
    proven = np.where(on_sheet, max(halo, halo_of(spacing[on_sheet], start, len(points))), halo)
    ceiling = median * slack * (1 + slack) / 2
    if is_scan:
        ceiling = np.where(on_sheet, quantile(core, 0.95), quantile(spacing[thin], 0.95))
    nearby = spacing[last] * np.where(thin[last] & ~thin, 1, slack)
    in_halo = np.minimum.reduce([spacing, proven, 4 * spacing[last]])
    return spacing / np.maximum(np.minimum(nearby, np.maximum(ceiling, proven)), in_halo)


def with_strays(random):
    """A sphere, and three strays at the front."""
    heights = np.linspace(-1, 1, 500)
    rings = np.sqrt(1 - heights**2) * np.exp(2.4j * (np.arange(500) + random.random()))
    return np.vstack([[[0, 0, 0], [1e9, 0, 0], [0, 2, 0]], np.c_[rings.real, rings.imag, heights]])


@pytest.mark.parametrize("count", [6, 16, 40])
@pytest.mark.parametrize("is_surface", [False, True])
def test_scores_match_their_definition(octant, random, count, is_surface):
    clean = on_sphere(random, 600) if is_surface else random.normal(size=(600, 3))
    points = np.vstack([clean, random.uniform(-40, 40, (60, 3))])
    output = octant.run("Outliers", cloud(points), Count=count, Threshold=1.5)
    assert_allclose(output["OutlierScore"], scores_of(points, count), rtol=1e-12)
    assert_array_equal(output["Outlier"], output["OutlierScore"] > 1.5)
    assert output.field("OutlierCount") == output["Outlier"].sum()
    assert output.data.GetPointData().GetScalars().GetName() == "Outlier"


def test_a_clean_uniform_cloud_loses_under_one_percent(octant, random):
    assert octant.run("Outliers", cloud(random.random((10_000, 3)))).field("OutlierCount") < 100


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (0.01, [5e5, 5e6, 100])])
def test_strays_are_found_at_any_scale(octant, random, scale, offset):
    output = octant.run("Outliers", cloud(with_strays(random) * scale + offset))
    assert_array_equal(np.flatnonzero(output["Outlier"]), [0, 1, 2])


def test_a_point_that_is_not_finite_gets_no_answer_and_is_removed_alone(octant):
    data = on_x_axis(0, 1, np.nan, 3, 7)
    output = octant.run("Outliers", data, warning="1 point")
    assert_array_equal(output["Outlier"], [0, 0, -1, 0, 0])
    assert np.isnan(output["OutlierScore"][2])
    assert output.field("OutlierCount") == 0
    kept = octant.run("Outliers", data, warning="1 point", Remove=1)
    assert_array_equal(points_of(kept.data)[:, 0], [0, 1, 3, 7])


def test_remove_keeps_the_rest_with_their_arrays(octant, random):
    points = with_strays(random).astype(np.float32)
    colors = random.integers(0, 256, points.shape, np.uint8)
    data = with_point_array(cloud(points, np.float32), "Colors", colors)
    output = octant.run("Outliers", data, Remove=1)
    assert_array_equal(points_of(output.data), points[3:])
    assert_array_equal(output["Colors"], colors[3:])
    assert_array_equal(output["OriginalId"], np.arange(3, 503))
    assert_array_equal(output["OutlierScore"], octant.run("Outliers", data)["OutlierScore"][3:])
    assert_array_equal(vtk_to_numpy(output.data.GetVerts().GetConnectivityArray()), np.arange(500))
    assert output.field("OutlierCount") == 3
    assert output.data.GetPointData().GetScalars().GetName() == "OutlierScore"
    assert data.GetPointData().GetNumberOfArrays() == 1


@pytest.mark.parametrize(
    "make",
    [lambda: image((4, 4, 4)), lambda: grid(np.eye(3), []), lambda: multiblock(image((3, 3, 3)))],
)
def test_the_output_is_a_point_set_only_while_remove_is_on(octant, make):
    data = make()
    proxy = octant.make("Outliers", data)
    for remove in (0, 1, 0):
        proxy.Remove = remove
        output = octant.apply(proxy).data
        assert output.GetClassName() == ("vtkPolyData" if remove else data.GetClassName())
        assert output.GetNumberOfPoints() == data.GetNumberOfPoints()


def test_ghosts_share_verdicts_but_are_neither_counted_nor_kept(octant, random):
    points = with_strays(random)
    flags = np.uint8([DUPLICATE] * 2 + [0] * 300)
    second = with_point_array(cloud(np.vstack([points[2:4], points[203:]])), GHOSTS, flags)
    blocks = multiblock(cloud(points[:203]), second)
    output = octant.run("Outliers", blocks)
    assert output.field("OutlierCount") == 3
    assert_array_equal(list(output.leaves())[1]["Outlier"][:3], [1, 0, 0])
    kept = octant.run("Outliers", blocks, Remove=1)
    assert_array_equal(points_of(kept.data), points[3:])
    assert_array_equal(kept["OriginalBlock"], [0] * 200 + [1] * 300)


@pytest.mark.parametrize(("name", "value"), [("Count", 0), ("Count", 1025), ("Threshold", 0)])
def test_impossible_settings_are_named(octant, name, value):
    assert name in octant.error(octant.make("Outliers", on_x_axis(0, 1, 2), **{name: value}))
