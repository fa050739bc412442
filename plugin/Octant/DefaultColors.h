#pragma once

namespace vtkOctant {

/// Has ParaView colour ClusterId as categories, and gives a few other results a map that suits
/// them. Whatever the user saves for those names comes first.
void AddDefaultColors();

} // namespace vtkOctant
