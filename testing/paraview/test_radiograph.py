import numpy as np
import pytest
from beams import boxes, chord, rows_of, side_by_side, transmission
from harness import Octant, output_of, update
from numpy.testing import assert_allclose, assert_array_equal
from oracles import assert_close
from paraview import simple
from shapes import CUBE_POINTS, CUBE_TRIANGLES, box, cloud, image, mesh, points_of

DIRECTIONS = [(0, 0, 1), (0, 0, -1), (-1, 0, 0), (0, 1e-30, 0), (1, 2, -3), (1, 1, 1)]
LOW, HIGH = np.array([1, 2, 3]), np.array([2, 4, 7])
POSE = ["DetectorCenter", "DetectorNormal", "DetectorUp", "DetectorSize", "SourcePosition"]


def radiograph(octant, data, warning=None, **properties):
    return octant.apply(octant.make("Radiograph", data, **properties), warning)


def chords(picture, direction, low, high):
    """Back from each pixel to the source, or against a parallel beam."""
    pixels = points_of(picture.data)
    if not picture.data.GetFieldData().HasArray("SourcePosition"):
        return chord(pixels, -np.array(direction, float), low, high)
    back = picture.field("SourcePosition") - pixels
    return chord(pixels, back, low, high, longest=np.linalg.norm(back, axis=1))


def test_a_field_in_place_of_its_mesh_gets_a_warning(octant):
    field = octant.make("DistanceField", side_by_side(materials=[0, 1]), Dimensions=[4, 4, 4])
    radiograph(octant, field, "'Material' only on its points", Pixels=[4, 4])


def test_the_defaults_show_the_path_length(octant):
    picture = radiograph(octant, box())
    assert picture.data.GetDimensions() == (512, 512, 1)
    assert picture.data.GetPointData().GetScalars().GetName() == "PathLength"
    assert picture.data.GetPointData().GetNumberOfArrays() == 1
    assert not picture.data.GetFieldData().HasArray("AbsorbedEnergy")
    assert_close(np.unique(picture["PathLength"].round(12)), [0, 1])


@pytest.mark.parametrize("beam", ["Parallel", "Cone"])
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_detector_lies_just_beyond_the_mesh_and_frames_it(octant, beam, direction):
    picture = radiograph(octant, box(LOW, HIGH), Beam=beam, Direction=direction, Pixels=[40, 30])
    assert_close(picture["PathLength"], chords(picture, direction, LOW, HIGH))

    axis = direction / np.linalg.norm(direction)
    gaps = points_of(picture.data) @ axis - (points_of(box(LOW, HIGH)) @ axis).max()
    assert_allclose(gaps, 0.05 * np.linalg.norm(HIGH - LOW), atol=np.spacing(np.float32(7)))
    shadow = picture["PathLength"].reshape(30, 40) > 0
    assert not shadow[[0, -1]].any()
    assert not shadow[:, [0, -1]].any()
    assert max(shadow.any(axis=0).mean(), shadow.any(axis=1).mean()) > 0.7
    assert picture.data.GetSpacing()[0] == picture.data.GetSpacing()[1]


@pytest.mark.parametrize(
    ("direction", "up", "axes"),
    [
        ([0, 0, 1], [0, 0, 0], [[1, 0, 0], [0, 1, 0]]),
        ([1, 0, 0], [0, 0, 0], [[0, 1, 0], [0, 0, 1]]),
        ([0, 0, 1], [2, 0, 5], [[0, -1, 0], [1, 0, 0]]),
    ],
)
def test_the_image_is_upright_and_as_large_as_asked(octant, direction, up, axes):
    size = {"DetectorSize": [8, 0], "Pixels": [4, 3]}
    picture = radiograph(octant, box(), Direction=direction, DetectorUp=up, **size)
    pixels = points_of(picture.data)
    assert_close(pixels[[1, 4]] - pixels[0], 2 * np.array(axes))
    assert_close(picture.field("DetectorSize"), [8, 6])
    assert_close(pixels.mean(axis=0), picture.field("DetectorCenter"))


@pytest.mark.parametrize("beam", ["Parallel", "Cone"])
def test_a_tilted_detector_that_cuts_the_mesh_with_a_spectrum(octant, random, beam):
    coefficients, weights, direction = random.random((2, 7)), random.random(7), [0.3, -0.2, 1]
    picture = radiograph(
        octant,
        boxes((0, 4), (1, 2.5), names=["water", "bone"]),
        Beam=beam,
        Placement="Manual",
        Direction=direction,
        SourcePosition=[1.7, 1.9, 0.4],
        DetectorCenter=[2, 2, 3.5],
        DetectorNormal=[1, 0.5, -2],
        DetectorSize=[7, 5],
        Pixels=[31, 47],
        Attenuation=rows_of(coefficients),
        BandWeights=weights.tolist(),
        WriteMaterialLengths=1,
        WriteBandTransmissions=1,
    )
    whole, inner = chords(picture, direction, 0, 4), chords(picture, direction, 1, 2.5)
    lengths = np.c_[whole - inner, inner]
    assert_close(picture["PathLength_bone"], inner)
    assert_close(picture["Transmission"], transmission(lengths, coefficients, weights))
    assert_close(picture["Transmission_6"], np.exp(-lengths @ coefficients[:, 6]))
    assert_close((points_of(picture.data) - [2, 2, 3.5]) @ [1, 0.5, -2], np.zeros(31 * 47))
    assert picture.data.GetPointData().GetScalars().GetName() == "Transmission"


def test_the_reported_pose_gives_the_same_image(octant):
    common = {"Beam": "Cone", "Pixels": [20, 30]}
    first = radiograph(octant, box(LOW, HIGH), Direction=[3, 1, 2], SourceDistance=6, **common)
    assert_close(np.linalg.norm(first.field("SourcePosition") - (LOW + HIGH) / 2), 6)
    pose = {name: first.field(name) for name in POSE}
    second = radiograph(octant, box(LOW, HIGH), Placement="Manual", **pose, **common)
    assert_close(second["PathLength"], first["PathLength"])
    radiograph(octant, box(), warning="unless Placement is Manual", **pose, **common)


@pytest.mark.parametrize("beam", ["Parallel", "Cone"])
def test_a_manual_pose_that_was_never_set_is_automatic(octant, beam):
    common = {"Beam": beam, "Direction": [1, 0, 0], "Pixels": [9, 9]}
    manual = radiograph(octant, box(LOW, HIGH), Placement="Manual", **common)
    assert_array_equal(
        manual["PathLength"], radiograph(octant, box(LOW, HIGH), **common)["PathLength"]
    )


def test_a_detector_of_a_given_size_may_stand_at_the_origin(octant):
    picture = radiograph(octant, box(-1, 2), Placement="Manual", DetectorSize=[1, 1], Pixels=[2, 2])
    assert_close(picture["PathLength"], 1)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_paraview_can_probe_and_contour_the_automatic_image(direction):
    octant = Octant("CPU")
    proxy = octant.make("Radiograph", box(LOW, HIGH), Direction=direction, Pixels=[9, 9])
    picture = octant.apply(proxy)
    pixels = points_of(picture.data)
    probe = simple.ProbeLocation(Input=proxy)
    probe.ProbeType.Center = pixels[40]
    plot = simple.PlotOverLine(Input=proxy, Point1=pixels[37], Point2=pixels[43], Resolution=6)
    surface = simple.ExtractSurface(Input=proxy)
    contour = simple.Contour(Input=surface, ContourBy="PathLength", Isosurfaces=[0.5])
    for consumer in (probe, plot, contour):
        consumer.UpdatePipeline()
    assert_allclose(output_of(probe)["PathLength"], picture["PathLength"][40], atol=1e-4)
    assert_allclose(output_of(plot)["PathLength"], picture["PathLength"][37:44], atol=1e-4)
    assert_allclose((points_of(output_of(contour).data) - pixels[0]) @ direction, 0, atol=1e-4)


def test_path_lengths_integrate_to_the_volume_of_each_body(octant):
    properties = {"Direction": [1, 2, 3], "Pixels": [200, 200], "WriteMaterialLengths": 1}
    picture = radiograph(octant, boxes((0, 10), (3, 7)), **properties)
    area = np.prod(picture.data.GetSpacing()[:2])
    volumes = [picture[f"PathLength_{body}"].sum() * area for body in (0, 1)]
    assert_allclose(volumes, [936, 64], rtol=1e-3)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_body_nearer_the_source_absorbs_first(octant, sign):
    beam = {"Direction": [sign, 0, 0], "DetectorSize": [2, 1], "Pixels": [8, 4]}
    picture = radiograph(octant, side_by_side(materials=[0, 0]), Attenuation=[0, 0, 0.5], **beam)
    first, second = np.exp([-0.5, -1])[::sign]
    shares = np.array([1 - first, first * (1 - second)])[::sign] / 2
    assert_allclose(picture.field("AbsorbedEnergy"), shares, atol=1e-9)
    assert picture.field("BodyIds") == [0, 1]


def test_an_opaque_body_absorbs_its_solid_angle_of_a_cone(octant):
    def solid_angle(half_side):
        return 4 * np.arcsin(half_side**2 / (1 + half_side**2))

    pose = {"Placement": "Manual", "DetectorCenter": [0, 0, 2], "DetectorSize": [4, 4]}
    screen = box([-0.5, -0.5, 1], [0.5, 0.5, 1.1])
    picture = radiograph(
        octant, screen, Beam="Cone", Pixels=[64, 64], Attenuation=[0, 0, 1e6], **pose
    )
    assert_allclose(picture.field("AbsorbedEnergy"), solid_angle(0.5) / solid_angle(1), rtol=1e-3)


def test_changes_of_size_reuse_the_tree_and_reach_filters_downstream(octant, random):
    proxy = octant.make("Radiograph", image(3, 1 + random.random()), Pixels=[1, 1])
    downstream = simple.Calculator(Input=proxy, Function="2 * PathLength")
    for pixels, reused in [([1, 1], 0), ([9, 1], 1), ([3, 5], 1)]:
        proxy.Pixels = pixels
        assert octant.apply(proxy).field("OctantTreeReused") == reused
        downstream.UpdatePipeline()
        assert_array_equal(downstream.GetDataInformation().GetExtent()[1:4:2], np.add(pixels, -1))


def test_holes_are_capped_with_a_warning(octant):
    lidless = mesh(CUBE_POINTS, CUBE_TRIANGLES[2:])
    picture = radiograph(octant, lidless, warning="1 hole", Pixels=[1, 1])
    assert_close(picture["PathLength"], [1])


def test_abort_leaves_an_empty_image_and_the_next_apply_works(octant):
    proxy = octant.make("Radiograph", box(), Pixels=[200, 200])
    algorithm = proxy.GetClientSideObject()
    observer = algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.SetAbortExecute(0.15 < algorithm.GetProgress() < 1)
    )
    assert update(proxy).errors == []
    assert output_of(proxy).data.GetNumberOfPoints() == 0
    algorithm.RemoveObserver(observer)
    proxy.Pixels = [1, 1]
    assert_close(octant.apply(proxy)["PathLength"], [1])


def test_an_empty_input_gives_an_empty_image(octant):
    assert radiograph(octant, cloud([])).data.GetNumberOfPoints() == 0


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Direction": [0, 0, 0]}, "Direction is zero"),
        ({"Direction": [0, np.nan, 1]}, "Direction is zero or not finite"),
        ({"DetectorUp": [0, 0, -2]}, "DetectorUp is along"),
        ({"DetectorSize": [1, -1]}, "DetectorSize must be"),
        ({"Pixels": [0, 5]}, "Pixels is 0"),
        ({"Pixels": [40_000, 1]}, "from 1 to 32768"),
        ({"Pixels": [2**20, 2**20]}, "would need 8192.0 GiB"),
        ({"Beam": "Cone", "SourceDistance": 0.1}, "reaches behind the source"),
        ({"Placement": "Manual", "DetectorNormal": [1, 0, 0]}, "runs along the detector"),
        (
            {"Placement": "Manual", "Beam": "Cone", "SourcePosition": [1, 0, 0]},
            "SourcePosition is in the plane",
        ),
        ({"Placement": "Manual", "DetectorCenter": [np.inf, 0, 0]}, "DetectorCenter is not"),
        ({"Attenuation": [0, 0, 1], "Pixels": [16, 16]}, "material 1 (lead)"),
    ],
)
def test_an_impossible_setting_is_an_error_that_names_it(octant, properties, cause):
    proxy = octant.make("Radiograph", side_by_side(names=["bone", "lead"]), **properties)
    assert cause in octant.error(proxy)
