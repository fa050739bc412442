// What the filters and the writer ask of their inputs.
#pragma once

#include <vtkAlgorithm.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "parallel/Ranks.h"

namespace vtkOctant {

/// An algorithm that took only data sets would be run once for each block.
inline void AcceptWholeComposites(vtkInformation* port) {
  port->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  port->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
}

/// Asks for this rank's piece of all the data.
inline void RequestOwnPiece(vtkInformation* input, const Ranks& ranks) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks.Own());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks.Count());
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0) {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
}

} // namespace vtkOctant
