"""Runs every filter in pvserver on loopback or in pvbatch, and compares it with the answer here.

pvpython through_server.py [mpiexec -n COUNT] (pvserver | pvbatch)
"""

import os
import pickle
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from comparison import arrays_in, assert_same_tables, columns_of
from harness import captured
from paraview import servermanager, simple

PLUGIN = str(Path(os.environ["OCTANT_PLUGIN"]).resolve())
BACKEND = "CPU"
SETTINGS = {
    "DistanceField": {"Dimensions": [9, 8, 7]},
    "Radiograph": {"Pixels": [16, 12]},
    "Contacts": {"Radius": 0.05},
    "Exposure": {"RayCount": 8},
}
MESH_INPUTS = {"Clash", "DistanceField", "MeshCheck", "Radiograph", "WallThickness"}
# The numbering of the block's cells changes with the number of its pieces.
UNCOMPARED = {"HitCell"}


@contextmanager
def server(command):
    """Gives the port on which it waits."""
    process = subprocess.Popen(
        [*command, "--server-port=0"], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    )
    try:
        waiting = next(line for line in process.stdout if "Accepting" in line)
        yield int(re.findall(r"\d+", waiting)[-1])
        process.communicate(timeout=60)
        assert process.returncode == 0
    finally:
        process.terminate()


def fetch_by_position(points):
    """Pieces of meshes and images repeat points, and come in an order of their own."""
    points.UpdatePipeline()
    columns = columns_of(servermanager.Fetch(points))
    rows = np.unique(columns["point", "position"], axis=0, return_index=True)[1]
    return {k: v[rows] for k, v in columns.items() if k[0] == "point" and k[1] not in UNCOMPARED}


def answers(particles):
    """By filter, its columns and fields on the active connection."""
    manager = servermanager.ActiveConnection.Session.GetSessionProxyManager()
    points = simple.OctantParticleReader(FileName=particles)
    # Unlike a Sphere's, its pieces have exactly the points of the whole.
    block = simple.Transform(Input=simple.Wavelet(WholeExtent=[-3, 3, -2, 2, -2, 2]))
    block.Transform.Scale, block.Transform.Rotate = [0.15] * 3, [10, 20, 30]
    other = simple.Transform(Input=block)
    other.Transform.Translate, other.Transform.Scale = [0.2, 0.1, 0.05], [1, 0.7, 0.5]
    references = {"Surface": other, "Source": points, "Target": points}
    found = {}
    for name in sorted(vars(simple)):
        if name.startswith("Octant") and manager.HasDefinition("filters", name):
            prototype, short = (
                manager.GetPrototypeProxy("filters", name),
                name.removeprefix("Octant"),
            )
            proxy = getattr(simple, name)(
                Input=block if short in MESH_INPUTS else points,
                Backend=BACKEND,
                **{key: data for key, data in references.items() if prototype.GetProperty(key)},
                **SETTINGS.get(short, {}),
            )
            # Fetch joins the pieces of poly data only.
            on_points = fetch_by_position(simple.ConvertToPointCloud(Input=proxy))
            on_cells = fetch_by_position(simple.CellCenters(Input=proxy))
            fields = arrays_in(servermanager.Fetch(proxy, 0).GetFieldData())
            assert fields["OctantBackend"] == [BACKEND]
            found[short] = on_points, on_cells, fields
    return found


def answers_of_server(command, particles):
    with server(command) as port:
        simple.Connect("localhost", port)
        simple.LoadPlugin(PLUGIN, remote=True, ns=vars(simple))
        found = answers(particles)
        status = simple.OctantStatus()
        ranks = servermanager.Fetch(status, 0).GetNumberOfRows()
        assert ranks == servermanager.ActiveConnection.GetNumberOfDataPartitions()
        assert status.GetPropertyValue("Report").startswith("Rank: 0")
        # Disconnect() alone keeps the server waiting.
        simple.Connect()
    return found


def answers_of_batch(command, particles):
    """Without --symmetric, its other ranks are servers to the first."""
    subprocess.run([*command, __file__, "--save", particles], stdin=subprocess.DEVNULL, check=True)
    return pickle.loads(Path(particles).with_suffix(".pickle").read_bytes())


def save_answers(particles):
    Path(particles).with_suffix(".pickle").write_bytes(pickle.dumps(answers(particles)))


def compare(command):
    answers_of = answers_of_batch if "pvbatch" in command[-1] else answers_of_server
    with tempfile.TemporaryDirectory() as folder, captured() as messages:
        particles = str(Path(folder, "particles.xyz"))
        np.savetxt(particles, np.random.default_rng(5).uniform(-0.6, 0.6, (900, 3)))
        expected = answers(particles)
        actual = answers_of(command, particles)
    assert (messages.errors, messages.warnings) == ([], [])
    assert actual.keys() == expected.keys()
    for name, tables in expected.items():
        print(name)
        for side, table in enumerate(tables):
            assert_same_tables(actual[name][side], table)


if __name__ == "__main__":
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    if sys.argv[1] == "--save":
        save_answers(sys.argv[2])
    else:
        compare(sys.argv[1:])
