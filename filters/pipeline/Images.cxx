#include "pipeline/Images.h"

#include <vtkDataObject.h>
#include <vtkImageAlgorithm.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <vector>

namespace vtkOctant {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

void SetExtent(vtkInformation* output, vtkInformationIntegerVectorKey* key,
               const std::array<int, 3>& size) {
  const std::array extent{0, size[0] - 1, 0, size[1] - 1, 0, size[2] - 1};
  output->Set(key, extent.data(), 6);
}

} // namespace

void AnnounceImage(vtkInformation* output, const std::array<int, 3>& size) {
  SetExtent(output, Pipeline::WHOLE_EXTENT(), size);
  // The executive has copied these from an input that is an image too.
  output->Remove(vtkDataObject::ORIGIN());
  output->Remove(vtkDataObject::SPACING());
  output->Remove(vtkDataObject::DIRECTION());
  vtkDataObject::SetPointDataActiveScalarInfo(output, VTK_DOUBLE, 1);
}

void WithdrawImage(vtkInformation* output) {
  for (std::vector pending{output}; !pending.empty();) {
    vtkInformation* port = pending.back();
    pending.pop_back();
    for (int index = 0; index < Pipeline::CONSUMERS()->Length(port); ++index) {
      vtkAlgorithm* consumer = Pipeline::CONSUMERS()->GetExecutives(port)[index]->GetAlgorithm();
      if (consumer->GetNumberOfOutputPorts() > 0) {
        pending.push_back(consumer->GetOutputInformation(0));
        if (vtkImageAlgorithm::SafeDownCast(consumer) != nullptr) {
          SetExtent(pending.back(), Pipeline::UPDATE_EXTENT(), {});
        }
      }
    }
  }
}

} // namespace vtkOctant
