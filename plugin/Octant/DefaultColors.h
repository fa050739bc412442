#pragma once

namespace vtkOctant {

/// Has ParaView colour ClusterId as categories. Whatever the user saves for that name comes first.
void AddDefaultColors();

} // namespace vtkOctant
