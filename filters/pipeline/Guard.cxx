#include "pipeline/Guard.h"

#include <vtkDataObject.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>

#include "support/Compatibility.h"

namespace vtkOctant {

octant::Progress ProgressOf(vtkAlgorithm* algorithm) {
  return [algorithm](double fraction) {
    algorithm->UpdateProgress(fraction);
    if (AbortRequested(algorithm)) {
      throw Aborted();
    }
  };
}

int RunGuarded(vtkAlgorithm* algorithm, const std::function<void()>& work, const Ranks& ranks) {
  try {
    ranks.Together(work);
  } catch (const Aborted&) {
    ClearOutputs(algorithm);
    SettleAbort(algorithm, true);
  } catch (const std::exception& error) {
    ClearOutputs(algorithm);
    SettleAbort(algorithm, false);
    vtkErrorWithObjectMacro(algorithm, << Describe(error));
  }
  // Returning 0 would make the executive add a second error that says nothing more.
  return 1;
}

const char* Describe(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
             ? "The host ran out of memory. Use less data, or ask for fewer arrays."
             : error.what();
}

void ClearOutputs(vtkAlgorithm* algorithm) {
  for (int port = 0; port < algorithm->GetNumberOfOutputPorts(); ++port) {
    algorithm->GetOutputInformation(port)->Get(vtkDataObject::DATA_OBJECT())->Initialize();
  }
}

} // namespace vtkOctant
