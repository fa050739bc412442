"""The .octant writer and reader: what comes back, and the trees that come with it."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from archives import (
    DATA_SETS,
    everything,
    facts_of,
    full_mesh,
    load,
    named,
    save,
    sections_of,
    stamp_place,
    turned_image,
    write_sections,
    writer_of,
)
from assemblies import boxes
from harness import Octant, delete_all, output_of, source, update
from numpy.testing import assert_array_equal
from oracles import assert_close, box_distance, nearest
from paraview import simple
from shapes import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    box,
    cloud,
    collection,
    image,
    mesh,
    multiblock,
    points_of,
    with_cell_array,
)
from test_every_filter import NAMES, arrays_of, assert_same_arrays, run
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkSOADataArrayTemplate

VERSION_1 = Path(__file__).parents[1] / "fuzz/archive/version1.octant"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data.octant"


def reopened(make, file, **properties):
    """The reader of data that the process no longer has a tree for."""
    save(make(), file, **properties)
    delete_all()
    return load(file)


def assembled_collection():
    data = named(collection([box(), box(2, 3)], [], [turned_image()]), "boxes", "none")
    assembly = model.vtkDataAssembly()
    assembly.AddDataSetIndex(assembly.AddNode("housing"), 2)
    data.SetDataAssembly(assembly)
    return data


def in_separate_components():
    data, points = box(), vtkSOADataArrayTemplate["float32"]()
    points.DeepCopy(data.GetPoints().GetData())
    data.GetPoints().SetData(points)
    return data


def with_namesakes():
    data = with_cell_array(with_cell_array(box(), "a", range(12)), "b", np.zeros(12))
    data.GetCellData().GetArray("b").SetName("a")
    return data


KINDS = DATA_SETS | {
    "blocks": everything,
    "collection": assembled_collection,
    "separate components": in_separate_components,
    "namesakes": with_namesakes,
    "empty mesh": model.vtkPolyData,
    "empty grid": model.vtkUnstructuredGrid,
    "empty image": model.vtkImageData,
    "empty blocks": lambda: multiblock(None, cloud([])),
}


@pytest.mark.parametrize("kind", KINDS)
def test_data_comes_back_whole(file, kind):
    data = KINDS[kind]()
    assert facts_of(output_of(load(save(data, file))).data) == facts_of(data)


def test_a_version_1_file_opens_and_its_old_trees_are_rebuilt(octant):
    reader = load(VERSION_1)
    assert facts_of(output_of(reader).data) == facts_of(everything())
    output = octant.distance(cloud([[0.5, 0.5, 0.4], [0.5, -1, 0.5]]), reader, Sign="None")
    assert_close(output["Distance"], [0.4, 1])
    assert output.field("OctantTreeReused") == 0


def test_the_file_is_laid_out_as_documented(file, random):
    points = random.random((40_000, 3))
    sections = sections_of(save(cloud(points), file))
    assert sections[1] == points.tobytes()
    assert stamp_place(sections) == 2
    assert write_sections(sections, file.with_stem("copy")).read_bytes() == file.read_bytes()


def test_save_data_and_open_data_file_know_the_extension(file):
    simple.SaveData(str(file), simple.Sphere(ThetaResolution=11))
    reader = simple.OpenDataFile(str(file))
    assert reader.GetXMLName() == "OctantTreeReader"
    reader.UpdatePipeline()
    assert reader.GetDataInformation().GetNumberOfCells() == 132


def test_the_current_time_step_is_saved(file):
    moving = simple.TimeSource(XAmplitude=1)
    assert update(writer_of(moving, file), 0.25).errors == []
    expected = output_of(moving).data.GetBounds()
    assert expected[0] != 0
    assert output_of(load(file)).data.GetBounds() == expected


def test_image_filters_can_follow_the_reader(file):
    reader = simple.OctantTreeReader(FileName=str(save(turned_image(), file)))
    subset = simple.ExtractSubset(Input=reader, VOI=[0, 1, 2, 2, 0, 0])
    assert update(subset).errors == []
    assert_array_equal(output_of(subset)["value"], [1, 2])


def test_the_reader_follows_its_file_name_to_another_type(file):
    reader = load(save(turned_image(), file))
    reader.FileName = str(save(full_mesh(), file.with_stem("other")))
    assert update(reader).errors == []
    assert facts_of(output_of(reader).data) == facts_of(full_mesh())


# Smooth takes a mesh by its edges.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "Smooth"])
def test_every_filter_reuses_the_tree_and_gives_the_same_answers(octant, random, file, name):
    high = 1 + random.random()
    make = lambda: boxes((0, high), (0.25, 0.75), Body=[0, 1], Material=[3, 3])  # noqa: E731
    reader = reopened(make, file)
    loaded = run(octant, name, reader, reader)
    assert loaded.field("OctantTreeReused") == 1
    answers = arrays_of(loaded.data)
    del reader, loaded
    delete_all()
    data = make()
    assert_same_arrays(answers, arrays_of(run(octant, name, data, data).data))


def soup(size):
    corners = CUBE_POINTS[CUBE_TRIANGLES].reshape(-1, 3) * size
    return mesh(corners + np.arange(36)[:, None] % 5 * 1e-8, np.arange(36).reshape(-1, 3))


def labelled_volume(size):
    return with_cell_array(image(3, size / 2), "Material", np.arange(8) % 2)


SURFACES = {
    "quads": lambda size: mesh(CUBE_POINTS * size, CUBE_QUADS),
    "hole": lambda size: mesh(CUBE_POINTS * size, CUBE_TRIANGLES[1:]),
    "cracks": soup,
    "copies": lambda size: boxes(*[(0, size)] * 20, Body=range(20)),
    "patches": lambda size: multiblock(*(mesh(CUBE_POINTS * size, [q]) for q in CUBE_QUADS)),
    "volume": labelled_volume,
}


@pytest.mark.parametrize("writer", ["CPU", "own"])
@pytest.mark.parametrize("kind", SURFACES)
def test_a_loaded_surface_answers_as_a_built_one(octant, random, file, kind, writer):
    size, points = 1 + random.random(), random.uniform(-0.5, 2.5, (200, 3))

    def answers_for(surface, reused):
        outputs = [
            octant.distance(cloud(points), surface, WriteClosestCell=True),
            octant.run("ClassifyPoints", cloud(points), surface),
        ]
        assert outputs[0].field("OctantTreeReused") == reused
        assert outputs[1].field("OctantTreeReused") >= reused
        return arrays_of(outputs[0].data) | arrays_of(outputs[1].data)

    built = answers_for(SURFACES[kind](size), 0)
    delete_all()
    backend = octant.backend if writer == "own" else writer
    reader = reopened(lambda: SURFACES[kind](size), file, Backend=backend)
    assert_same_arrays(answers_for(reader, 1), built)


def test_a_large_tree_from_one_backend_serves_the_other(octant, random, file):
    sphere = simple.Sphere(ThetaResolution=150, PhiResolution=150, Radius=1 + random.random())
    points = random.normal(size=(300, 3))
    expected = octant.distance(cloud(points), sphere)["Distance"]
    save(sphere, file, Backend=octant.backend)
    del sphere
    delete_all()
    output = Octant("CPU").distance(cloud(points), load(file))
    assert output.field("OctantTreeReused") == 1
    assert_array_equal(output["Distance"], expected)


def test_a_point_tree_with_a_pile_and_a_stray_is_reused(octant, random, file):
    points = np.vstack([random.random((300, 3)), np.full((200, 3), 0.5), [[1e9, 0, 0]]])
    reader = reopened(lambda: cloud(np.vstack([points, [[np.nan, 0, 0]]])), file)
    output = octant.neighbors(reader, "1 point", Count=4, WriteIds=True)
    assert output.field("OctantTreeReused") == 1
    assert_array_equal(output["NeighborIds"][:-1], nearest(points, 4)[0])


def test_the_solids_come_from_the_file_unless_the_bodies_differ(octant, random, file):
    size = 1 + random.random()
    make = lambda: boxes((0, size), (5, 6), Body=[0, 1], Other=[1, 0])  # noqa: E731
    sections = sections_of(save(make(), file))
    volume = octant.run("MeshCheck", make()).field("BodyVolume")[0]
    delete_all()
    forged = [
        part.replace(np.double(volume).tobytes(), np.double(9).tobytes()) for part in sections
    ]
    reader = load(write_sections(forged, file))
    assert_close(octant.run("MeshCheck", reader).field("BodyVolume"), [9, 1])
    other = octant.run("MeshCheck", reader, BodyArray=["CELLS", "Other"])
    assert other.field("OctantTreeReused") == 1
    assert_close(other.field("BodyVolume"), [1, size**3], 10)


def test_changed_data_never_gets_the_saved_tree(octant, random, file):
    size, points = 1 + random.random(), random.uniform(-1, 4, (50, 3))
    reader = reopened(lambda: box(0, size), file)
    moved = simple.Transform(Input=reader)
    moved.Transform.Translate = [1, 1, 1]
    output = octant.distance(cloud(points), moved)
    assert output.field("OctantTreeReused") == 0
    assert_close(output["Distance"], box_distance(points, 1, 1 + size), 10)

    data = output_of(reader).data
    vtk_to_numpy(data.GetPoints().GetData())[:] *= 2
    assert_close(
        octant.distance(cloud(points), data)["Distance"], box_distance(points, 0, 2 * size), 10
    )


def test_a_filter_in_between_that_keeps_the_geometry_keeps_the_tree(octant, random, file):
    size = 1 + random.random()
    between = simple.Elevation(Input=reopened(lambda: box(0, size), file))
    assert octant.distance(cloud([[0, 0, 0]]), between).field("OctantTreeReused") == 1


def test_trees_of_another_release_are_rebuilt_in_silence(octant, random, file):
    sections = sections_of(save(box(0, 1 + random.random()), file))
    delete_all()
    place = stamp_place(sections)
    sections[place:] = [b"Octant 99", b"unknown", b""]
    output = octant.distance(cloud([[-1, 0, 0]]), load(write_sections(sections, file)))
    assert (output["Distance"], output.field("OctantTreeReused")) == (1, 0)


def test_an_open_file_may_be_replaced_or_deleted(octant, random, file):
    size = 1 + random.random()
    reader = reopened(lambda: box(0, size), file)
    save(box(7, 8), file)
    shutil.rmtree(file.parent)
    output = octant.distance(cloud([[-1, 0, 0]]), reader)
    assert (output["Distance"], output.field("OctantTreeReused")) == (1, 1)


def test_a_loaded_file_can_be_saved_over_itself(octant, random, file):
    size = 1 + random.random()
    save(reopened(lambda: box(0, size), file), file)
    delete_all()
    assert octant.distance(cloud([[-1, 0, 0]]), load(file)).field("OctantTreeReused") == 1


def test_either_tree_can_be_left_out(octant, random, file):
    size = 1 + random.random()
    for triangles in (0, 1):
        reader = reopened(
            lambda: box(0, size), file, SaveTriangleTree=triangles, SavePointTree=1 - triangles
        )
        assert octant.octree(reader).field("OctantTreeReused") == triangles
        assert octant.neighbors(reader).field("OctantTreeReused") == 1 - triangles
        del reader


def test_data_that_has_no_tree_is_saved_with_a_warning(file):
    flat = mesh([[0, 0, 0], [1, 0, 0], [2, 0, 0]], [[0, 1, 2]])
    messages = update(writer_of(source(flat), file))
    assert messages.errors == []
    assert ["not all its trees" in text for text in messages.warnings] == [True]
    assert_array_equal(points_of(output_of(load(file)).data), points_of(flat))


def test_points_that_were_edited_in_silence_get_no_stale_tree(octant, file):
    cube = box()
    producer = source(cube)
    kept = octant.make("SurfaceDistance", cloud([[3, 0.5, 0.5]]), producer)
    assert_close(octant.apply(kept)["Distance"], [2])
    vtk_to_numpy(cube.GetPoints().GetData())[:] *= 2
    reader = load(save(producer, file, Backend=octant.backend))
    assert_close(octant.distance(cloud([[3, 0.5, 0.5]]), reader)["Distance"], [1])
