#include "vtkOctantFilter.h"

#include <vtkDataObjectTypes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cstring>

#include "output/Catalog.h"
#include "pipeline/Attempts.h"
#include "pipeline/Guard.h"
#include "pipeline/Images.h"
#include "pipeline/Job.h"
#include "support/Compatibility.h"
#include "trees/Cache.h"

namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

void RequireOneRank() {
  vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController();
  if (controller != nullptr && controller->GetNumberOfProcesses() > 1) {
    throw octant::Error("Octant cannot run on " +
                        std::to_string(controller->GetNumberOfProcesses()) +
                        " MPI ranks: each would see only its own piece. Run on one rank.");
  }
}

} // namespace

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
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

bool vtkOctantFilter::AnnotatesInput(int port) {
  const char* type = this->GetOutputPortInformation(port)->Get(vtkDataObject::DATA_TYPE_NAME());
  return std::strcmp(type, "vtkDataObject") == 0;
}

int vtkOctantFilter::GetOutputType(vtkDataObject* input) { return input->GetDataObjectType(); }

bool vtkOctantFilter::MakesImage() {
  const char* type = this->GetOutputPortInformation(0)->Get(vtkDataObject::DATA_TYPE_NAME());
  return std::strcmp(type, "vtkImageData") == 0;
}

vtkOctant::Blocks vtkOctantFilter::PreviewInput() {
  int port = 0;
  vtkAlgorithm* producer = this->GetInputAlgorithm(0, 0, port);
  producer->Update(port);
  return vtkOctant::Blocks(this->GetInputDataObject(0, 0));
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

int vtkOctantFilter::RequestUpdateExtent(vtkInformation* /*request*/,
                                         vtkInformationVector** inputVector,
                                         vtkInformationVector* /*outputVector*/) {
  // Any answer may depend on all of the data, whichever part of the output is asked for.
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    vtkInformation* input = inputVector[port]->GetInformationObject(0);
    if (input->Has(Pipeline::WHOLE_EXTENT()) != 0) {
      input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
    }
  }
  return 1;
}

int vtkOctantFilter::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputVector,
                                 vtkInformationVector* outputVector) {
  if (!this->MakesImage()) {
    return this->Serve(inputVector);
  }
  vtkInformation* output = outputVector->GetInformationObject(0);
  const double time = output->Get(Pipeline::UPDATE_TIME_STEP());
  const int status = this->EmptyImageTime == time ? 1 : this->Serve(inputVector);
  const bool isEmpty = vtkImageData::GetData(output)->GetNumberOfPoints() == 0;
  if (isEmpty) {
    vtkOctant::WithdrawImage(output);
  }
  const bool isFinal = isEmpty && !vtkOctant::AwaitsRerun(this);
  this->EmptyImageTime = isFinal ? std::optional(time) : std::nullopt;
  return status;
}

int vtkOctantFilter::Serve(vtkInformationVector** inputVector) {
  const auto blocksOn = [&](int port) {
    if (port >= this->GetNumberOfInputPorts()) {
      return vtkOctant::Blocks(nullptr);
    }
    return vtkOctant::Blocks(
        vtkDataObject::GetData(inputVector[port]),
        Pipeline::SafeDownCast(this->GetInputExecutive(port, 0))->GetPipelineMTime());
  };
  return vtkOctant::RunGuarded(this, [&] {
    RequireOneRank();
    vtkOctant::RequireRange("Backend", this->Backend, BACKEND_AUTOMATIC, BACKEND_CPU);
    vtkOctant::RequireRange("DeviceMemoryLimit", this->DeviceMemoryLimit, 0, VTK_INT_MAX);
    this->Validate();
    if (this->PlanFailure) {
      std::rethrow_exception(this->PlanFailure);
    }
    this->Run({blocksOn(0), blocksOn(1)});
  });
}

void vtkOctantFilter::Run(const vtkOctant::Inputs& inputs) {
  const auto choice = static_cast<vtkOctant::BackendChoice>(this->Backend);
  vtkOctant::Attempts attempts(this, choice,
                               ChooseDevice(choice, this->Device, this->Estimate(inputs)),
                               this->DeviceMemoryLimit);
  while (!attempts.Try(inputs, [this](vtkOctant::Job& job) { this->Attempt(job); })) {
    vtkOctant::ClearOutputs(this);
    if (!attempts.PlanNext()) {
      std::rethrow_exception(attempts.GetFailure());
    }
  }
  this->PeakBytes = static_cast<double>(attempts.GetPeakBytes());
}

void vtkOctantFilter::Attempt(vtkOctant::Job& job) {
  job.Progress = vtkOctant::ProgressOf(this);
  for (int port = 0; port < this->GetNumberOfOutputPorts(); ++port) {
    job.Outputs.push_back(vtkDataObject::GetData(this->GetOutputInformation(port)));
  }
  if (this->AnnotatesInput(0)) {
    vtkOctant::ShallowCopyLeaves(job.Input.Whole, job.Outputs[0]);
  }

  if (job.Input.Points.Total() > 0) {
    if (this->MakesImage()) {
      vtkImageData::SafeDownCast(job.Outputs[0])
          ->SetExtent(this->GetOutputInformation(0)->Get(Pipeline::WHOLE_EXTENT()));
    }
    this->Execute(job);
  } else {
    this->ExecuteEmpty(job);
  }

  const bool onGpu = job.Device.backend() == octant::Backend::Cuda;
  vtkOctant::AddField(job.Fields, "OctantBackend", onGpu ? "CUDA" : "CPU");
  vtkOctant::AddField(job.Fields, "OctantTreeReused", {job.TreeReused.value_or(false) ? 1 : 0});
  if (this->AnnotatesInput(0)) {
    vtkOctant::KeepOwnNames(job.Fields, job.Outputs[0]);
  }
  for (vtkDataObject* output : job.Outputs) {
    vtkOctant::AttachFields(job.Fields, output);
  }
  if (!job.Skipped.empty()) {
    vtkWarningMacro("Skipped " << job.Skipped << " with non-finite coordinates.");
  }
  for (const std::string& warning : job.Warnings) {
    vtkWarningMacro(<< warning);
  }
}
