import numpy as np
import pytest
from harness import source
from numpy.testing import assert_allclose, assert_array_equal
from shapes import (
    DUPLICATE,
    GHOSTS,
    cloud,
    image,
    lattice,
    multiblock,
    points_of,
    texts_of,
    with_point_array,
    with_point_texts,
)


def samples(points, **arrays):
    data = cloud(points)
    for name, values in arrays.items():
        with_point_array(data, name, values)
    return data


def interpolate(octant, data, origin, warning=None, **properties):
    return octant.run("Interpolate", data, warning=warning, Source=source(origin), **properties)


def refusal(octant, origin, **properties):
    proxy = octant.make("Interpolate", cloud(np.eye(3)), Source=source(origin), **properties)
    return octant.error(proxy)


def spline(reach):
    return sum(k * np.maximum(knot - 3 * reach, 0) ** 5 for knot, k in ((3, 1), (2, -6), (1, 15)))


WEIGHTS = {
    "Shepard": lambda distances, radius: distances**-2,
    "Gaussian": lambda distances, radius: np.exp(-((2 * distances / radius) ** 2)),
    "SPH": lambda distances, radius: spline(distances / radius),
    "Nearest": lambda distances, radius: distances == distances.min(axis=1, keepdims=True),
}


@pytest.mark.parametrize("kernel", WEIGHTS)
@pytest.mark.parametrize("radius", [0, 0.4])
def test_each_kernel_follows_its_formula(octant, random, kernel, radius):
    points, probes = random.random((300, 3)), random.random((80, 3))
    arrays = {"T": random.random(300).astype(np.float32), "Stress": random.random((300, 9))}
    output = interpolate(
        octant, cloud(probes), samples(points, **arrays), Kernel=kernel, Radius=radius, Count=12
    )
    distances = np.linalg.norm(probes[:, None] - points, axis=2)
    reach = radius or np.sort(distances)[:, 11:12]
    weights = WEIGHTS[kernel](distances, reach) * (distances <= reach)
    for name, values in arrays.items():
        assert_allclose(output[name], weights / weights.sum(axis=1)[:, None] @ values, 1e-12)
    assert output["Valid"].all()
    assert output.data.GetPointData().GetScalars().GetName() == "T"


def test_shepard_does_not_depend_on_scale(octant, random):
    points, probes, values = random.random((100, 3)), random.random((40, 3)), random.random(100)
    usual, tiny = (
        interpolate(octant, cloud(probes * scale), samples(points * scale, T=values))["T"]
        for scale in (1, 1e-6)
    )
    assert_allclose(tiny, usual, 1e-12)


@pytest.mark.parametrize("radius", [0, 0.5])
def test_a_probe_on_a_point_takes_its_value_beside_nan(octant, random, radius):
    values = random.random(100)
    values[::7] = np.nan
    data = samples(random.random((100, 3)), T=values)
    assert_array_equal(interpolate(octant, data, data, Radius=radius)["T"], values)


@pytest.mark.parametrize("kernel", WEIGHTS)
def test_labels_are_not_blended_and_no_neighbor_is_no_answer(octant, kernel):
    origin = samples(
        [[0, 0, 0], [1, 0, 0]],
        Phase=np.array([1, 3], np.int16),
        particle_id=[1.0, 3.0],
        Serial=np.array([1, 3]) + 2**60,
        T=[1.0, 3.0],
    )
    with_point_texts(origin, "Name", ["air", "Öl"])
    probes = cloud([[0.4, 0, 0], [0.5, 0, 0], [0.6, 0, 0], [9, 0, 0], [np.nan, 0, 0]])
    output = interpolate(octant, probes, origin, "1 point of the Input", Kernel=kernel, Radius=2)
    assert output["Phase"].dtype == np.int16
    assert_array_equal(output["Phase"], [1, 1, 3, -1, -1])
    assert_array_equal(output["particle_id"], [1, 1, 3, np.nan, np.nan])
    assert_array_equal(output["Serial"][:3] - 2**60, [1, 1, 3])
    assert texts_of(output.data, "Name") == ["air", "air", "Öl", "", ""]
    assert_array_equal(output["Valid"], [1, 1, 1, 0, 0])
    assert_array_equal(np.isnan(output["T"]), [0, 0, 0, 1, 1])


@pytest.mark.parametrize("name", ["Fluid", "Grid", "Prototype"])
def test_whole_numbers_under_other_names_are_quantities(octant, name):
    origin = samples([[0, 0, 0], [1, 0, 0]], **{name: [1.0, 3.0]})
    assert interpolate(octant, cloud([[0.5, 0, 0]]), origin)[name] == 2


@pytest.mark.parametrize("dimensions", [2, 3])
def test_sph_sums_with_volumes_and_fades_past_the_fluid(octant, dimensions):
    points = lattice(9, 0.1)[: 9**dimensions]
    ones = np.ones(len(points))
    fluid = samples(points, m=ones * 1000 * 0.1**dimensions, rho=ones * 1000, P=ones * 5)
    middle = points.mean(axis=0)
    output = interpolate(
        octant,
        cloud([middle, np.add(middle, [0.45, 0, 0])]),
        fluid,
        Kernel="SPH",
        Radius=0.36,
        MassArray="m",
        DensityArray="rho",
        Dimensions=dimensions,
    )
    assert_allclose(output["P"], [5, 2.5], 1e-3)
    assert_allclose(output["rho"], [1000, 500], 1e-3)


def test_names_that_clash_lose_nothing(octant):
    data = samples([[0, 0, 0]], T=[7.0], T_Input=[8.0])
    output = interpolate(octant, data, samples([[1, 0, 0]], T=[1.0], Valid=[0.5]))
    names = ["T", "T_Input", "T_Input_2", "Valid", "Valid_Source"]
    assert [output[name][0] for name in names] == [1, 8, 7, 1, 0.5]
    assert data.GetPointData().GetArray("T").GetValue(0) == 7


def test_composites_images_and_ghosts(octant, random):
    points, values = random.random((60, 3)), random.random(60)
    ghost = samples([[0, 0, 0]], T=[99.0], **{GHOSTS: np.array([DUPLICATE], np.uint8)})
    parts = samples(points[:20], T=values[:20]), None, samples(points[20:], T=values[20:]), ghost
    grid = image(4, 0.3)
    output = interpolate(octant, multiblock(cloud(points[:5]), grid), multiblock(*parts))
    own, sampled = output.leaves()
    expected = interpolate(octant, cloud(points_of(grid)), samples(points, T=values))
    assert sampled.data.IsA("vtkImageData")
    assert GHOSTS not in sampled
    assert_array_equal(own["T"], values[:5])
    assert_allclose(sampled["T"], expected["T"], 1e-12)


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        ({"Count": 0}, "Count"),
        ({"Radius": -1}, "Radius"),
        ({"Power": 0}, "Power"),
        ({"Kernel": "Gaussian", "Sharpness": np.nan}, "Sharpness"),
        ({"Kernel": "SPH", "MassArray": "T"}, "both MassArray and DensityArray"),
        ({"Kernel": "SPH", "MassArray": "T", "DensityArray": ["POINTS", "rho"]}, "'rho'"),
    ],
)
def test_impossible_settings_are_refused(octant, properties, cause):
    assert cause in refusal(octant, samples([[0, 0, 0]], T=[1.0]), **properties)


def test_an_empty_source_is_refused(octant):
    assert "Source is empty" in refusal(octant, cloud([]))
