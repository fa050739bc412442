"""The plugin's proxies and their properties, as ParaView knows them."""

import harness  # noqa: F401 (it loads the plugin)
from paraview import servermanager, simple

MANAGER = servermanager.ActiveConnection.Session.GetSessionProxyManager()
GROUPS = {
    name.removeprefix("Octant"): group
    for name in sorted(vars(simple))
    for group in ("filters", "sources", "writers")
    if name.startswith("Octant") and MANAGER.HasDefinition(group, name)
}


def names_in(*groups):
    return [name for name, group in GROUPS.items() if group in groups]


def prototype(name):
    return MANAGER.GetPrototypeProxy(GROUPS[name], f"Octant{name}")


def properties_of(proxy):
    iterator = proxy.NewPropertyIterator()
    iterator.UnRegister(None)
    iterator.Begin()
    while not iterator.IsAtEnd():
        yield iterator.GetKey(), iterator.GetProperty()
        iterator.Next()


def settings_of(proxy):
    """The properties whose values a user chooses, inputs aside."""
    return {
        key: item
        for key, item in properties_of(proxy)
        if item.IsA("vtkSMVectorProperty") and not item.GetInformationOnly()
    }


def values_in(item):
    return [item.GetElement(index) for index in range(item.GetNumberOfElements())]
