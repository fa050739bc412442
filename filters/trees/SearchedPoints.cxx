#include "trees/SearchedPoints.h"

#include "parallel/SpreadPopulation.h"

namespace vtkOctant {

SearchedPoints::SearchedPoints(Job& job, Blocks& blocks, const std::optional<Share>& share,
                               std::string name)
    : Work(job),
      Searched(blocks),
      Origin(share),
      Name(std::move(name)),
      Own(blocks),
      OwnIndex(FetchPointIndex(job, this->Own)) {
  job.Skip(this->Own.Holders.Sum(this->OwnIndex->UnusableCount), "point", this->Name);
  if (this->IsSpread()) {
    this->All = std::make_unique<SpreadPopulation>(this->Own, this->OwnIndex->Tree);
  } else {
    this->All = std::make_unique<octant::TreePopulation>(this->OwnIndex->Tree);
  }
}

SearchedPoints::SearchedPoints(Job& job)
    : SearchedPoints(job, job.Input, job.Given.InputShare, "Input") {}

SearchedPoints::SearchedPoints(Job& job, const std::string& name)
    : SearchedPoints(job, job.Reference, job.Given.ReferenceShare, name) {
  if (this->All->size() == 0) {
    throw octant::Error("The " + name +
                        " is empty: it has no finite points. Choose data with points.");
  }
}

const octant::PointTree& SearchedPoints::Cover(const Reach& reach) {
  if (!this->IsSpread()) {
    return this->OwnIndex->Tree;
  }
  this->Borrowed = FindHalo(this->Work.Input, this->Searched, this->OwnIndex->Tree, reach);
  this->Searched = this->Origin->Borrow(this->Borrowed.Lent);
  if (this->Work.Draft != nullptr) {
    this->Work.StartDraft();
  }
  this->CoveringIndex = FetchPointIndex(this->Work, this->Searched);
  return this->CoveringIndex->Tree;
}

void SearchedPoints::FillCopies(const PointArrays& arrays) const {
  if (this->IsSpread()) {
    for (const std::vector<vtkDataArray*>& parts : arrays.GetAdded()) {
      std::vector<void*> values(parts.size());
      std::transform(parts.begin(), parts.end(), values.begin(),
                     [](vtkDataArray* array) { return array->GetVoidPointer(0); });
      const std::size_t width = parts.front()->GetNumberOfComponents();
      Share::Refresh(this->Searched, this->Borrowed.Lent, values,
                     width * parts.front()->GetDataTypeSize());
    }
  }
  arrays.FillGhosts(FindGhostCopies(this->Searched));
}

} // namespace vtkOctant
