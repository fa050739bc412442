#include "trees/SearchedPoints.h"

#include "input/JoinedArrays.h"
#include "parallel/SpreadPopulation.h"

namespace vtkOctant {
namespace {

/// It takes the ranks of a machine to borrow as much as the mean rank lends.
void RequireMemoryFor(const Halo& halo, const Blocks& own) {
  // The tree, the search's buffers and the results. A point's own data is packed, and received.
  constexpr std::size_t workingBytes = 160;
  std::size_t pointBytes = sizeof(octant::Vec3d) + sizeof(vtkIdType);
  for (const JoinedArray& array : JoinedArray::AllOf(own)) {
    pointBytes += array.BytesPerTuple();
  }
  std::size_t lent = 0;
  for (const std::vector<std::size_t>& points : halo.Lent) {
    lent += points.size();
  }
  const Ranks& ranks = own.Holders;
  const auto bytes = static_cast<double>(ranks.Sum(lent * (2 * pointBytes + workingBytes)));
  RequireMemory(bytes * ranks.FindHost().Count / ranks.Count(),
                "Split the data into compact pieces, or run fewer ranks on each machine.",
                "The points that the ranks borrow from each other");
}

} // namespace

SearchedPoints::SearchedPoints(Job& job, Blocks& blocks, const std::optional<Share>& share,
                               std::string name)
    : Work(job),
      Searched(blocks),
      Origin(share),
      Name(std::move(name)),
      Index(this->IsSpread() ? BuildPointIndex(job.Device, blocks) : FetchPointIndex(job, blocks)) {
  job.Skip(blocks.Holders.Sum(this->Index->UnusableCount), "point", this->Name);
  if (this->IsSpread()) {
    this->All = std::make_unique<SpreadPopulation>(blocks, this->Index->Tree);
  } else {
    this->All = std::make_unique<octant::TreePopulation>(this->Index->Tree);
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
    return this->Index->Tree;
  }
  this->Borrowed = FindHalo(this->Work.Input, this->Searched, this->Index->Tree, reach);
  this->All.reset();
  this->Index.reset();
  RequireMemoryFor(this->Borrowed, this->Searched);
  this->Searched = this->Origin->Borrow(this->Borrowed.Lent);
  if (this->Work.Draft != nullptr) {
    this->Work.StartDraft();
  }
  this->Index = FetchPointIndex(this->Work, this->Searched);
  return this->Index->Tree;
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
