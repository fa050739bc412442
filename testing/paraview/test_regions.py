"""Each label of a volume's cells has a closed skin of its own."""

import numpy as np
import pytest
import shapes
from harness import source
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance
from shapes import DUPLICATE, GHOSTS, cloud, grid, image, lattice, with_cell_array
from vtkmodules import vtkCommonDataModel as model

SIZE = 5
CENTERS = lattice(SIZE) + 0.5
# Around the diagonal of a voxel.
TETRAHEDRA = [[0, 1, 3, 7], [0, 3, 2, 7], [0, 2, 6, 7], [0, 6, 4, 7], [0, 4, 5, 7], [0, 5, 1, 7]]


def unstructured(labels, name, kind, pieces):
    strides = (SIZE + 1) ** np.arange(3)
    voxels = ((lattice(SIZE)[:, None] + shapes.CUBE_POINTS) @ strides).astype(int)
    data = grid(lattice(SIZE + 1), [(kind, voxel[piece]) for voxel in voxels for piece in pieces])
    return with_cell_array(data, name, np.repeat(labels.ravel(), len(pieces)))


def slabs(labels, name, ghosts):
    """Two partitions along z, which overlap by so many layers of ghosts."""
    partitions = []
    for first, end in [(0, 2), (2, SIZE)]:
        layers = np.arange(max(first - ghosts, 0), min(end + ghosts, SIZE))
        data = image((SIZE + 1, SIZE + 1, len(layers) + 1), origin=(0, 0, layers[0]))
        flags = np.repeat((layers < first) | (layers >= end), SIZE**2) * DUPLICATE
        with_cell_array(data, GHOSTS, np.uint8(flags))
        partitions.append(with_cell_array(data, name, labels[layers].ravel()))
    return shapes.partitioned(*partitions)


def voxels(labels, name="Body", **placement):
    return with_cell_array(image(SIZE + 1, **placement), name, labels.ravel())


VOLUMES = {
    "image": voxels,
    "voxels": lambda *labels: unstructured(*labels, model.VTK_VOXEL, [np.arange(8)]),
    "tetrahedra": lambda *labels: unstructured(*labels, model.VTK_TETRA, TETRAHEDRA),
    "partitions": lambda *labels: slabs(*labels, 0),
    "ghosts": lambda *labels: slabs(*labels, 1),
}


def core():
    """By z, y and x: label 1 in the middle of label 0."""
    return np.pad([[[1]]], 2)


@pytest.mark.parametrize("name", ["Body", "Material"])
@pytest.mark.parametrize("kind", VOLUMES)
def test_random_labels(octant, random, kind, name):
    for shares in [1 / 3, 1 / 3, 1 / 3], [0.85, 0.1, 0.05]:
        labels = random.choice(3, (SIZE,) * 3, p=shares).astype(np.uint8)
        volume = source(VOLUMES[kind](labels, name))
        inside = octant.run("ClassifyPoints", cloud(CENTERS), volume)
        assert_array_equal(inside[name], labels.ravel())
        assert_array_equal(inside["BodyCount"], 1)
        paths = octant.run("PathLength", cloud(CENTERS[: SIZE**2] - [0, 0, 1]), volume)
        for label in np.unique(labels):
            assert_close(paths[f"PathLength_{label}"], (labels == label).sum(axis=0).ravel())


@pytest.mark.parametrize("kind", VOLUMES)
def test_regions_are_sound_solids_without_seams(octant, kind):
    checked = octant.run("MeshCheck", VOLUMES[kind](core(), "Body"))
    assert checked.field("DefectCount") == 0
    assert_close(checked.field("BodyVolume"), [124, 1])
    assert_close(checked.field("BodyArea"), [156, 6])


def test_the_other_filters_see_an_inner_region(octant):
    volume = voxels(core())
    hits = octant.run("RayCast", cloud([[2.5, 2.5, 1], [2.5, 2.5, 2.5]]), volume)
    assert_array_equal(hits["HitBody"], [0, 1])
    assert_close(hits["HitNormal"], [[0, 0, 1]] * 2)
    picture = octant.run("Radiograph", volume, Pixels=[1, 1], Attenuation=[0, 0, 0, 1, 0, 5])
    assert_close(picture["Transmission"], np.exp(-5))
    assert_close(octant.run("WallThickness", volume)["Thickness"][62], 1)


@pytest.mark.parametrize("written", [0, 1])
def test_a_distance_field_measures_to_the_walls(octant, written):
    volume = voxels(core(), "Material")
    field = octant.run("DistanceField", volume, Dimensions=[1, 1, 1], WriteBodies=written)
    assert_close(field["Distance"], [-0.5])


@pytest.mark.parametrize("undivided", [{}, {"BodiesFrom": "Blocks"}, {"InputBodiesFrom": "Blocks"}])
def test_the_regions_of_one_volume_touch(octant, undivided):
    clash = octant.run("Clash", voxels(core()), voxels(core()), **undivided)
    assert clash.field("ClashState") == "Touching"
    assert clash["Clash"][62] == 1


def test_surface_distance_and_exposure_keep_the_outer_skin(octant):
    volume = voxels(core())
    assert_close(octant.distance(cloud(CENTERS), volume)["Distance"], box_distance(CENTERS, 0, 5))
    sight = {"Mode": "Viewpoint", "Viewpoint": [1, 1, 1]}
    assert_array_equal(octant.run("Exposure", cloud(CENTERS), volume, **sight)["Exposure"], 1)


def test_only_a_divided_volume_has_a_tree_of_its_own(octant, random):
    origin = random.random(3)
    octant.distance(cloud(CENTERS), image(SIZE + 1, origin=origin))
    for labels, reused in [(core() * 0 + 7, 1), (core(), 0), (core(), 1), (np.roll(core(), 1), 0)]:
        output = octant.run("ClassifyPoints", cloud(CENTERS), voxels(labels, origin=origin))
        assert output.field("OctantTreeReused") == reused


def test_shells_cannot_tell_the_materials_of_a_volume(octant):
    volume = voxels(core(), "Material")
    proxy = octant.make("ClassifyPoints", cloud(CENTERS), volume, BodiesFrom="Shells")
    assert "volume of several materials" in octant.error(proxy)
