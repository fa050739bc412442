#include "parallel/Share.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkPointData.h>

#include <cstring>

#include <xxhash.h>

#include "input/Ghosts.h"
#include "input/Values.h"
#include "output/Extract.h"
#include "parallel/Parcels.h"
#include "parallel/Repeats.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

vtkSmartPointer<vtkDataSet> ShallowCopyOf(vtkDataSet* data) {
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  return copy;
}

ArrayPointer<vtkIdType> AsIds(vtkDataArray* array) {
  ArrayPointer<vtkIdType> ids = vtkAOSDataArrayTemplate<vtkIdType>::FastDownCast(array);
  if (ids == nullptr && array != nullptr) {
    ids = NewArray<vtkIdType>("Ids", array->GetNumberOfValues());
    ReadValues(array, 0, array->GetNumberOfValues(), ids->GetPointer(0));
  }
  return ids;
}

vtkSmartPointer<vtkDataSet> WithoutPointArrays(vtkDataSet* data) {
  auto copy = ShallowCopyOf(data);
  copy->GetPointData()->Initialize();
  if (vtkUnsignedCharArray* ghosts = data->GetPointGhostArray()) {
    copy->GetPointData()->AddArray(ghosts);
  }
  return copy;
}

/// Calls `visit(part, first, end)` with the run of the ascending places that each own part holds.
template <class Visit>
void ForEachLentRun(const Blocks& blocks, const std::vector<std::size_t>& places, Visit visit) {
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    const Block& block = blocks.Parts[part];
    const auto first = std::lower_bound(places.begin(), places.end(), block.Order);
    const auto end = std::lower_bound(first, places.end(), block.Order + blocks.Points.Size(part));
    if (!block.IsBorrowed() && first != end) {
      visit(part, first, end);
    }
  }
}

} // namespace

Share::Share(const Ranks& ranks, const Blocks& local, Sharing sharing)
    : Group(ranks), Local(local), Kind(sharing), Layout(ranks, local) {
  for (const Block& block : local.Parts) {
    this->Own.emplace_back(block.Data);
  }
  // A rank without data may have it in another type.
  this->Local.IsComposite = ranks.Any(local.IsComposite);
  this->ShareFields();
  if (sharing != Sharing::AllCells) {
    this->FlagSeams();
  }
}

void Share::ShareFields() {
  // A rank without data may lack the periodic box, or the names of the bodies.
  const auto first = std::find_if(this->Layout.All.begin(), this->Layout.All.end(),
                                  std::mem_fn(&Piece::IsSpecimen));
  Parcel parcel;
  if (first != this->Layout.All.end() && first->Rank == this->Group.Own()) {
    const vtkNew<vtkPolyData> carrier;
    carrier->SetFieldData(this->Local.Whole->GetFieldData());
    AddToParcel(carrier, parcel);
  }
  this->Fields = vtkSmartPointer<vtkFieldData>::New();
  if (this->Local.Whole != nullptr) {
    this->Fields->ShallowCopy(this->Local.Whole->GetFieldData());
  }
  for (const auto& carrier : OpenParcel(this->Group.Concatenate(std::move(parcel)))) {
    AddLackingFields(carrier->GetFieldData(), this->Fields);
  }
}

void Share::FlagSeams() {
  const Blocks own = this->Join({}, this->Group);
  const std::vector<std::size_t> seams = FindSeamPoints(this->Group, own);
  for (std::size_t part = 0, next = 0; next < seams.size(); ++part) {
    std::vector<std::size_t> ids;
    for (; next < seams.size() && seams[next] < own.Points.Start(part + 1); ++next) {
      ids.push_back(seams[next] - own.Points.Start(part));
    }
    if (!ids.empty()) {
      this->Own[part] = ShallowCopyOf(this->Own[part]);
      FlagAsDuplicates(this->Own[part], ids);
    }
  }
}

Block Share::Describe(const Piece& piece, vtkDataSet* data) const {
  Block block = piece.Description;
  block.Data = data;
  if (this->Layout.HavePointIds) {
    block.PointIds.Listed = AsIds(data->GetPointData()->GetGlobalIds());
  }
  if (this->Layout.HaveCellIds) {
    block.CellIds.Listed = AsIds(data->GetCellData()->GetGlobalIds());
  }
  return block;
}

Blocks Share::Join(std::vector<Block> borrowed, const Ranks& holders) const {
  const std::vector<Piece>& pieces = this->Layout.All;
  borrowed.resize(pieces.size());
  std::vector<Block> parts;
  const Piece* previous = nullptr;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    Block block = piece.Rank == this->Group.Own() ? this->Describe(piece, this->Own[piece.Part])
                                                  : borrowed[index];
    if (block.Data != nullptr) {
      const bool continues = previous != nullptr && previous->DataSet == piece.DataSet;
      block.FirstPartition = continues ? parts.back().FirstPartition : parts.size();
      parts.push_back(std::move(block));
      previous = &piece;
    }
  }
  return JoinParts(this->Local, std::move(parts), holders, this->Fields);
}

Blocks Share::View(Replicas& replicas) const {
  if (this->Kind != Sharing::Own) {
    return this->Replicate(replicas);
  }
  replicas = {};
  Loans none(this->Group.Count());
  Blocks view = this->Borrow(none);
  for (const Block& block : view.Parts) {
    if (block.IsBorrowed()) {
      FlagAsDuplicates(block.Data, {0});
    }
  }
  return view;
}

Blocks Share::Replicate(Replicas& replicas) const {
  const int self = this->Group.Own();
  Parcel parcel;
  for (const auto& data : this->Own) {
    AddToParcel(this->Kind == Sharing::AllCells ? WithoutPointArrays(data) : data, parcel);
  }
  const XXH128_hash_t hash = XXH3_128bits(parcel.data(), parcel.size());
  auto hashes = this->Group.Gather(std::array{hash.low64, hash.high64});
  if (this->Group.Any(hashes != replicas.Hashes)) {
    replicas = {};
    const auto bytes = static_cast<double>(this->Group.Sum(parcel.size()));
    RequireMemory(bytes * this->Group.FindHost().Count, "Run fewer ranks on each machine.",
                  "The ranks' copies of all pieces");
    ByRank<char> parcels = this->Group.GatherLists(std::move(parcel));
    parcels[self] = {};
    for (Parcel& received : parcels) {
      replicas.Parts.push_back(OpenParcel(std::exchange(received, {})));
    }
    replicas.Hashes = std::move(hashes);
  }

  std::vector<Block> borrowed;
  borrowed.reserve(this->Layout.All.size());
  for (const Piece& piece : this->Layout.All) {
    borrowed.push_back(piece.Rank != self
                           ? this->Describe(piece, replicas.Parts[piece.Rank][piece.Part])
                           : Block{});
  }
  return this->Join(std::move(borrowed), Ranks());
}

Blocks Share::Borrow(Loans& loans) const {
  const Blocks own = this->Join({}, this->Group);
  std::vector<std::size_t> pieceOfPart;
  for (std::size_t index = 0; index < this->Layout.All.size(); ++index) {
    if (this->Layout.All[index].Rank == this->Group.Own()) {
      pieceOfPart.push_back(index);
    }
  }
  const auto isSpecimen = [&](std::size_t part) {
    return this->Layout.All[pieceOfPart[part]].IsSpecimen;
  };
  std::vector<std::size_t> specimens;
  for (std::size_t part = 0; part < own.Parts.size(); ++part) {
    if (isSpecimen(part)) {
      specimens.push_back(own.Parts[part].Order + FirstRealPoint(own.Parts[part].Data).value_or(0));
    }
  }

  ByRank<char> parcels(loans.size());
  ByRank<std::size_t> pieces(loans.size());
  ByRank<vtkIdType> ids(loans.size());
  for (int rank = 0; rank < this->Group.Count(); ++rank) {
    std::vector<std::size_t> places;
    if (rank != this->Group.Own()) {
      std::set_union(loans[rank].begin(), loans[rank].end(), specimens.begin(), specimens.end(),
                     std::back_inserter(places));
    }
    ForEachLentRun(own, places, [&](std::size_t part, auto first, auto end) {
      const Block& block = own.Parts[part];
      std::vector<std::size_t> chosen(first, end);
      for (std::size_t& index : chosen) {
        index -= block.Order;
        ids[rank].push_back(block.PointIds[index]);
      }
      const auto lent = PickPoints(Blocks(block.Data), chosen);
      if (isSpecimen(part)) {
        lent->GetFieldData()->ShallowCopy(block.Data->GetFieldData());
      }
      AddToParcel(lent, parcels[rank]);
      pieces[rank].push_back(pieceOfPart[part]);
    });
    loans[rank] = std::move(places);
  }
  parcels = this->Group.Exchange(std::move(parcels));
  pieces = this->Group.Exchange(std::move(pieces));
  ids = this->Group.Exchange(std::move(ids));

  std::vector<vtkSmartPointer<vtkDataSet>> kept;
  std::vector<Block> borrowed(this->Layout.All.size());
  for (int rank = 0; rank < this->Group.Count(); ++rank) {
    auto piece = pieces[rank].begin();
    const vtkIdType* id = ids[rank].data();
    for (const auto& data : OpenParcel(std::exchange(parcels[rank], {}))) {
      Block& block = borrowed[*piece] = this->Layout.All[*piece].Description;
      block.Data = kept.emplace_back(data);
      block.PointIds.Listed = NewArray<vtkIdType>("Ids", data->GetNumberOfPoints());
      std::copy_n(id, data->GetNumberOfPoints(), block.PointIds.Listed->GetPointer(0));
      id += data->GetNumberOfPoints();
      ++piece;
    }
  }
  return this->Join(std::move(borrowed), this->Group);
}

void Share::Refresh(const Blocks& blocks, const Loans& loans, const std::vector<void*>& values,
                    std::size_t bytesEach) {
  ByRank<char> bytes(loans.size());
  for (std::size_t rank = 0; rank < loans.size(); ++rank) {
    bytes[rank].resize(loans[rank].size() * bytesEach);
    ForEachLentRun(blocks, loans[rank], [&](std::size_t part, auto first, auto end) {
      char* target = bytes[rank].data() + (first - loans[rank].cbegin()) * bytesEach;
      ForEach(end - first, [&](std::size_t index) {
        const std::size_t point = first[index] - blocks.Parts[part].Order;
        std::memcpy(target + index * bytesEach,
                    static_cast<const char*>(values[part]) + point * bytesEach, bytesEach);
      });
    });
  }
  bytes = blocks.Holders.Exchange(std::move(bytes));
  std::vector<std::size_t> taken(loans.size());
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    if (const int lender = blocks.Parts[part].Lender; lender >= 0) {
      const std::size_t size = blocks.Points.Size(part) * bytesEach;
      std::memcpy(values[part], bytes[lender].data() + taken[lender], size);
      taken[lender] += size;
    }
  }
}

void Share::Return(vtkDataObject* annotated, vtkDataObject* output) const {
  std::vector<vtkDataSet*> parts;
  for (const Block& block : Blocks(annotated).Parts) {
    if (!block.IsBorrowed()) {
      // The flags on seam points were for the filter alone.
      vtkDataSet* given = this->Local.Parts[parts.size()].Data;
      block.Data->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
      if (vtkUnsignedCharArray* ghosts = given->GetPointGhostArray()) {
        block.Data->GetPointData()->AddArray(ghosts);
      }
      parts.push_back(block.Data);
    }
  }
  auto* tree = vtkCompositeDataSet::SafeDownCast(output);
  if (tree == nullptr) {
    output->ShallowCopy(parts.front());
    AddLackingFields(annotated->GetFieldData(), output->GetFieldData());
    return;
  }
  ShallowCopyLeaves(this->Local.Whole, tree);
  tree->GetFieldData()->ShallowCopy(annotated->GetFieldData());
  auto part = parts.begin();
  const auto leaf = vtk::TakeSmartPointer(tree->NewIterator());
  for (leaf->InitTraversal(); leaf->IsDoneWithTraversal() == 0; leaf->GoToNextItem()) {
    auto* copy = vtkDataSet::SafeDownCast(leaf->GetCurrentDataObject());
    if (copy != nullptr && copy->GetDataObjectType() == (*part)->GetDataObjectType()) {
      // AMR data cannot take a new leaf from its own iterator.
      copy->ShallowCopy(*part++);
    } else if (copy != nullptr) {
      tree->SetDataSet(leaf, *part++);
    }
  }
}

} // namespace vtkOctant
