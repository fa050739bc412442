#include "pipeline/Guard.h"

#include <vtkDataObject.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>

#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

class Aborted : public std::exception {};

} // namespace

octant::Progress ProgressOf(vtkAlgorithm* algorithm) {
  return [algorithm](double fraction) {
    algorithm->UpdateProgress(fraction);
    if (AbortRequested(algorithm)) {
      throw Aborted();
    }
  };
}

int RunGuarded(vtkAlgorithm* algorithm, const std::function<void()>& work) {
  try {
    work();
  } catch (const Aborted&) {
    ClearOutputs(algorithm);
    // The request is served. Not every version of VTK withdraws it before the next run.
    algorithm->AbortExecute = 0;
  } catch (const std::bad_alloc&) {
    ClearOutputs(algorithm);
    vtkErrorWithObjectMacro(algorithm,
                            "The host ran out of memory. Use less data, or ask for fewer arrays.");
  } catch (const std::exception& error) {
    ClearOutputs(algorithm);
    vtkErrorWithObjectMacro(algorithm, << error.what());
  }
  // Returning 0 would make the executive add a second error that says nothing more.
  return 1;
}

void ClearOutputs(vtkAlgorithm* algorithm) {
  for (int port = 0; port < algorithm->GetNumberOfOutputPorts(); ++port) {
    algorithm->GetOutputInformation(port)->Get(vtkDataObject::DATA_OBJECT())->Initialize();
  }
}

} // namespace vtkOctant
