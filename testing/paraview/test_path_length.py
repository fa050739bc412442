import numpy as np
import pytest
from beams import boxes, chord, rows_of, side_by_side, transmission
from harness import output_of
from numpy.testing import assert_array_equal
from oracles import assert_close
from paraview import simple
from particles import names_of
from parts import write_part
from shapes import (
    CUBE_POINTS,
    CUBE_TRIANGLES,
    box,
    cloud,
    image,
    mesh,
    multiblock,
    points_of,
    with_point_array,
)

ALONG_X = [[-1, 0.3, 0.6]]


def make(octant, origins, surface, directions=(1, 0, 0), **properties):
    origins = np.array(origins, float)
    directions = np.broadcast_to(np.array(directions, float), origins.shape)
    rays = with_point_array(cloud(origins), "Aim", directions)
    return octant.make("PathLength", rays, surface, DirectionArray=["POINTS", "Aim"], **properties)


def trace(octant, *rays, warning=None, **properties):
    """The annotated points, and the segments."""
    proxy = make(octant, *rays, WriteSegments=1, **properties)
    return octant.apply(proxy, warning), output_of(proxy, 1)


@pytest.mark.parametrize(
    ("side", "origin", "direction", "length"),
    [
        pytest.param(2, [-1, 1, 1], [1, 0, 0], 2, id="through face diagonals"),
        pytest.param(1, [-1, -1, -1], [1, 1, 1], 3**0.5, id="through corners"),
        pytest.param(1, [-1, 1, 0.5], [2, -2, 0], 0, id="grazing an edge"),
        pytest.param(1, [-1, 0, 0.5], [1, 0, 0], 1, id="in the low face"),
        pytest.param(1, [2, 0, 0.5], [-1, 0, 0], 1, id="back in the low face"),
        pytest.param(1, [-1, 1, 0.5], [1, 0, 0], 0, id="in the high face"),
        pytest.param(1, [2, 1, 0.5], [-1, 0, 0], 0, id="back in the high face"),
        pytest.param(1, [0.25, 0.5, 0.5], [1e-9, 0, 0], 0.75, id="from within"),
    ],
)
def test_rays_through_a_cube(octant, side, origin, direction, length):
    points, segments = trace(octant, [origin], box(0, side), direction)
    assert_close(points["PathLength"], [length])
    assert_close(points["PathLength_0"], [length])
    assert segments.data.GetNumberOfCells() == (length > 0)
    assert "Transmission" not in points
    assert points.data.GetPointData().GetScalars().GetName() == "PathLength"


def test_no_ray_leaks_through_the_vertices_of_a_ball(octant):
    ball = simple.Sphere(ThetaResolution=24, PhiResolution=17)
    ball.UpdatePipeline()
    vertices = points_of(output_of(ball).data)
    points, segments = trace(octant, 4 * vertices, ball, -vertices)
    assert_array_equal(segments["RayId"], range(len(vertices)))
    assert_close(points_of(segments.data)[::2], vertices)
    np.testing.assert_allclose(points["PathLength"], 1, atol=1e-6)


def test_a_ray_leaves_one_body_before_it_enters_the_next(octant):
    rays = [[-1, 0.3, 0.6], [4, 0.3, 0.6]], side_by_side(), [[1, 0, 0], [-1, 0, 0]]
    points, segments = trace(octant, *rays, Attenuation=rows_of([[0.5], [0.2]]), BandWeights=[1])
    assert_close(points["PathLength_0"], [1, 1])
    assert_close(points["PathLength_1"], [2, 2])
    np.testing.assert_allclose(points["Transmission"], 0.406570, atol=5e-7)
    assert_array_equal(segments["RayId"], [0, 0, 1, 1])
    assert_array_equal(segments["Body"], [0, 1, 1, 0])
    assert_close(segments["Length"], [1, 2, 2, 1])
    assert_close(points_of(segments.data)[:, 0], [0, 1, 1, 3, 3, 1, 1, 0])


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (0.01, [5e5, 5e6, 100])])
def test_the_inner_body_owns_its_space_at_any_scale(octant, scale, shift):
    def place(position):
        return np.multiply(position, scale) + shift

    nested = boxes((place(0), place(10)), (place(4), place(6)), materials=[7, 3])
    points, segments = trace(octant, place([[-1, 5, 5]]), nested)
    rounding = 1e-11 * scale + 4e-16 * np.max(shift)
    lengths = [points["PathLength_7"][0], points["PathLength_3"][0]]
    np.testing.assert_allclose(lengths, [8 * scale, 2 * scale], rtol=0, atol=rounding)
    assert_array_equal(segments["Material"], [7, 3, 7])


def test_a_plate_is_as_thick_as_its_path(octant):
    for scale in (1, 1000):
        plate = box(0, scale * np.array([0.1, 0.1, 0.002]))
        points, _ = trace(octant, [[0.05 * scale, 0.05 * scale, -1]], plate, [0, 0, 1])
        assert_close(points["PathLength"], [0.002 * scale])


def test_random_rays_through_nested_boxes_with_a_spectrum(octant, random):
    origins, directions = random.uniform(-2, 6, (3000, 3)), random.normal(size=(3000, 3))
    coefficients, weights = random.random((2, 5)), random.random(5)
    points, segments = trace(
        octant,
        origins,
        boxes((0, 4), (1, 2.5), ([4, 0, 0], [5, 4, 4]), materials=[0, 1, 0]),
        directions,
        MaxLength=5,
        Attenuation=rows_of(coefficients),
        BandWeights=weights.tolist(),
        WriteBandTransmissions=1,
    )
    whole = chord(origins, directions, 0, np.array([5, 4, 4]), longest=5)
    inner = chord(origins, directions, 1, 2.5, longest=5)
    lengths = np.c_[whole - inner, inner]
    assert_close(points["PathLength"], whole)
    assert_close(points["PathLength_1"], inner)
    assert_close(points["Transmission"], transmission(lengths, coefficients, weights))
    assert_close(points["Transmission_4"], np.exp(-lengths @ coefficients[:, 4]))
    assert_close(np.bincount(segments["RayId"], segments["Length"], len(origins)), whole)


def test_flipped_and_open_cubes_measure_as_the_solid(octant):
    flipped = mesh(CUBE_POINTS, CUBE_TRIANGLES[:, ::-1])
    assert_close(trace(octant, ALONG_X, flipped)[0]["PathLength"], [1])
    lidless = mesh(CUBE_POINTS, CUBE_TRIANGLES[:-2])
    assert_close(trace(octant, ALONG_X, lidless, warning="1 hole")[0]["PathLength"], [1])


def test_a_ray_without_a_direction_or_an_origin_gets_no_answer(octant):
    origins = [ALONG_X[0], ALONG_X[0], [np.nan, 0, 0], ALONG_X[0]]
    directions = [[0, 0, 0], [np.inf, 0, 0], [1, 0, 0], [1, 0, 0]]
    points, segments = trace(
        octant, origins, box(), directions, Attenuation=[0, 0, 1], warning="1 point"
    )
    for name in ("PathLength", "PathLength_0", "Transmission"):
        assert_array_equal(np.isnan(points[name]), [True, True, True, False])
    assert_array_equal(segments["RayId"], [3])


def test_segments_of_a_composite_give_the_block_and_the_id_within_it(octant):
    rays = multiblock(cloud(ALONG_X), None, image([1, 3, 1], 1.0, (-1, -0.5, 0.5)))
    proxy = octant.make("PathLength", rays, box(), Direction=[1, 0, 0], WriteSegments=1)
    _, column = octant.apply(proxy).leaves()
    assert_close(column["PathLength"], [0, 1, 0])
    assert_array_equal(output_of(proxy, 1)["RayBlock"], [0, 2])
    assert_array_equal(output_of(proxy, 1)["RayId"], [0, 1])
    proxy.WriteSegments = 0
    octant.apply(proxy)
    assert output_of(proxy, 1).data.GetNumberOfCells() == 0


def test_two_filters_keep_their_own_tables(octant):
    tables = {0.9: [[0.5], [0.2]], 7.0: [[1, 1], [3, 3]]}
    filters = {
        depth: make(octant, ALONG_X, side_by_side(), Attenuation=rows_of(table))
        for depth, table in tables.items()
    }
    for limit in (0, 100):
        for depth, proxy in filters.items():
            proxy.MaxLength = limit
            assert_close(octant.apply(proxy)["Transmission"], [np.exp(-depth)])


def test_256_bands_and_1024_materials(octant, random, tmp_path):
    coefficients, weights = random.random((1024, 256)) / 512, random.random(256)
    rows = np.reshape(rows_of(coefficients), (-1, 3)).tolist()
    (tmp_path / "mu.txt").write_text("".join(f"{m:.0f} {b:.0f} {mu!r}\n" for m, b, mu in rows))
    slabs = boxes(*(([x, 0, 0], [x + 1, 1, 1]) for x in range(1024)))
    points, segments = trace(
        octant, ALONG_X, slabs, AttenuationFile=str(tmp_path / "mu.txt"), BandWeights=[*weights]
    )
    assert_close(points["Transmission"], transmission(np.ones((1, 1024)), coefficients, weights))
    assert_close(points["PathLength_1023"], [1])
    assert_array_equal(segments["Body"], range(1024))


def test_names_stay_as_typed_and_never_collide(octant):
    names = ['Pb/Sn 60% "α"', "4", "x", "x", "", "x_3"]  # noqa: RUF001
    slabs = boxes(*(([x * x, 0, 0], [(x + 1) ** 2, 1, 1]) for x in range(6)), names=names)
    points, _ = trace(octant, ALONG_X, slabs)
    titles = [names[0], "4", "x", "x_3_3", "4_4", "x_3"]
    assert_close([points[f"PathLength_{title}"][0] for title in titles], [1, 3, 5, 7, 9, 11])


def test_a_second_run_leaves_no_results_of_the_first(octant):
    table = {"Attenuation": rows_of([[1], [1]]), "WriteBandTransmissions": 1}
    first = make(octant, ALONG_X, side_by_side(), **table)
    second = octant.apply(octant.make("PathLength", first, box()))
    assert sorted(names_of(second)) == ["Aim", "PathLength", "PathLength_0"]
    assert "PathLength_1" in output_of(first)


def test_a_table_names_materials_as_the_assembly_does(octant, tmp_path):
    for x, name in enumerate("abcd"):
        write_part(tmp_path / f"{name}.stl", CUBE_POINTS + np.array([x, 0, 0]))
    # The name "0" is not the id 0, lead goes by its id, and bone is in another case.
    (tmp_path / "parts.csv").write_text("a.stl,Bone\nb.stl,lead\nc.stl,0\nd.stl,Bone")
    (tmp_path / "mu.csv").write_text("bone,0,1\n1,0,0.1\n0,0,0.01\nunused,0,9")
    parts = simple.OctantAssemblyReader(FileName=str(tmp_path / "parts.csv"))
    proxy = make(octant, ALONG_X, parts, AttenuationFile=str(tmp_path / "mu.csv"))
    points = octant.apply(proxy)
    assert_close(points["PathLength_Bone"], [2])
    assert_close(points["Transmission"], [np.exp(-2.11)])

    (tmp_path / "mu.csv").write_text("Bone,0,1\nlead,0,1\n1,0,1")
    proxy.SMProxy.InvokeCommand("ReloadAttenuationFile")
    assert "material lead twice" in octant.error(proxy)


def test_only_a_crossed_material_must_be_in_the_table(octant):
    surface = side_by_side(names=["bone", "lead"])
    proxy = make(octant, ALONG_X, surface, Attenuation=[0, 0, 0.5], WriteSegments=1)
    assert "material 1 (lead)" in octant.error(proxy)
    proxy.MaxLength = 1.5
    assert_close(octant.apply(proxy)["Transmission"], [np.exp(-0.25)])


@pytest.mark.parametrize(
    ("rows", "weights", "cause"),
    [
        (
            [0, 0, 1, 7, 0, -0.5],
            [],
            "row 2: material 7 has the negative coefficient -0.5 in band 0",
        ),
        ([0, 0, np.nan], [], "material 0 has the non-finite coefficient nan"),
        ([0, 0, np.inf], [], "material 0 has the non-finite coefficient inf"),
        ([0, 0, 1, 0, 0, 1], [], "material 0 has band 0 twice"),
        ([0, 0, 1, 0, 1, 1, 5, 1, 1], [], "material 5 lacks band 0"),
        ([0, 0, 1], [1, 1], "material 0 lacks band 1"),
        ([0, 2e9, 1], [], "material 0 lacks band 0"),
        ([0, 0, 1, 0, 1, 1], [1], "has band 1, but BandWeights has only 1 weight"),
        ([0, 0.5, 1], [], "material 0 has the band 0.5"),
        ([-1, 0, 1], [], "the material -1 is not an id"),
        ([0, 0, 1], [-2], "band 0 the weight -2"),
        ([0, 0, 1], [0], "All BandWeights are 0"),
    ],
)
def test_an_impossible_spectrum_is_an_error_that_names_it(octant, rows, weights, cause):
    proxy = make(octant, ALONG_X, box(), Attenuation=rows, BandWeights=weights)
    assert cause in octant.error(proxy)
    proxy.Attenuation, proxy.BandWeights = [], [2, 1]
    assert "Transmission" not in octant.apply(proxy)


def test_too_many_arrays_are_refused_with_their_size(octant, monkeypatch):
    monkeypatch.setenv("OCTANT_OUTPUT_LIMIT_KIB", "4096")
    error = octant.error(octant.make("PathLength", image(64), side_by_side()))
    assert "would need 6.0 MiB" in error
    assert "WriteMaterialLengths" in error
