"""Searches among points that are spread over ranks give the serial answer."""

import numpy as np
import pytest
from harness import Output
from ranks import COUNT, RANK, compare, gather, leaves_of, own_slice, whole_of
from shapes import (
    DUPLICATE,
    GHOSTS,
    cloud,
    multiblock,
    on_sphere,
    with_box,
    with_point_array,
    with_point_texts,
)

SIZE = 6000


def by_x(points):
    return points[np.argsort(points[:, 0], kind="stable")]


def clumps(random):
    """Dense and sparse parts, a far stray, a heap of copies, and a few pairs of them."""
    centres = random.random((12, 3))[random.integers(12, size=SIZE)]
    points = centres + random.normal(size=(SIZE, 3)) * random.choice([0.003, 0.1], (SIZE, 1))
    points[:100], points[100:140] = points[140], points[200:240]
    points[-1] = [0.5, 1e9, 0]
    return by_x(points)


LAYOUTS = {
    "slabs": lambda random: by_x(random.random((SIZE, 3)) * [8, 1, 1]),
    "mixed": lambda random: random.random((SIZE // 4, 3)),
    "clumps": clumps,
    "lattice": lambda _: np.indices((40, 12, 12)).reshape(3, -1).T * 0.1,
    "shell": lambda random: by_x(on_sphere(random, SIZE)) + np.array([6e5, 5e6, 200]),
    "few": lambda random: random.random((5, 3)),
}
SEARCHES = {
    "nearest": ("Neighbors", {"WriteIds": 1, "WriteGraph": 1, "Count": 6}),
    "radius": ("Neighbors", {"Search": "Radius", "WriteIds": 1, "WriteGraph": 1, "Count": 4}),
    "friends": ("Clusters", {}),
    "dbscan": ("Clusters", {"MinPoints": 14}),
    "normals": ("Normals", {"Orientation": "Direction"}),
    "consistent": ("Normals", {}),
    "outliers": ("Outliers", {}),
    "removal": ("Outliers", {"Remove": 1, "Threshold": 1.2}),
    "subsample": ("Subsample", {}),
    "smooth": ("Smooth", {"Iterations": 2}),
}


def spread(points, has_empty_rank=False, box=None, **arrays):
    def make(part):
        data = cloud(points[part], points.dtype)
        if data.GetNumberOfPoints() == 0:
            return type(data)()
        for name, values in arrays.items():
            add = with_point_texts if values.dtype.kind == "U" else with_point_array
            add(data, name, values[part])
        return with_box(data, box, [1, 1, 0]) if box else data

    return make(own_slice(len(points), has_empty_rank)), make(slice(None))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("search", SEARCHES)
def test_a_search(octant, random, search, layout):
    name, properties = SEARCHES[search]
    has_empty_rank = layout in ("shell", "few") and COUNT > 2
    compare(octant, name, {"Input": spread(LAYOUTS[layout](random), has_empty_rank)}, **properties)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_contacts_of_a_chosen_radius(octant, random, layout):
    compare(octant, "Contacts", {"Input": spread(LAYOUTS[layout](random))}, "No radii are given")


@pytest.mark.parametrize("min_points", [1, 3])
def test_many_clusters_are_ranked_together(octant, random, min_points):
    data = spread(LAYOUTS["slabs"](random))
    serial = compare(octant, "Clusters", {"Input": data}, Radius=0.085, MinPoints=min_points)
    assert serial.field("ClusterCount") > 100


def test_a_large_count(octant, random):
    compare(octant, "Neighbors", {"Input": spread(LAYOUTS["slabs"](random))}, Count=100)


@pytest.mark.parametrize("drift", [0, 3])
@pytest.mark.parametrize("search", ["nearest", "radius", "dbscan", "contacts"])
def test_a_periodic_box_that_an_empty_rank_lacks(octant, random, search, drift):
    points = LAYOUTS["slabs"](random) + random.integers(-drift, drift + 1, (SIZE, 1)) * [0, 1, 0]
    data = spread(points, COUNT > 2, [0, 8, 0, 1, 0, 1], Radius=random.uniform(0.02, 0.08, SIZE))
    name, properties = SEARCHES.get(search, ("Contacts", {"Gap": 0.01}))
    compare(octant, name, {"Input": data}, **properties)


def test_a_boulder_touches_grains_on_other_ranks(octant, random):
    radii = random.uniform(0.02, 0.06, SIZE)
    radii[[SIZE // 5, SIZE // 2]], radii[7] = 0.7, -1
    data = spread(LAYOUTS["slabs"](random).astype(np.float32), radius=radii)
    serial = compare(octant, "Contacts", {"Input": data}, "Skipped 1 point")
    assert serial["Coordination"].max() > 500


def test_radii_by_point_make_a_graph_from_either_end(octant, random):
    data = spread(LAYOUTS["slabs"](random), Reach=random.choice([0.01, 0.2], SIZE))
    compare(
        octant, "Neighbors", {"Input": data}, Search="Radius", RadiusArray="Reach", WriteGraph=1
    )


@pytest.mark.parametrize("search", ["nearest", "outliers", "subsample"])
def test_unusable_points_are_counted_once(octant, random, search):
    points = LAYOUTS["slabs"](random)
    points[[0, SIZE // 2, -1]] = np.nan
    name, properties = SEARCHES[search]
    compare(octant, name, {"Input": spread(points)}, "Skipped 3 points", **properties)


@pytest.mark.parametrize("search", ["nearest", "dbscan", "outliers"])
def test_ghosts_get_the_values_of_owners_elsewhere(octant, random, search):
    points, flags = LAYOUTS["slabs"](random), np.zeros(SIZE, np.uint8)
    ghosts = np.arange(0, SIZE, 50)
    points[ghosts], flags[ghosts] = points[random.permutation(ghosts) + 1], DUPLICATE
    name, properties = SEARCHES[search]
    compare(octant, name, {"Input": spread(points, **{GHOSTS: flags})}, **properties)


@pytest.mark.parametrize("search", ["nearest", "friends"])
def test_blocks_that_not_every_rank_has(octant, random, search):
    halves = [LAYOUTS["slabs"](random)[::2] for _ in range(2)]
    first, second = spread(halves[0], True), spread(halves[1])
    own = multiblock(first[0] if first[0].GetNumberOfPoints() else None, None, second[0])
    data = {"Input": (own, multiblock(first[1], None, second[1]))}
    if search == "friends":
        compare(octant, "Clusters", data, Radius=0.085)
    else:
        compare(octant, "Neighbors", data, WriteIds=1, Count=3)


def test_an_empty_rank_whose_data_has_another_type(octant, random):
    own, whole = spread(LAYOUTS["slabs"](random), True)
    own = multiblock(own) if own.GetNumberOfPoints() else own
    nearest = [Output(leaf)["NearestId"] for _, leaf in leaves_of(octant.neighbors(own).data)]
    expected = next(whole_of(octant.make("Neighbors", multiblock(whole))).leaves())["NearestId"]
    np.testing.assert_array_equal(np.concatenate(gather(nearest[0])), expected)


@pytest.mark.parametrize("layout", ["slabs", "clumps", "lattice", "few"])
@pytest.mark.parametrize("offset", [0, 30])
def test_distance_to_a_source_that_is_cut_otherwise(octant, random, layout, offset):
    source = LAYOUTS[layout](random)
    queries = source[::-4].round(1) + np.array([0, offset, 0])
    inputs = {"Input": spread(queries, COUNT > 2), "Source": spread(source)}
    compare(octant, "CloudDistance", inputs)


@pytest.mark.parametrize(
    "properties", [{}, {"Radius": 0.12, "Kernel": "Gaussian"}, {"Kernel": "Nearest"}]
)
def test_interpolation(octant, random, properties):
    source = LAYOUTS["slabs"](random)
    # Only the last rank can see that these are no labels.
    types = np.r_[random.integers(5, size=SIZE - 1), 0.5]
    arrays = {"Type": types, "Id": np.arange(SIZE), "Name": np.arange(SIZE).astype(str)}
    inputs = {"Input": spread(source[::5] + 0.01), "Source": spread(source, COUNT > 2, **arrays)}
    compare(octant, "Interpolate", inputs, **properties)


def test_reported_ids_are_global_ids(octant, random):
    points, ids = LAYOUTS["slabs"](random), random.permutation(SIZE).astype(np.int32) * 7
    own, _ = spread(points, Tag=ids)
    own.GetPointData().SetActiveGlobalIds("Tag")
    nearest = np.concatenate(gather(octant.neighbors(own)["NearestId"]))
    expected = [np.argsort(np.linalg.norm(points - point, axis=1))[1] for point in points[::20]]
    np.testing.assert_array_equal(nearest[::20], ids[expected] if COUNT > 1 else expected)


def test_compact_pieces_take_less_memory_than_the_whole(octant, random):
    points = by_x(random.random((60_000, 3)))
    size = len(points) // COUNT
    proxy = octant.make("Neighbors", cloud(points.reshape(COUNT, size, 3)[RANK]))
    octant.apply(proxy)
    proxy.UpdatePropertyInformation()
    # In blocks, since the CPU reads one block in place, but must join a piece and its halo.
    serial = octant.make("Neighbors", multiblock(cloud(points[:1]), cloud(points[1:])))
    whole_of(serial)
    serial.UpdatePropertyInformation()
    # A slab's halo is two layers, as thick as the half ball that holds 17 points at its faces.
    halo = 2 * (17 / len(points) / (2 / 3 * np.pi)) ** (1 / 3)
    assert proxy.GetPropertyValue("BorrowedPoints") < halo * len(points)
    share = proxy.GetPropertyValue("PeakBytes") / serial.GetPropertyValue("PeakBytes")
    assert share < 1 / COUNT + halo
