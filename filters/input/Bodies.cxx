#include "input/Bodies.h"

#include <iterator>

#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::Index;

/// Calls `visit(position in the run, label)` for the triangles [first, first + count).
template <class Visit>
void VisitLabels(const CellMap& cells, const std::vector<vtkDataArray*>& arrays, std::size_t first,
                 std::size_t count, Visit visit) {
  cells.Triangles.Split(first, count, [&](const Ranges::Piece& piece) {
    for (std::size_t index = 0; index < piece.Count; ++index) {
      const vtkIdType cell = cells.CellOf(piece.Part, piece.InPart + index);
      visit(piece.InRun + index, arrays[piece.Part]->GetComponent(cell, 0));
    }
  });
}

std::vector<double> DistinctLabels(const CellMap& cells, const std::vector<vtkDataArray*>& arrays) {
  const auto collect = [&](std::size_t first, std::size_t count) {
    std::vector<double> labels;
    VisitLabels(cells, arrays, first, count, [&](std::size_t /*position*/, double label) {
      if (std::isnan(label)) {
        throw octant::Error("The BodyArray holds NaN. Give each cell a number, or choose None.");
      }
      if (labels.empty() || labels.back() != label) {
        labels.push_back(label);
      }
    });
    std::sort(labels.begin(), labels.end());
    labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
    return labels;
  };
  const auto unite = [](const std::vector<double>& a, const std::vector<double>& b) {
    std::vector<double> both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
  };
  return Reduce(cells.Triangles.Total(), std::vector<double>(), collect, unite);
}

} // namespace

BodyChoice::BodyChoice(const Blocks& surface, const CellMap& cells, BodiesFrom from,
                       const std::string& arrayName) {
  if (from == BodiesFrom::Shells) {
    this->From = octant::Bodies::From::Shells;
  }
  if (from == BodiesFrom::Shells || from == BodiesFrom::Blocks) {
    return;
  }

  std::vector<vtkDataArray*> arrays(surface.Parts.size());
  bool complete = IsChosen(arrayName);
  for (std::size_t part = 0; complete && part < arrays.size(); ++part) {
    if (cells.Triangles.Size(part) > 0) {
      arrays[part] = FindScalars(surface.Parts[part].Data, vtkDataObject::CELL, arrayName);
      complete = arrays[part] != nullptr;
    }
  }
  if (complete) {
    this->From = octant::Bodies::From::Labels;
    this->Arrays = arrays;
  } else if (from == BodiesFrom::Array || (IsChosen(arrayName) && arrayName != DefaultBodyArray)) {
    throw octant::Error("BodyArray is '" + arrayName +
                        "', but not every cell has one number of that name. Choose a cell array of "
                        "one component that is on all blocks, or change BodiesFrom.");
  }
}

octant::Bodies BodyChoice::Label(const CellMap& cells) const {
  octant::Bodies bodies;
  bodies.from = this->From;
  if (this->From == octant::Bodies::From::Labels) {
    const std::vector<double> distinct = DistinctLabels(cells, this->Arrays);
    bodies.count = static_cast<Index>(distinct.size());
    bodies.labels.size = cells.Triangles.Total();
    bodies.labels.read = [&cells, arrays = this->Arrays, distinct](
                             std::size_t first, std::size_t count, Index* chunk) {
      VisitLabels(cells, arrays, first, count, [&](std::size_t position, double label) {
        const auto found = std::lower_bound(distinct.begin(), distinct.end(), label);
        chunk[position] = static_cast<Index>(found - distinct.begin());
      });
    };
  } else if (this->From == octant::Bodies::From::Blocks && cells.Parts.back().FirstPartition > 0) {
    bodies.count = static_cast<Index>(cells.Parts.size());
    bodies.labels.size = cells.Triangles.Total();
    bodies.labels.read = [&cells](std::size_t first, std::size_t count, Index* chunk) {
      cells.Triangles.Split(first, count, [&](const Ranges::Piece& piece) {
        std::fill_n(chunk + piece.InRun, piece.Count,
                    static_cast<Index>(cells.Parts[piece.Part].FirstPartition));
      });
    };
  }
  return bodies;
}

} // namespace vtkOctant
