"""State files of earlier releases open whole. They have a view, and so need a screen.

Each holds every filter and reader of its release, under its own name. Never save one again.
"""

import lzma
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import captured, output_of, update
from paraview import simple
from proxies import values_in

pytestmark = pytest.mark.skipif("OCTANT_TEST_DISPLAYS" not in os.environ, reason="needs a screen")

DATA = Path(__file__).parent / "data"


@pytest.fixture(params=["0.1.0"])
def state(request, tmp_path, monkeypatch):
    """In the working directory, with the files that it reads."""
    shutil.copytree(DATA, tmp_path, dirs_exist_ok=True)
    shutil.copy(DATA.parents[1] / "fuzz/archive/version1.octant", tmp_path)
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "state.pvsm"
    path.write_bytes(lzma.decompress((DATA / f"{request.param}.pvsm.xz").read_bytes()))
    yield path
    for view in simple.GetRenderViews():
        simple.Delete(view)


def assert_as_saved(proxy, saved):
    for element in saved.findall("Property"):
        key, item = element.get("name"), proxy.GetProperty(element.get("name"))
        assert item is not None, key
        if item.IsA("vtkSMVectorProperty") and not item.GetInformationOnly():
            texts, values = [each.get("value") for each in element.iter("Element")], values_in(item)
            assert values == [type(v)(text) for v, text in zip(values, texts, strict=True)], key
        # A choice is saved as a number, which must keep its meaning.
        for choice in element.iter("Entry"):
            choices = item.FindDomain("vtkSMEnumerationDomain")
            assert choices.GetEntryTextForValue(int(choice.get("value"))) == choice.get("text")


def test_every_filter_comes_back_with_its_settings_and_runs(state):
    with captured() as messages:
        simple.LoadState(str(state))
    assert messages.errors == []
    every = {each.get("type"): each for each in ElementTree.parse(state).iterfind("*/Proxy")}
    saved = {kind[6:]: each for kind, each in every.items() if kind.startswith("Octant")}
    assert saved.pop("FieldRepresentation") is not None
    assert len(saved) >= 24
    for name, element in saved.items():
        proxy = simple.FindSource(name)
        assert_as_saved(proxy.SMProxy, element)
        told = update(proxy)
        assert (told.errors, told.warnings) == ([], []), name
        assert output_of(proxy).data.GetNumberOfPoints() > 0, name

    assert output_of(simple.FindSource("SurfaceDistance"))["Distance"].tolist() == [-0.25, 0.5, 2]
    assert output_of(simple.FindSource("PathLength"))["PathLength_Steel"].tolist() == [1, 0, 2]
    [view] = simple.GetRenderViews()
    display = simple.GetDisplayProperties(simple.FindSource("DistanceField"), view)
    assert (display.Representation, display.ColorArrayName[1]) == ("Slice", "Distance")
