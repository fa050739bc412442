#include "pipeline/Images.h"

#include <vtkDataObject.h>
#include <vtkExtentTranslator.h>
#include <vtkImageAlgorithm.h>
#include <vtkImageData.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkNew.h>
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
  output->Set(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT(), 1);
  // The executive has copied these from an input that is an image too.
  output->Remove(vtkDataObject::ORIGIN());
  output->Remove(vtkDataObject::SPACING());
  output->Remove(vtkDataObject::DIRECTION());
  vtkDataObject::SetPointDataActiveScalarInfo(output, VTK_DOUBLE, 1);
}

void SizeImage(vtkInformation* output) {
  const int* whole = output->Get(Pipeline::WHOLE_EXTENT());
  std::array<int, 6> extent{};
  output->Get(Pipeline::UPDATE_EXTENT(), extent.data());
  for (std::size_t low = 0; low < extent.size(); low += 2) {
    extent[low] = std::max(extent[low], whole[low]);
    extent[low + 1] = std::max(std::min(extent[low + 1], whole[low + 1]), extent[low] - 1);
  }
  vtkImageData::GetData(output)->SetExtent(extent.data());
}

std::array<int, 6> TileOf(const std::array<int, 3>& size, const Ranks& ranks) {
  std::array whole{0, size[0] - 1, 0, size[1] - 1, 0, size[2] - 1};
  std::array<int, 6> tile{};
  const vtkNew<vtkExtentTranslator> translator;
  translator->PieceToExtentThreadSafe(ranks.Own(), ranks.Count(), 0, whole.data(), tile.data(),
                                      vtkExtentTranslator::BLOCK_MODE, 0);
  for (std::size_t high = 1; high < tile.size(); high += 2) {
    tile[high] = std::max(tile[high] - (tile[high] < whole[high] ? 1 : 0), tile[high - 1] - 1);
  }
  return tile;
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
