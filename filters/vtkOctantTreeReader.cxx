#include "vtkOctantTreeReader.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "archive/Archive.h"
#include "pipeline/Guard.h"
#include "pipeline/Images.h"
#include "support/Compatibility.h"

namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkOctant::ArchiveOutline OutlineOf(const std::string& fileName) {
  try {
    return vtkOctant::ReadOutline(fileName);
  } catch (const std::exception&) {
    // Reading the data fails in the same way, and reports it.
    return {vtkSmartPointer<vtkPolyData>::New(), nullptr};
  }
}

} // namespace

vtkStandardNewMacro(vtkOctantTreeReader);

vtkOctantTreeReader::vtkOctantTreeReader() { this->vtkAlgorithm::SetNumberOfInputPorts(0); }

void vtkOctantTreeReader::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << "\n";
}

int vtkOctantTreeReader::RequestDataObject(vtkInformation* /*request*/,
                                           vtkInformationVector** /*inputVector*/,
                                           vtkInformationVector* outputVector) {
  const vtkSmartPointer<vtkDataObject> empty = OutlineOf(this->FileName).Empty;
  vtkDataObject* output = vtkDataObject::GetData(outputVector);
  if (output == nullptr || output->GetDataObjectType() != empty->GetDataObjectType()) {
    outputVector->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(), empty);
  }
  return 1;
}

int vtkOctantTreeReader::RequestInformation(vtkInformation* /*request*/,
                                            vtkInformationVector** /*inputVector*/,
                                            vtkInformationVector* outputVector) {
  vtkInformation* output = outputVector->GetInformationObject(0);
  output->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  output->Remove(Pipeline::WHOLE_EXTENT());
  if (const vtkSmartPointer<vtkDataObject> grid = OutlineOf(this->FileName).Grid) {
    output->Set(Pipeline::WHOLE_EXTENT(), grid->GetInformation()->Get(vtkDataObject::DATA_EXTENT()),
                6);
    grid->CopyInformationToPipeline(output);
  }
  this->GridHasFailed = false;
  return 1;
}

int vtkOctantTreeReader::RequestData(vtkInformation* /*request*/,
                                     vtkInformationVector** /*inputVector*/,
                                     vtkInformationVector* outputVector) {
  vtkInformation* port = outputVector->GetInformationObject(0);
  vtkDataObject* output = vtkDataObject::GetData(port);
  const bool isGrid = port->Has(Pipeline::WHOLE_EXTENT()) != 0;
  if (!this->GridHasFailed) {
    bool succeeded = false;
    vtkOctant::RunGuarded(
        this,
        [&] {
          this->Read(port->Get(Pipeline::UPDATE_PIECE_NUMBER()), output);
          succeeded = true;
        },
        vtkOctant::Ranks::Serving(port));
    this->GridHasFailed = isGrid && !succeeded && !vtkOctant::AwaitsRerun(this);
  }
  if (isGrid && output->GetNumberOfElements(vtkDataObject::POINT) == 0) {
    vtkOctant::WithdrawImage(port);
  }
  return 1;
}

void vtkOctantTreeReader::Read(int piece, vtkDataObject* output) {
  this->Trees = nullptr;
  if (this->FileName.empty()) {
    throw octant::Error("FileName is empty. Choose an .octant file.");
  }
  const vtkOctant::Archive archive =
      piece == 0 ? vtkOctant::ReadArchive(this->FileName, vtkOctant::ProgressOf(this))
                 : vtkOctant::Archive{OutlineOf(this->FileName).Empty, nullptr};
  if (archive.Data->GetDataObjectType() != output->GetDataObjectType()) {
    throw octant::Error(this->FileName + " has changed. Use Reload Files.");
  }
  output->ShallowCopy(archive.Data);
  this->Trees = archive.Trees;
}
