#include "vtkOctantAssemblyReader.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include "assembly/Assembly.h"
#include "execution/error.h"
#include "pipeline/Guard.h"

vtkStandardNewMacro(vtkOctantAssemblyReader);

vtkOctantAssemblyReader::vtkOctantAssemblyReader() { this->vtkAlgorithm::SetNumberOfInputPorts(0); }

void vtkOctantAssemblyReader::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << this->FileName << "\n";
}

int vtkOctantAssemblyReader::CanReadFile(const char* fileName) {
  return fileName != nullptr && vtkOctant::IsAssembly(fileName) ? 1 : 0;
}

int vtkOctantAssemblyReader::RequestInformation(vtkInformation* /*request*/,
                                                vtkInformationVector** /*inputVector*/,
                                                vtkInformationVector* outputVector) {
  // Otherwise only the first rank would run, and the others not learn of its errors.
  outputVector->GetInformationObject(0)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  return 1;
}

int vtkOctantAssemblyReader::RequestData(vtkInformation* /*request*/,
                                         vtkInformationVector** /*inputVector*/,
                                         vtkInformationVector* outputVector) {
  vtkInformation* information = outputVector->GetInformationObject(0);
  const auto read = [&] {
    if (information->Get(vtkStreamingDemandDrivenPipeline::UPDATE_PIECE_NUMBER()) > 0) {
      return;
    }
    if (this->FileName.empty()) {
      throw octant::Error("FileName is empty. Choose a folder of parts, or a list of them.");
    }
    const vtkOctant::PartList list = vtkOctant::ListParts(this->FileName);
    ReadAssembly(list, vtkOctant::ProgressOf(this), vtkPolyData::GetData(outputVector));
    if (const std::string doubt = DoubtAbout(list); !doubt.empty()) {
      vtkWarningMacro(<< doubt);
    }
  };
  return vtkOctant::RunGuarded(this, read, vtkOctant::Ranks::Serving(information));
}
