#pragma once

namespace vtkOctant {

/// Has ParaView give each new display of an Octant point filter, reader or signed distance the
/// settings that make it legible. Other displays, and those restored from a state, stay as they
/// are.
void AddDefaultDisplays();

} // namespace vtkOctant
