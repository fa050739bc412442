"""What holds for the panel of every filter, reader and writer. A new one is picked up by itself."""

import re
from pathlib import Path

import pytest
from harness import captured, delete_all
from paraview import servermanager, simple, smtrace
from proxies import GROUPS, MANAGER, names_in, properties_of, prototype, settings_of, values_in

DATA = Path(__file__).parent / "data"
FILES = {
    "AssemblyReader": DATA / "parts.csv",
    "ParticleReader": DATA / "scan.xyz",
    "TreeReader": DATA.parents[1] / "fuzz/archive/version1.octant",
}


def printed_by(algorithm):
    return dict(re.findall(r"(\w+): ?(.*)", str(algorithm).split("Progress Text:")[1]))


@pytest.mark.parametrize("name", GROUPS)
def test_it_and_its_properties_have_help(name):
    documentation = prototype(name).GetDocumentation()
    assert documentation.GetShortHelp()
    assert documentation.GetDescription().strip()
    for key, item in properties_of(prototype(name)):
        assert item.GetDocumentation().GetDescription().strip(), key


@pytest.mark.parametrize("name", names_in("filters"))
def test_it_is_in_the_menu(name):
    menu = prototype(name).GetHints().FindNestedElementByName("ShowInMenu")
    assert menu.GetAttribute("category") == "Octant"


@pytest.mark.parametrize("name", GROUPS)
def test_the_panel_and_the_class_have_the_same_defaults(name):
    proxy = MANAGER.NewProxy(GROUPS[name], f"Octant{name}")
    proxy.UnRegister(None)
    proxy.UpdateVTKObjects()
    from_panel = printed_by(proxy.GetClientSideObject())
    assert from_panel == printed_by(proxy.GetClientSideObject().NewInstance())
    compared = {key for key in settings_of(proxy) if not key.endswith(("Array", "FileName"))}
    assert compared <= from_panel.keys()


def other_than_default(name, key, item):
    """A value for pvpython that is valid, as far as a proxy looks before it runs."""
    values = values_in(item)
    if key == "FileName":
        return str(FILES[name])
    if key.endswith("Array"):
        return [("POINTS", "CELLS")[int(values[3])], "Chosen"]
    if item.IsA("vtkSMStringVectorProperty"):
        return "z y x"
    if item.FindDomain("vtkSMBooleanDomain") or item.FindDomain("vtkSMEnumerationDomain"):
        return 1 - values[0]
    if item.GetRepeatable():
        return [1, 2, 3, 4, 5, 6]
    step = 1 if item.IsA("vtkSMIntVectorProperty") else 1 / 30
    return [value + step * (place + 1) for place, value in enumerate(values)]


def make_with_no_default(name):
    inputs = {
        key: simple.Sphere(registrationName=key)
        for key, item in properties_of(prototype(name))
        if item.IsA("vtkSMInputProperty")
    }
    defaults = settings_of(prototype(name))
    settings = {key: other_than_default(name, key, item) for key, item in defaults.items()}
    getattr(simple, f"Octant{name}")(**inputs, **settings, registrationName="Subject")
    subject = describe_subject()
    assert [key for key, item in defaults.items() if subject[key] == values_in(item)] == []
    return subject


def describe_subject():
    proxy = simple.FindSource("Subject").SMProxy
    description = {key: values_in(item) for key, item in settings_of(proxy).items()}
    for key, item in properties_of(proxy):
        if item.IsA("vtkSMInputProperty"):
            description[key] = MANAGER.GetProxyName("sources", item.GetProxy(0))
    return description


def registered():
    entry = servermanager.vtkSMProxyIterator()
    entry.SetSessionProxyManager(MANAGER)
    entry.Begin()
    while not entry.IsAtEnd():
        yield entry.GetGroup(), entry.GetKey(), entry.GetProxy()
        entry.Next()


# Modules are imported before any test runs.
AT_THE_START = list(registered())


@pytest.fixture
def bare_session():
    """What other tests have left would be in the state, and double with each one that is loaded."""
    for entry in list(registered()):
        if entry not in AT_THE_START:
            MANAGER.UnRegisterProxy(*entry)


@pytest.mark.parametrize("name", names_in("filters", "sources"))
def test_a_trace_and_a_state_file_bring_back_every_setting(bare_session, name, tmp_path):
    state = str(tmp_path / "state.pvsm")
    smtrace.start_trace()
    try:
        expected = make_with_no_default(name)
    finally:
        trace = smtrace.stop_trace()
    simple.SaveState(state)
    for bring_back in (lambda: exec(trace, {}), lambda: simple.LoadState(state)):
        delete_all()
        with captured() as messages:
            bring_back()
        assert messages.errors == []
        assert describe_subject() == expected
