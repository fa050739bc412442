#include "vtkOctantTreeWriter.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "archive/Archive.h"
#include "parallel/Gather.h"
#include "pipeline/Attempts.h"
#include "pipeline/Guard.h"
#include "pipeline/Ports.h"
#include "support/Properties.h"
#include "trees/Cache.h"

using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkOctantTreeWriter);

vtkOctantTreeWriter::vtkOctantTreeWriter() { this->vtkAlgorithm::SetNumberOfOutputPorts(0); }

vtkOctantTreeWriter::~vtkOctantTreeWriter() { vtkOctant::Cache::GetInstance().Release(this); }

void vtkOctantTreeWriter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << "\n";
  os << indent << "SaveTriangleTree: " << this->SaveTriangleTree << "\n";
  os << indent << "SavePointTree: " << this->SavePointTree << "\n";
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Device: " << this->Device << "\n";
}

int vtkOctantTreeWriter::Write() {
  this->Succeeded = false;
  this->Modified();
  this->Update();
  return this->Succeeded ? 1 : 0;
}

int vtkOctantTreeWriter::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  vtkOctant::AcceptWholeComposites(info);
  return 1;
}

int vtkOctantTreeWriter::RequestUpdateExtent(vtkInformation* /*request*/,
                                             vtkInformationVector** inputVector,
                                             vtkInformationVector* /*outputVector*/) {
  vtkInformation* input = inputVector[0]->GetInformationObject(0);
  RequestOwnPiece(input, vtkOctant::Ranks::All());
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
  return 1;
}

int vtkOctantTreeWriter::RequestData(vtkInformation* /*request*/,
                                     vtkInformationVector** inputVector,
                                     vtkInformationVector* /*outputVector*/) {
  const auto ranks = vtkOctant::Ranks::All();
  const auto work = [&] {
    if (this->FileName.empty()) {
      throw octant::Error("FileName is empty. Name the .octant file to write.");
    }
    vtkOctant::RequireRange("Backend", this->Backend, 0,
                            static_cast<int>(vtkOctant::BackendChoice::Cpu));
    ranks.Together([&] {
      if (const auto whole = GatherOnFirstRank(ranks, vtkDataObject::GetData(inputVector[0]))) {
        this->Save(whole);
      }
    });
    this->Succeeded = true;
  };
  return vtkOctant::RunGuarded(this, work, ranks);
}

void vtkOctantTreeWriter::Save(vtkDataObject* whole) {
  // A revision that no cached tree has, so that only the content can match one. A script that edits
  // points without saying so must not leave a stale tree in the file.
  vtkTimeStamp revision;
  revision.Modified();
  const vtkOctant::Inputs inputs{vtkOctant::Blocks(whole, revision.GetMTime()),
                                 vtkOctant::Blocks(nullptr)};
  const vtkOctant::Blocks& data = inputs.Input;
  const vtkOctant::TreeChoice trees{this->SaveTriangleTree, this->SavePointTree};
  const vtkOctant::Workload workload{
      (trees.OverTriangles ? data.CellCount() : 0) + (trees.OverPoints ? data.Points.Total() : 0),
      0, [&](const octant::Device& device) {
        return HasSurfaceIndex(device, data) || HasPointIndex(device, data);
      }};
  const auto choice = static_cast<vtkOctant::BackendChoice>(this->Backend);
  vtkOctant::Attempts attempts(this, choice, ChooseDevice(choice, this->Device, workload), 0);
  const auto write = [&](vtkOctant::Job& job) {
    job.Progress = vtkOctant::ProgressOf(this);
    WriteArchive(job, trees, this->FileName);
    for (const std::string& warning : job.Warnings) {
      vtkWarningMacro(<< warning);
    }
  };
  while (!attempts.Try(inputs, write)) {
    if (!attempts.PlanNext()) {
      std::rethrow_exception(attempts.GetFailure());
    }
  }
}
