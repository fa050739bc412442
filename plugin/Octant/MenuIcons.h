#pragma once

namespace vtkOctant {

/// Gives each menu entry the icon of its name from the folder `icons` beside the plugin, if it is
/// there.
void AddMenuIcons();

} // namespace vtkOctant
