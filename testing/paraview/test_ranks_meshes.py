"""Meshes, grids and detectors that are spread over ranks give the serial answer."""

from itertools import pairwise

import numpy as np
import pytest
from assemblies import boxes, with_names
from comparison import arrays_in, assert_joined, assert_same, assert_same_tables, columns_of
from harness import Output, output_of, source, update
from paraview import simple
from ranks import COUNT, RANK, bounds_of, compare, gather, leaves_of, own_slice, whole_of
from shapes import (
    DUPLICATE,
    GHOSTS,
    box,
    cloud,
    collection,
    mesh,
    multiblock,
    points_of,
    with_cell_array,
    with_point_array,
)
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersSources import vtkSphereSource

ATTENUATION = [0, 0, 0.5, 1, 0, 2.0]
QUERIES = {
    "SurfaceDistance": {"WriteClosestCell": 1, "WriteClosestPoint": 1},
    "ClassifyPoints": {"WriteWindingNumber": 1},
    "RayCast": {},
    "PathLength": {"WriteSegments": 1, "Attenuation": ATTENUATION},
    "Exposure": {"RayCount": 8},
}
IMAGES = {
    "DistanceField": {"Dimensions": [9, 8, 7]},
    "Radiograph": {"Pixels": [15, 12], "Beam": "Cone", "Attenuation": ATTENUATION},
}


def balls(random, center=0.0):
    """The points, triangles and bodies of a rough ball with a smaller one inside."""
    sphere = vtkSphereSource()
    sphere.SetThetaResolution(14)
    sphere.SetPhiResolution(11)
    sphere.Update()
    unit = points_of(sphere.GetOutput())
    faces = vtk_to_numpy(sphere.GetOutput().GetPolys().GetConnectivityArray()).reshape(-1, 3)
    points = np.vstack(
        [unit * size * random.uniform(0.97, 1.03, (len(unit), 1)) for size in (2, 1)]
    )
    return points + center, np.vstack([faces, faces + len(unit)]), np.repeat([0, 1], len(faces))


def cut(points, faces, bodies, has_empty_rank=False):
    """Pieces that repeat their seam points, and the whole in which the repeats are ghosts."""
    bounds = bounds_of(len(faces), has_empty_rank)
    used = [np.unique(faces[start:end], return_inverse=True) for start, end in pairwise(bounds)]

    def make(ids, corners, labels):
        data = with_cell_array(mesh(points[ids], corners.reshape(-1, 3)), "Body", labels)
        return with_names(data, BodyNames=["Shell", "Core"])

    starts = np.cumsum([0, *(len(ids) for ids, _ in used)])
    all_ids = np.concatenate([ids for ids, _ in used])
    whole = make(
        all_ids,
        np.concatenate([c + start for (_, c), start in zip(used, starts[:-1], strict=True)]),
        bodies,
    )
    flags = np.full(len(all_ids), DUPLICATE, np.uint8)
    flags[np.unique(all_ids, return_index=True)[1]] = 0
    own = make(*used[RANK], bodies[own_slice(len(faces), has_empty_rank)])
    return own, with_point_array(whole, GHOSTS, flags)


def scattered(random, size=500):
    points = random.uniform(-1.2, 1.2, (size, 3))
    return cloud(points[own_slice(size, COUNT > 2)]), cloud(points)


def by_position(pieces):
    """The point columns of some pieces, with one row for each position."""
    pieces = [piece for piece in pieces if len(piece["point", "position"])]
    columns = {
        key: np.concatenate([p[key] for p in pieces]) for key in pieces[0] if key[0] == "point"
    }
    _, firsts, rows = np.unique(
        columns["point", "position"], axis=0, return_index=True, return_inverse=True
    )
    for key, values in columns.items():
        assert_same(values[firsts][rows], values, key)
    return {key: values[firsts] for key, values in columns.items()}


def compare_by_position(octant, make, ignored=()):
    """`make` gives a pipeline of sources that split themselves."""
    proxy = make()
    messages = update(proxy)
    data = output_of(proxy).data
    pieces, fields = gather(columns_of(data)), arrays_in(data.GetFieldData())
    serial = whole_of(make()).data
    assert messages.errors == []
    assert_same_tables(fields, arrays_in(serial.GetFieldData()))

    def table(parts):
        return by_position(
            [{k: v for k, v in part.items() if k[1] not in ignored} for part in parts]
        )

    assert_same_tables(table(pieces), table([columns_of(serial)]))
    return pieces


@pytest.mark.parametrize("name", QUERIES)
def test_queries_against_a_cut_mesh(octant, random, name):
    inputs = {"Input": scattered(random), "Surface": cut(*balls(random))}
    compare(octant, name, inputs, **QUERIES[name])


@pytest.mark.parametrize("name", ["SurfaceDistance", "ClassifyPoints"])
def test_summaries_count_seam_points_once(octant, random, name):
    inputs = {"Input": cut(*balls(random, 0.3)), "Surface": cut(*balls(random), True)}
    compare(octant, name, inputs)


@pytest.mark.parametrize("has_empty_rank", [False, True])
@pytest.mark.parametrize("name", ["MeshCheck", "WallThickness", "Smooth", "Neighbors", "Subsample"])
def test_a_cut_mesh_as_the_input(octant, random, name, has_empty_rank):
    compare(octant, name, {"Input": cut(*balls(random), has_empty_rank)})


def test_the_octree_is_dealt_out(octant, random):
    own, whole = cut(*balls(random))
    sizes = gather(octant.octree(own)["Count"])
    assert_same(np.concatenate(sizes), whole_of(octant.make("Octree", whole))["Count"], "Count")


def test_a_clash(octant, random):
    inputs = {"Input": cut(*balls(random, 0.4)), "Surface": cut(*balls(random), True)}
    assert compare(octant, "Clash", inputs).field("ClashState") == "Penetrating"


def test_an_alignment(octant, random):
    points, faces, bodies = balls(random)
    moved = points * [1, 1.3, 1.7]
    inputs = {"Input": cut(moved + 0.02, faces, bodies), "Target": cut(moved, faces, bodies)}
    assert compare(octant, "Align", inputs).field("RMSAfter") < 1e-6


@pytest.mark.parametrize("kind", [multiblock, lambda *parts: collection(*([p] for p in parts))])
def test_blocks_on_different_ranks_keep_their_numbers(octant, random, kind):
    parts = [box(-1, 0), None, box(0, 1), box(-0.7, -0.2)]
    own = [part if number % COUNT == RANK else None for number, part in enumerate(parts)]
    inputs = {"Input": scattered(random), "Surface": (kind(*own), kind(*parts))}
    assert compare(octant, "ClassifyPoints", inputs).field("BodyIds") == [0, 2, 3]
    compare(octant, "SurfaceDistance", inputs, WriteClosestCell=1)


def test_partitions_that_are_dealt_out_keep_their_numbers(octant, random):
    parts = [box(x, x + 0.2) for x in np.linspace(-1, 1, 2 * COUNT)]
    own = collection(parts[2 * RANK : 2 * RANK + 2], [box(0.9, 1.2)] if RANK == 0 else [None])
    inputs = {"Input": scattered(random), "Surface": (own, collection(parts, [box(0.9, 1.2)]))}
    compare(octant, "SurfaceDistance", inputs, WriteClosestCell=1)


def test_reported_cells_are_global_ids(octant):
    whole = boxes((0, 1), (2, 3))
    faces = vtk_to_numpy(whole.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    own = mesh(points_of(whole), faces[own_slice(24)])
    with_cell_array(own, "Tag", np.arange(100, 124)[own_slice(24)])
    own.GetCellData().SetActiveGlobalIds("Tag")
    centres = cloud(points_of(whole)[faces].mean(axis=1))
    found = octant.distance(centres, own, WriteClosestCell=1)["ClosestCell"]
    assert_same(found, np.arange(24) + (100 if COUNT > 1 else 0), "ClosestCell")


@pytest.mark.parametrize("name", ["SurfaceDistance", "Neighbors", "Clusters", "Outliers"])
def test_sources_that_split_themselves(octant, name):
    def make():
        volume = simple.Wavelet(WholeExtent=[-6, 6, -5, 5, -4, 4])
        sphere = simple.Sphere(Radius=3.3, ThetaResolution=24, PhiResolution=15)
        return octant.make(name, volume, sphere if name == "SurfaceDistance" else None)

    compare_by_position(octant, make, ignored={"NearestId"})


@pytest.mark.parametrize("name", ["WallThickness", "MeshCheck", "Clash"])
def test_ghost_cells_get_their_owners_values(octant, name):
    def make():
        volume = simple.Wavelet(WholeExtent=[0, 12, 0, 10, 0, 8])
        sphere = simple.Sphere(Center=[6, 5, 4], Radius=4.5)
        return octant.make(name, volume, sphere if name == "Clash" else None)

    algorithm = make().GetClientSideObject()
    algorithm.UpdatePiece(RANK, COUNT, 1)
    piece = algorithm.GetOutputDataObject(0)
    assert piece.HasAnyGhostCells() == (COUNT > 1)
    x, y, z = (slice(*ends) for ends in np.reshape(piece.GetExtent(), (3, 2)))
    whole = arrays_in(whole_of(make()).data.GetCellData())
    expected = {key: values.reshape(8, 10, 12)[z, y, x].ravel() for key, values in whole.items()}
    assert_same_tables(arrays_in(piece.GetCellData()), expected)


@pytest.mark.parametrize("is_image", [True, False])
def test_ghost_cells_leave_no_grooves_in_a_smoothed_volume(octant, is_image):
    def make():
        volume = simple.Wavelet(WholeExtent=[-6, 6, -5, 5, -4, 4])
        cells = simple.Threshold(Input=volume, Scalars=["POINTS", "RTData"], UpperThreshold=1000)
        return octant.make("Smooth", volume if is_image else cells)

    def by_start(data):
        moves = Output(data)["Displacement"]
        return {("point", "position"): (points_of(data) - moves).round(), ("point", "move"): moves}

    algorithm = make().GetClientSideObject()
    algorithm.UpdatePiece(RANK, COUNT, 1)
    pieces = gather(by_start(algorithm.GetOutputDataObject(0)))
    assert_same_tables(by_position(pieces), by_position([by_start(whole_of(make()).data)]))


def test_amr_as_the_input(octant):
    def make():
        return octant.make("SurfaceDistance", simple.AMRGaussianPulseSource(), box())

    proxy = make()
    proxy.UpdatePipeline()
    pieces = gather({n: columns_of(leaf) for n, leaf in leaves_of(output_of(proxy).data)})
    for number, leaf in leaves_of(whole_of(make()).data):
        assert_same_tables(next(p[number] for p in pieces if number in p), columns_of(leaf))


def test_a_volume_has_no_walls_between_its_pieces(octant):
    def make():
        volume = simple.Wavelet(WholeExtent=[-6, 6, -5, 5, -4, 4])
        return octant.make("SurfaceDistance", simple.Plane(XResolution=9, YResolution=9), volume)

    distances = compare_by_position(octant, make)[0]["point", "Distance"]
    assert_same(distances, np.full(len(distances), -4.0), "Distance")


@pytest.mark.parametrize(
    ("name", "properties"),
    [
        *IMAGES.items(),
        ("DistanceField", {"Spacing": 0.3}),
        ("Radiograph", {**IMAGES["Radiograph"], "Pixels": [2, 1]}),
    ],
)
def test_images_are_split(octant, name, properties):
    def make():
        return octant.make(name, simple.Sphere(Radius=1, ThetaResolution=12), **properties)

    sizes = [len(piece["point", "position"]) for piece in compare_by_position(octant, make)]
    assert max(sizes) <= max(1.4 * sum(sizes) / COUNT, 2)


@pytest.mark.parametrize("name", IMAGES)
def test_a_part_of_an_image_is_made_alone(octant, name):
    proxy = octant.make(name, simple.Sphere(Radius=1, ThetaResolution=12), **IMAGES[name])
    algorithm = proxy.GetClientSideObject()
    algorithm.UpdateExtent([2, 5, 1, 3, 0, 0])
    part = output_of(proxy).data
    assert part.GetExtent() == (2, 5, 1, 3, 0, 0)
    columns, fields = columns_of(part), arrays_in(part.GetFieldData())
    algorithm.UpdateWholeExtent()
    whole = output_of(proxy).data
    rows = [whole.ComputePointId([i, j, 0]) for j in range(1, 4) for i in range(2, 6)]
    assert_same_tables(columns, {key: values[rows] for key, values in columns_of(whole).items()})
    assert_same_tables(fields, arrays_in(whole.GetFieldData()))


def test_a_replicated_tree_is_reused(octant, random):
    proxy = octant.make("SurfaceDistance", scattered(random)[0], cut(*balls(random))[0])
    first = octant.apply(proxy).field("OctantTreeReused")
    proxy.Tolerance = 0.1
    assert (first, octant.apply(proxy).field("OctantTreeReused")) == (0, 1)


def test_a_streamed_request_gets_the_whole_answer_once(octant):
    algorithm = octant.make("MeshCheck", simple.Sphere()).GetClientSideObject()
    found = []
    for piece in range(5):
        algorithm.UpdatePiece(piece, 5, 0)
        found.append(algorithm.GetOutputDataObject(0).GetNumberOfCells())
    assert found == [96, 0, 0, 0, 0]


@pytest.mark.parametrize("kind", ["mesh", "blocks", "image"])
def test_a_file_has_the_pieces_of_all_ranks(octant, random, tmp_path, kind):
    path = gather(str(tmp_path / "all.octant"))[0]
    own, whole = cut(*balls(random))
    whole.GetPointData().RemoveArray(GHOSTS)
    data = {"mesh": own, "blocks": multiblock(None, own), "image": simple.Wavelet()}[kind]
    simple.SaveData(path, source(data))
    saved = [leaf for _, leaf in leaves_of(whole_of(simple.OctantTreeReader(FileName=path)).data)]
    gather("All have read it.")
    if kind == "image":
        assert sum(leaf.GetNumberOfCells() for leaf in saved) == 20**3
    else:
        assert_joined([columns_of(leaf) for leaf in saved], columns_of(whole))
        assert_same_tables(arrays_in(saved[0].GetFieldData()), arrays_in(whole.GetFieldData()))
