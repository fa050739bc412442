// An XML hint names an icon by a Qt resource, which would tie the plugin to Qt, or by a path. The
// path is known only once the plugin is loaded, and must be the client's even where the hints come
// from a server. So it is filled in here, each time before the menus read the hints.
#include "MenuIcons.h"

#include <dlfcn.h>
#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkPVXMLElement.h>
#include <vtkSMProxyDefinitionManager.h>
#include <vtkSMProxyManager.h>
#include <vtkSMSessionProxyManager.h>

#include <filesystem>

namespace vtkOctant {
namespace {

namespace fs = std::filesystem;

/// Above that of the menus' observers.
constexpr float Priority = 1;

fs::path PluginFile() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&AddMenuIcons), &library);
  std::error_code ignored;
  return fs::canonical(library.dli_fname, ignored);
}

vtkPVXMLElement* FindMenuHint(vtkSMSessionProxyManager* session, const char* group,
                              const std::string& name) {
  vtkPVXMLElement* element = session->GetProxyDefinitionManager()->GetProxyDefinition(
      group, name.c_str(), /*throwError=*/false);
  for (const char* nested : {"Hints", "ShowInMenu"}) {
    element = element != nullptr ? element->FindNestedElementByName(nested) : nullptr;
  }
  return element;
}

/// Returns whether the session has any of them.
bool FillHints() {
  static const fs::path folder = PluginFile().parent_path() / "icons";
  vtkSMSessionProxyManager* session =
      vtkSMProxyManager::GetProxyManager()->GetActiveSessionProxyManager();
  if (session == nullptr) {
    return false;
  }
  bool hasAny = false;
  std::error_code ignored;
  for (const fs::directory_entry& icon : fs::directory_iterator(folder, ignored)) {
    const std::string name = "Octant" + icon.path().stem().string();
    for (const char* group : {"filters", "sources"}) {
      if (vtkPVXMLElement* hint = FindMenuHint(session, group, name)) {
        hint->SetAttribute("icon", icon.path().c_str());
        hasAny = true;
      }
    }
  }
  return hasAny;
}

} // namespace

void AddMenuIcons() {
  const vtkNew<vtkCallbackCommand> observer;
  observer->SetCallback([](vtkObject*, unsigned long, void*, void*) { FillHints(); });
  vtkSMProxyManager* manager = vtkSMProxyManager::GetProxyManager();
  manager->AddObserver(vtkSMProxyManager::ActiveSessionChanged, observer, Priority);
  manager->AddObserver(vtkSMProxyDefinitionManager::ProxyDefinitionsUpdated, observer, Priority);
  // A server may have sent the definitions already. Without a session, as on all but the first
  // rank of pvbatch, ParaView's own observers of this event crash.
  if (FillHints()) {
    manager->InvokeEvent(vtkSMProxyDefinitionManager::ProxyDefinitionsUpdated);
  }
}

} // namespace vtkOctant
