#include "input/Bodies.h"

#include <iterator>

#include "input/Values.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::Index;

/// The cell array of each block, or nothing unless all blocks with triangles have it. That is an
/// error if it is `required` or is not the `usual` one.
std::vector<vtkDataArray*> FindOnAllBlocks(const Blocks& surface, const CellMap& cells,
                                           const std::string& property, const std::string& name,
                                           const char* usual, bool required) {
  std::vector<vtkDataArray*> arrays(surface.Parts.size());
  bool complete = IsChosen(name);
  for (std::size_t part = 0; complete && part < arrays.size(); ++part) {
    if (cells.Triangles.Size(part) > 0) {
      arrays[part] = FindScalars(surface.Parts[part].Data, vtkDataObject::CELL, name);
      complete = arrays[part] != nullptr;
    }
  }
  if (!complete && (required || (IsChosen(name) && name != usual))) {
    throw octant::Error(property + " is '" + name +
                        "', but not every cell has one number of that name. Choose a cell array of "
                        "one component that is on all blocks, or " +
                        (required ? "change BodiesFrom." : "None."));
  }
  return complete ? arrays : std::vector<vtkDataArray*>();
}

/// A cell array's values at the triangles of a piece.
void ReadAtTriangles(vtkDataArray* array, const CellMap& cells, const Ranges::Piece& piece,
                     double* target) {
  if (cells.Parts[piece.Part].Cells == nullptr) {
    ReadValues(array, cells.CellOf(piece.Part, piece.InPart), piece.Count, target);
    return;
  }
  for (std::size_t index = 0; index < piece.Count; ++index) {
    target[index] = array->GetComponent(cells.CellOf(piece.Part, piece.InPart + index), 0);
  }
}

bool HaveOneBody(const Label& a, const Label& b) { return a.Body == b.Body; }

/// For each label, the first one of its body.
std::vector<Index> Families(const std::vector<Label>& labels) {
  std::vector<Index> families(labels.size());
  for (Index label = 1; label < labels.size(); ++label) {
    families[label] = HaveOneBody(labels[label - 1], labels[label]) ? families[label - 1] : label;
  }
  return families;
}

} // namespace

bool LabelSet::SplitsBodies() const {
  return std::adjacent_find(this->Labels.begin(), this->Labels.end(), HaveOneBody) !=
         this->Labels.end();
}

BodyChoice::BodyChoice(const Blocks& surface, const CellMap& cells, const BodySettings& settings)
    : Settings(settings), Cells(&cells) {
  if (settings.ReadsBodyArray()) {
    this->BodyArrays =
        FindOnAllBlocks(surface, cells, settings.Prefix + "BodyArray", settings.BodyArray,
                        DefaultBodyArray, settings.From == BodiesFrom::Array);
    this->Settings.From = this->BodyArrays.empty() ? BodiesFrom::Blocks : BodiesFrom::Array;
  }
  this->MaterialArrays = FindOnAllBlocks(surface, cells, "MaterialArray", settings.MaterialArray,
                                         DefaultMaterialArray, false);
  if (!this->BodyArrays.empty()) {
    this->BodyIds = {surface, settings.BodyArray, DefaultBodyArray, Numbering::Namesakes::Differ};
  }
  if (!this->MaterialArrays.empty()) {
    this->MaterialIds = {surface, settings.MaterialArray, DefaultMaterialArray,
                         Numbering::Namesakes::AreOne};
  }
}

std::vector<Label> BodyChoice::Read(std::size_t first, std::size_t count) const {
  std::vector<Label> labels(count);
  std::vector<double> values(count);
  const auto readInto = [&](double Label::*member, const std::vector<vtkDataArray*>& arrays,
                            const Numbering& ids, const Ranges::Piece& piece, double otherwise) {
    if (arrays.empty()) {
      std::fill_n(values.data(), piece.Count, otherwise);
    } else {
      ReadAtTriangles(arrays[piece.Part], *this->Cells, piece, values.data());
      ids.Apply(piece.Part, values.data(), piece.Count);
    }
    for (std::size_t index = 0; index < piece.Count; ++index) {
      labels[piece.InRun + index].*member = values[index];
    }
  };
  this->Cells->Triangles.Split(first, count, [&](const Ranges::Piece& piece) {
    const bool byBlock = this->Settings.From == BodiesFrom::Blocks;
    const std::size_t block = byBlock ? this->Cells->Parts[piece.Part].FirstPartition : 0;
    readInto(&Label::Body, this->BodyArrays, this->BodyIds, piece, static_cast<double>(block));
    readInto(&Label::Material, this->MaterialArrays, this->MaterialIds, piece, 0);
  });
  return labels;
}

LabelSet BodyChoice::FindLabels() const {
  const auto collect = [this](std::size_t first, std::size_t count) {
    std::vector<Label> labels = this->Read(first, count);
    // Labels come in long runs, so little is left to check and sort.
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
    for (const Label& label : labels) {
      if (std::isnan(label.Body) || std::isnan(label.Material)) {
        const std::string property =
            std::isnan(label.Body) ? this->Settings.Prefix + "BodyArray" : "MaterialArray";
        throw octant::Error("The " + property +
                            " holds NaN. Give each cell a number, or choose None.");
      }
    }
    std::sort(labels.begin(), labels.end());
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
    return labels;
  };
  const auto unite = [](const std::vector<Label>& a, const std::vector<Label>& b) {
    std::vector<Label> both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
  };
  return {Reduce(this->Cells->Triangles.Total(), std::vector<Label>(), collect, unite)};
}

octant::Bodies BodyChoice::ForKernels(const LabelSet& set) const {
  using From = octant::Bodies::From;
  octant::Bodies bodies;
  if (this->Settings.From == BodiesFrom::Shells) {
    bodies.from = From::Shells;
    return bodies;
  }
  if (this->Settings.From == BodiesFrom::Blocks) {
    bodies.from = From::Blocks;
  } else if (set.SplitsBodies()) {
    // The materials of one body may be patches of one closed surface, as blocks may.
    bodies.from = From::Blocks;
    bodies.families = Families(set.Labels);
  }
  bodies.count = static_cast<Index>(set.Labels.size());
  if (bodies.count > 1) {
    bodies.labels.size = this->Cells->Triangles.Total();
    bodies.labels.read = [this, &all = set.Labels](std::size_t first, std::size_t count,
                                                   Index* chunk) {
      auto found = all.begin();
      for (std::size_t done = 0; done < count; done += ChunkSize) {
        for (const Label& label : this->Read(first + done, std::min(ChunkSize, count - done))) {
          found = *found == label ? found : std::lower_bound(all.begin(), all.end(), label);
          *chunk++ = static_cast<Index>(found - all.begin());
        }
      }
    };
  }
  return bodies;
}

} // namespace vtkOctant
