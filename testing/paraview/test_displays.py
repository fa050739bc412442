"""How new displays are set up. A render view needs a screen, so these tests run by themselves."""

import os

import numpy as np
import pytest
from harness import source
from paraview import servermanager, simple
from particles import dump_step, open_particles
from shapes import box, cloud, lattice, with_point_array

pytestmark = pytest.mark.skipif("OCTANT_TEST_DISPLAYS" not in os.environ, reason="needs a screen")


@pytest.fixture
def view():
    made = simple.CreateRenderView(ViewSize=[100, 100], OrientationAxesVisibility=0)
    yield made
    for left in simple.GetRenderViews():
        simple.Delete(left)
    for colors in servermanager.ProxyManager().GetProxiesInGroup("lookup_tables").values():
        simple.Delete(colors)


def covered(view):
    """The share of the pixels that are not background."""
    image = view.SMProxy.CaptureWindow(1)
    image.UnRegister(None)
    pixels = np.array(image.GetPointData().GetScalars())
    return np.mean((pixels != pixels[0]).any(axis=1))


def grains(radius, scale=1):
    return source(
        with_point_array(cloud(lattice(3) * scale), "Radius", np.full(27, radius * scale))
    )


@pytest.mark.parametrize("scale", [1, 1e-9])
def test_grains_are_drawn_at_their_size(view, scale):
    shares = []
    for radius in (0.1, 0.2):
        simple.HideAll(view)
        simple.Show(simple.OctantClusters(Input=grains(radius, scale)), view)
        view.CameraParallelProjection, view.CameraParallelScale = 1, 2 * scale
        view.CameraFocalPoint = np.multiply([1, 1, 1], scale)
        view.CameraPosition = np.multiply([1, 1, 9], scale)
        shares.append(covered(view))
    assert shares == pytest.approx(9 * np.pi * np.array([0.1, 0.2]) ** 2 / 16, rel=0.25)


@pytest.mark.parametrize(("radius", "offset"), [(200, 0), (0.4, 5e6)])
def test_radii_that_do_not_fit_are_not_drawn(view, radius, offset):
    data = source(with_point_array(cloud(lattice(3) + offset), "Radius", np.full(27, radius)))
    assert simple.Show(simple.OctantClusters(Input=data), view).ScaleByArray == 0


def test_points_without_cells_are_seen(view):
    simple.Show(simple.OctantOutliers(Input=source(cloud(lattice(5) + 100))), view)
    assert covered(view) > 0.01


def test_a_script_can_still_aim_the_camera_at_the_origin(view):
    simple.Show(simple.OctantOutliers(Input=source(cloud(lattice(5) + 100))), view)
    view.CameraFocalPoint = [0, 0, 0]
    assert view.GetActiveCamera().GetFocalPoint() == (0, 0, 0)


def test_the_last_step_stands_in_for_an_empty_one(view, tmp_path):
    text = dump_step(0, "x y z radius", []) + dump_step(
        1, "x y z radius", np.c_[lattice(2), [0.6] * 8]
    )
    contacts = simple.OctantContacts(Input=open_particles(tmp_path / "pour.dump", text))
    assert simple.Show(contacts, view).ColorArrayName[1] == "Coordination"
    assert simple.Show(simple.OutputPort(contacts, 1), view).ColorArrayName[1] == "Overlap"
    assert contacts.GetDataInformation().GetNumberOfPoints() == 0
    view.ViewTime = 1
    assert covered(view) > 0.1


def test_a_network_that_has_yet_to_form_is_coloured_by_overlap(view, tmp_path):
    steps = [dump_step(n, "x y z radius", np.c_[lattice(2), [0.3 * n] * 8]) for n in (1, 2)]
    contacts = simple.OctantContacts(Input=open_particles(tmp_path / "press.dump", "".join(steps)))
    assert simple.Show(simple.OutputPort(contacts, 1), view).ColorArrayName[1] == "Overlap"


@pytest.mark.parametrize("name", ["OctantClassifyPoints", "OctantSurfaceDistance"])
def test_grains_stay_grains_beside_a_mesh(view, name):
    annotated = getattr(simple, name)(Input=grains(0.2), Surface=source(box()))
    assert simple.Show(annotated, view).ScaleByArray == 1


def test_clashes_are_named_and_radiographs_grey(view):
    clash = simple.OctantClash(Input=source(box()), Surface=source(box(0.5, 2)))
    assert list(simple.Show(clash, view).LookupTable.Annotations[4:6]) == ["2", "Penetrating"]
    assert list(simple.GetColorTransferFunction("Transmission").RGBPoints[1:4]) == [0, 0, 0]


def test_strays_do_not_set_the_range_of_a_deviation_map(view, random):
    points = random.random((3000, 3))
    points[np.arange(3000), np.arange(3000) % 3] = random.normal(np.arange(3000) % 2, 0.001)
    scan = source(cloud(np.r_[points, [[0.5, 0.5, 1.5]]]))
    colors = simple.Show(simple.OctantAlign(Input=scan, Target=source(box())), view).LookupTable
    assert 0.003 < colors.RGBPoints[-4] == -colors.RGBPoints[0] < 0.01
    assert simple.GetColorTransferFunction("Distance").AutomaticRescaleRangeMode != "Never"


def range_of(display):
    return display.LookupTable.RGBPoints[0], display.LookupTable.RGBPoints[-4]


def test_signed_distances_have_zero_in_the_middle(view):
    points, cube = source(cloud([[0.5, 0.5, 0.75], [0.5, 0.5, 3]])), source(box())
    shown = simple.Show(simple.OctantSurfaceDistance(Input=points, Surface=cube), view)
    assert range_of(shown) == (-2, 2)
    field = simple.OctantDistanceField(Input=cube, Dimensions=[1, 1, 3], UseInputBounds=0)
    field.SamplingBounds = [0, 1, 0, 1, -3, 4]
    assert range_of(simple.Show(field, view)) == (-3, 3)


def test_unsigned_distances_and_locked_colours_keep_their_range(view):
    inputs = {"Input": source(cloud([[0.5, 0.5, 0.75], [0.5, 0.5, 3]])), "Surface": source(box())}
    shown = simple.Show(simple.OctantSurfaceDistance(**inputs, Sign="None"), view)
    assert range_of(shown) == (0.25, 2)
    shown.LookupTable.AutomaticRescaleRangeMode = "Never"
    assert range_of(simple.Show(simple.OctantSurfaceDistance(**inputs), view)) == (0.25, 2)


def test_other_displays_and_the_users_settings_are_kept(view, tmp_path):
    reader = open_particles(tmp_path / "grains.txt", "0 0 0 1\n2 0 0 1\n")
    simple.Show(reader, view).GaussianRadius = 0.25
    other = simple.Calculator(Input=reader)
    display = simple.Show(other, view)
    assert (display.Representation, display.PointSize) == ("Surface", 2)
    simple.Delete(display)
    simple.Delete(other)
    simple.SaveState(str(tmp_path / "state.pvsm"))
    simple.LoadState(str(tmp_path / "state.pvsm"))
    shown = [item for each in simple.GetRenderViews() for item in each.Representations]
    assert {item.GaussianRadius for item in shown if hasattr(item, "GaussianRadius")} == {0.25}
