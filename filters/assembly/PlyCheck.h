// vtkPLYReader crashes on a file that is cut short or has a faulty header, and rounds double
// coordinates to float. This walks a file first, to make up for both.
#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <string_view>

namespace vtkOctant {

/// Throws the reason, as a clause, unless the content holds all that its header declares. Returns
/// the vertices' positions if they are stored as doubles, and else null.
vtkSmartPointer<vtkDataArray> CheckPly(std::string_view content);

} // namespace vtkOctant
