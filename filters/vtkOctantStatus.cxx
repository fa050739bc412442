#include "vtkOctantStatus.h"

#include <vtkObjectFactory.h>
#include <vtkStringArray.h>
#include <vtkTable.h>
#include <vtkTypeInt64Array.h>

#include <sstream>

#include "pipeline/Guard.h"
#include "pipeline/Status.h"

namespace {

using vtkOctant::Fact;
using vtkOctant::Ranks;

vtkSmartPointer<vtkAbstractArray> GatherColumn(const Ranks& ranks, std::int64_t own) {
  const auto column = vtkSmartPointer<vtkTypeInt64Array>::New();
  for (const std::int64_t value : ranks.Gather(own)) {
    column->InsertNextValue(value);
  }
  return column;
}

vtkSmartPointer<vtkAbstractArray> GatherColumn(const Ranks& ranks, const std::string& own) {
  const auto column = vtkSmartPointer<vtkStringArray>::New();
  for (const auto& text : ranks.GatherLists(std::vector(own.begin(), own.end()))) {
    column->InsertNextValue(std::string(text.begin(), text.end()));
  }
  return column;
}

vtkSmartPointer<vtkTable> GatherTable(const Ranks& ranks, const std::vector<Fact>& facts) {
  auto table = vtkSmartPointer<vtkTable>::New();
  for (const Fact& fact : facts) {
    const vtkSmartPointer<vtkAbstractArray> column =
        std::visit([&](const auto& own) { return GatherColumn(ranks, own); }, fact.Value);
    column->SetName(fact.Name);
    table->AddColumn(column);
  }
  return table;
}

std::string ReportOf(const std::vector<Fact>& facts) {
  std::ostringstream report;
  for (const Fact& fact : facts) {
    report << (report.tellp() > 0 ? "\n" : "") << fact.Name << ": ";
    std::visit([&](const auto& value) { report << value; }, fact.Value);
  }
  return report.str();
}

} // namespace

vtkStandardNewMacro(vtkOctantStatus);

vtkOctantStatus::vtkOctantStatus() { this->vtkAlgorithm::SetNumberOfInputPorts(0); }

vtkOctantStatus::~vtkOctantStatus() = default;

void vtkOctantStatus::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Device: " << this->Device << "\n";
}

// The work is done here, so that the panel has the report before Apply.
int vtkOctantStatus::RequestInformation(vtkInformation* /*request*/,
                                        vtkInformationVector** /*inputVector*/,
                                        vtkInformationVector* /*outputVector*/) {
  const Ranks ranks = Ranks::All();
  this->Report.clear();
  this->Table = vtkSmartPointer<vtkTable>::New();
  const auto look = [&] {
    const std::vector<Fact> facts = FindStatus(ranks, this->Device);
    this->Report = ReportOf(facts);
    this->Table = GatherTable(ranks, facts);
  };
  return vtkOctant::RunGuarded(this, look, ranks);
}

// A source that cannot make pieces is asked only for the first.
int vtkOctantStatus::RequestData(vtkInformation* /*request*/,
                                 vtkInformationVector** /*inputVector*/,
                                 vtkInformationVector* outputVector) {
  vtkTable::GetData(outputVector)->ShallowCopy(this->Table);
  return 1;
}
