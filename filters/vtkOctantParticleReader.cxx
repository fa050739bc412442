#include "vtkOctantParticleReader.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <limits>

#include "particles/Offer.h"
#include "particles/Series.h"
#include "pipeline/Guard.h"
#include "support/Properties.h"

using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

vtkOctant::CloudShare ShareAskedFor(vtkInformation* request) {
  vtkOctant::CloudShare share{vtkOctant::Ranks::Serving(request)};
  const int piece = request->Get(Pipeline::UPDATE_PIECE_NUMBER());
  const int count = request->Get(Pipeline::UPDATE_NUMBER_OF_PIECES());
  if (share.Readers.IsAlone() && piece >= 0 && piece < count) {
    share.Piece = piece;
    share.PieceCount = count;
  }
  return share;
}

} // namespace

vtkStandardNewMacro(vtkOctantParticleReader);

vtkOctantParticleReader::vtkOctantParticleReader() { this->vtkAlgorithm::SetNumberOfInputPorts(0); }

vtkOctantParticleReader::~vtkOctantParticleReader() = default;

void vtkOctantParticleReader::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  vtkOctant::PrintVector(os, indent, "FileNames", this->FileNames);
  os << indent << "ColumnNames: " << this->ColumnNames << "\n";
}

void vtkOctantParticleReader::AddFileName(const char* fileName) {
  if (fileName != nullptr && *fileName != 0) {
    this->FileNames.emplace_back(fileName);
    this->Steps.reset();
    this->Modified();
  }
}

void vtkOctantParticleReader::RemoveAllFileNames() {
  this->FileNames.clear();
  this->Steps.reset();
  this->Modified();
}

int vtkOctantParticleReader::CanReadFile(const char* fileName) {
  return fileName != nullptr && vtkOctant::IsParticleFile(fileName) ? 1 : 0;
}

void vtkOctantParticleReader::FindSteps() {
  this->Steps.reset();
  this->Steps = std::make_unique<vtkOctant::Series>(this->FileNames, vtkOctant::ProgressOf(this));
}

int vtkOctantParticleReader::RequestInformation(vtkInformation* /*request*/,
                                                vtkInformationVector** /*inputVector*/,
                                                vtkInformationVector* outputVector) {
  this->Warned.clear();
  std::vector<double> times;
  try {
    if (!this->Steps) {
      this->FindSteps();
    }
    times = this->Steps->Times();
  } catch (const std::exception&) {
    // RequestData meets the same failure, and reports it once.
    times.clear();
  }
  vtkInformation* information = outputVector->GetInformationObject(0);
  information->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  information->Remove(Pipeline::TIME_STEPS());
  information->Remove(Pipeline::TIME_RANGE());
  if (!times.empty()) {
    const double range[] = {times.front(), times.back()};
    information->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    information->Set(Pipeline::TIME_RANGE(), range, 2);
  }
  return 1;
}

int vtkOctantParticleReader::RequestData(vtkInformation* /*request*/,
                                         vtkInformationVector** /*inputVector*/,
                                         vtkInformationVector* outputVector) {
  vtkInformation* information = outputVector->GetInformationObject(0);
  const double time = information->Has(Pipeline::UPDATE_TIME_STEP()) != 0
                          ? information->Get(Pipeline::UPDATE_TIME_STEP())
                          : std::numeric_limits<double>::lowest();
  const vtkOctant::CloudShare share = ShareAskedFor(information);
  const auto read = [&] {
    if (!this->Steps || !this->Steps->IsCurrent(time)) {
      this->FindSteps();
    }
    vtkPolyData* output = vtkPolyData::GetData(information);
    vtkOctant::Warnings warnings = this->Steps->Doubts();
    const double shown = this->Steps->Read(time, this->ColumnNames, share,
                                           vtkOctant::ProgressOf(this), output, warnings);
    if (information->Has(Pipeline::TIME_STEPS()) != 0) {
      output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), shown);
    }
    for (const std::string& warning : warnings) {
      if (share.Readers.Own() == 0 && this->Warned.insert(warning).second) {
        vtkWarningMacro(<< warning);
      }
    }
  };
  return vtkOctant::RunGuarded(this, read, share.Readers);
}
