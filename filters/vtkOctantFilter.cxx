#include "vtkOctantFilter.h"

#include <tbb/global_control.h>
#include <vtkDataObjectTypes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <cstring>

#include "execution/phases.h"
#include "output/Catalog.h"
#include "pipeline/Attempts.h"
#include "pipeline/Guard.h"
#include "pipeline/Images.h"
#include "pipeline/Job.h"
#include "pipeline/Ports.h"
#include "support/Compatibility.h"
#include "support/Properties.h"
#include "trees/Cache.h"

namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Of the output that is asked for.
vtkInformation* AskedOutput(vtkAlgorithm* algorithm, vtkInformation* request) {
  return algorithm->GetOutputInformation(std::max(request->Get(Pipeline::FROM_OUTPUT_PORT()), 0));
}

vtkIdType CountBorrowed(const vtkOctant::Blocks& blocks) {
  vtkIdType count = 0;
  for (const vtkOctant::Block& block : blocks.Parts) {
    count += block.IsBorrowed() ? block.Data->GetNumberOfPoints() : 0;
  }
  return count;
}

} // namespace

vtkOctantFilter::vtkOctantFilter()
    : Replicas(std::make_unique<std::array<vtkOctant::Replicas, 2>>()) {}

vtkOctantFilter::~vtkOctantFilter() { vtkOctant::Cache::GetInstance().Release(this); }

void vtkOctantFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Device: " << this->Device << "\n";
  os << indent << "DeviceMemoryLimit: " << this->DeviceMemoryLimit << "\n";
}

double vtkOctantFilter::GetHeldBytes() const {
  const auto choice = static_cast<vtkOctant::BackendChoice>(this->Backend);
  return static_cast<double>(vtkOctant::HeldBytes(choice, this->Device));
}

void vtkOctantFilter::SetInputArrayToProcess(int index, int port, int connection, int association,
                                             const char* name) {
  this->Superclass::SetInputArrayToProcess(index, port, connection, association, name);
  // This hides the choice from ParaView's automatic conversion of arrays, which would average
  // labels, and which crashes on an array without a name, or when a filter selects arrays on two
  // ports.
  this->GetInputArrayInformation(index)->Remove(INPUT_CONNECTION());
}

std::string vtkOctantFilter::GetSelectedArray(int index, const char* unset) {
  const char* name = this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_NAME());
  return name != nullptr ? name : unset;
}

int vtkOctantFilter::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  vtkOctant::AcceptWholeComposites(info);
  return 1;
}

int vtkOctantFilter::FillOutputPortInformation(int port, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkPolyData");
  return 1;
}

bool vtkOctantFilter::AnnotatesInput(int port) {
  const char* type = this->GetOutputPortInformation(port)->Get(vtkDataObject::DATA_TYPE_NAME());
  return std::strcmp(type, "vtkDataObject") == 0;
}

int vtkOctantFilter::GetOutputType(vtkDataObject* input) { return input->GetDataObjectType(); }

vtkOctant::Sharing vtkOctantFilter::GetSharing(int /*port*/) { return vtkOctant::Sharing::Own; }

bool vtkOctantFilter::MakesImage() {
  const char* type = this->GetOutputPortInformation(0)->Get(vtkDataObject::DATA_TYPE_NAME());
  return std::strcmp(type, "vtkImageData") == 0;
}

vtkOctant::Blocks vtkOctantFilter::PreviewInput() {
  int port = 0;
  vtkAlgorithm* producer = this->GetInputAlgorithm(0, 0, port);
  const auto ranks = vtkOctant::Ranks::All();
  const vtkNew<vtkInformationVector> requests;
  requests->SetNumberOfInformationObjects(port + 1);
  requests->GetInformationObject(port)->Set(Pipeline::UPDATE_PIECE_NUMBER(), ranks.Own());
  requests->GetInformationObject(port)->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), ranks.Count());
  producer->Update(port, requests);
  vtkOctant::Blocks blocks(this->GetInputDataObject(0, 0));
  blocks.Holders = ranks;
  return blocks;
}

void vtkOctantFilter::AnnounceImage(vtkInformation* output) {
  this->PlannedImage = {};
  this->PlanFailure = nullptr;
  this->EmptyImageTime.reset();
  try {
    this->Validate();
    this->PlannedImage = this->PlanImage();
  } catch (const std::exception&) {
    this->PlanFailure = std::current_exception();
  }
  vtkOctant::AnnounceImage(output, this->PlannedImage);
}

int vtkOctantFilter::RequestDataObject(vtkInformation* /*request*/,
                                       vtkInformationVector** inputVector,
                                       vtkInformationVector* outputVector) {
  vtkDataObject* input = vtkDataObject::GetData(inputVector[0]);
  if (input == nullptr) {
    return 0;
  }
  // The executive itself makes the outputs that have a declared type.
  vtkDataObject* output = vtkDataObject::GetData(outputVector);
  const int type = this->GetOutputType(input);
  if (this->AnnotatesInput(0) && (output == nullptr || output->GetDataObjectType() != type)) {
    vtkDataObject* made = type == input->GetDataObjectType()
                              ? input->NewInstance()
                              : vtkDataObjectTypes::NewDataObject(type);
    outputVector->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(),
                                               vtk::TakeSmartPointer(made));
  }
  return 1;
}

int vtkOctantFilter::RequestInformation(vtkInformation* /*request*/,
                                        vtkInformationVector** inputVector,
                                        vtkInformationVector* outputVector) {
  vtkInformation* input = inputVector[0]->GetInformationObject(0);
  vtkInformation* reference =
      inputVector[this->GetNumberOfInputPorts() - 1]->GetInformationObject(0);
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port) {
    vtkInformation* output = outputVector->GetInformationObject(port);
    if (!this->AnnotatesInput(port)) {
      output->Remove(Pipeline::WHOLE_EXTENT());
    }
    // A still input measured against a moving reference changes with time too.
    if (input->Has(Pipeline::TIME_RANGE()) == 0) {
      output->CopyEntry(reference, Pipeline::TIME_RANGE());
      output->CopyEntry(reference, Pipeline::TIME_STEPS());
    }
  }
  if (this->MakesImage()) {
    this->AnnounceImage(outputVector->GetInformationObject(0));
  }
  return 1;
}

int vtkOctantFilter::RequestUpdateExtent(vtkInformation* request,
                                         vtkInformationVector** inputVector,
                                         vtkInformationVector* /*outputVector*/) {
  // Any answer may depend on all of the data, whichever part of the output is asked for.
  const auto ranks = vtkOctant::Ranks::Serving(AskedOutput(this, request));
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    RequestOwnPiece(inputVector[port]->GetInformationObject(0), ranks);
  }
  return 1;
}

int vtkOctantFilter::RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                                 vtkInformationVector* outputVector) {
  if (!this->MakesImage()) {
    return this->Serve(request, inputVector);
  }
  vtkInformation* output = outputVector->GetInformationObject(0);
  const double time = output->Get(Pipeline::UPDATE_TIME_STEP());
  const int status = this->EmptyImageTime == time ? 1 : this->Serve(request, inputVector);
  const bool isEmpty = !this->HasExecuted;
  if (isEmpty) {
    vtkOctant::WithdrawImage(output);
  }
  const bool isFinal = isEmpty && !vtkOctant::AwaitsRerun(this);
  this->EmptyImageTime = isFinal ? std::optional(time) : std::nullopt;
  return status;
}

int vtkOctantFilter::Serve(vtkInformation* request, vtkInformationVector** inputVector) {
  vtkInformation* asked = AskedOutput(this, request);
  const auto ranks = vtkOctant::Ranks::Serving(asked);
  this->HasExecuted = false;
  // Streamed piece by piece, all of the answer comes with the first.
  if (ranks.IsAlone() && asked->Get(Pipeline::UPDATE_PIECE_NUMBER()) > 0 && !this->MakesImage()) {
    return 1;
  }
  const auto work = [&] {
    vtkOctant::RequireRange("Backend", this->Backend, BACKEND_AUTOMATIC, BACKEND_CPU);
    vtkOctant::RequireRange("DeviceMemoryLimit", this->DeviceMemoryLimit, 0, VTK_INT_MAX);
    this->Validate();
    if (this->PlanFailure) {
      std::rethrow_exception(this->PlanFailure);
    }
    this->Run(this->GatherInputs(ranks, inputVector));
  };
  octant::PhaseClock clock;
  const int status = vtkOctant::RunGuarded(this, work, ranks);
  const octant::Costs& costs = clock.read();
  std::copy(costs.seconds.begin(), costs.seconds.end(), this->PhaseSeconds);
  std::copy(costs.bytes.begin(), costs.bytes.end(), this->MovedBytes);
  return status;
}

vtkOctant::Inputs vtkOctantFilter::GatherInputs(const vtkOctant::Ranks& ranks,
                                                vtkInformationVector** inputVector) {
  vtkOctant::Inputs inputs{vtkOctant::Blocks(nullptr), vtkOctant::Blocks(nullptr), ranks};
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    vtkOctant::Blocks& blocks = port == 0 ? inputs.Input : inputs.Reference;
    blocks = vtkOctant::Blocks(
        vtkDataObject::GetData(inputVector[port]),
        Pipeline::SafeDownCast(this->GetInputExecutive(port, 0))->GetPipelineMTime());
    if (!ranks.IsAlone()) {
      auto& share = port == 0 ? inputs.InputShare : inputs.ReferenceShare;
      blocks = share.emplace(ranks, blocks, this->GetSharing(port)).View((*this->Replicas)[port]);
    }
  }
  return inputs;
}

void vtkOctantFilter::Run(const vtkOctant::Inputs& inputs) {
  const auto choice = static_cast<vtkOctant::BackendChoice>(this->Backend);
  const vtkOctant::Ranks::Host host = inputs.Group.FindHost();
  const int gpu = vtkOctant::GpuOfRank(choice, this->Device, host.Place);
  std::optional<tbb::global_control> threads;
  if (host.Count > 1) {
    threads.emplace(tbb::global_control::max_allowed_parallelism, host.ShareOfCores());
  }
  vtkOctant::Attempts attempts(this, choice, ChooseDevice(choice, gpu, this->Estimate(inputs)),
                               this->DeviceMemoryLimit);
  std::vector<std::string> warnings;
  const auto attempt = [&](vtkOctant::Job& job) { warnings = this->Attempt(job); };
  // If one rank's device lets it down, all start again.
  for (bool isDone = false; !isDone;) {
    try {
      inputs.Group.Together([&] {
        if (!attempts.Try(inputs, attempt)) {
          if (attempts.PlanNext()) {
            throw vtkOctant::Retry();
          }
          std::rethrow_exception(attempts.GetFailure());
        }
      });
      isDone = true;
    } catch (const vtkOctant::Retry&) {
      vtkOctant::ClearOutputs(this);
    }
  }
  this->HasExecuted = inputs.Input.Points.Total() > 0;
  this->PeakBytes = static_cast<double>(attempts.GetPeakBytes());
  for (const std::string& warning : warnings) {
    vtkWarningMacro(<< warning);
  }
}

std::vector<std::string> vtkOctantFilter::Attempt(vtkOctant::Job& job) {
  job.Progress = vtkOctant::ProgressOf(this);
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port) {
    job.Outputs.push_back(vtkDataObject::GetData(this->GetOutputInformation(port)));
  }
  const std::vector<vtkDataObject*> outputs = job.Outputs;
  const std::optional<vtkOctant::Share>& share = job.Given.InputShare;
  if (this->AnnotatesInput(0) && share) {
    job.StartDraft();
  } else if (this->AnnotatesInput(0)) {
    vtkOctant::ShallowCopyLeaves(job.Input.Whole, outputs[0]);
  }

  if (job.Input.Points.Total() > 0) {
    if (this->MakesImage()) {
      vtkOctant::SizeImage(this->GetOutputInformation(0));
    }
    this->Execute(job);
  } else {
    this->ExecuteEmpty(job);
  }

  this->BorrowedPoints = CountBorrowed(job.Input) + CountBorrowed(job.Reference);
  if (share && job.Draft != nullptr) {
    share->Return(job.Draft, outputs[0]);
  }
  std::vector<std::string> warnings = job.Conclude();
  if (this->AnnotatesInput(0)) {
    vtkOctant::KeepOwnNames(job.Fields, outputs[0], job.Group);
  }
  for (vtkDataObject* output : outputs) {
    vtkOctant::AttachFields(job.Fields, output);
  }
  return warnings;
}
