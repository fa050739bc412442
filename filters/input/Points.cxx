#include "input/Points.h"

#include <vtkImageData.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>
#include <vtkRectilinearGrid.h>

#include "input/Ghosts.h"
#include "input/Values.h"
#include "support/Parallel.h"

namespace vtkOctant {

using octant::Vec3;
using octant::Vec3d;

PointReader::PointReader(vtkDataSet* data) : Data(data) {
  if (auto* set = vtkPointSet::SafeDownCast(data); set != nullptr && set->GetPoints() != nullptr) {
    this->Coordinates = set->GetPoints()->GetData();
  } else if (auto* image = vtkImageData::SafeDownCast(data)) {
    this->Extent = image->GetExtent();
    this->IndexToPosition = image->GetIndexToPhysicalMatrix()->GetData();
  } else if (auto* grid = vtkRectilinearGrid::SafeDownCast(data)) {
    this->Extent = grid->GetExtent();
    this->Axes = {grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()};
  }
}

bool PointReader::IsFloat() const {
  const auto isFloat = [](vtkDataArray* array) {
    return array != nullptr && array->GetDataType() == VTK_FLOAT;
  };
  return isFloat(this->Coordinates) || std::all_of(this->Axes.begin(), this->Axes.end(), isFloat);
}

template <class T, class PointAt>
void PointReader::ReadGrid(std::size_t first, std::size_t count, Vec3<T>* target,
                           PointAt pointAt) const {
  const vtkIdType width = this->Extent[1] - this->Extent[0] + 1;
  const vtkIdType height = this->Extent[3] - this->Extent[2] + 1;
  for (std::size_t done = 0; done < count;) {
    const auto id = static_cast<vtkIdType>(first + done);
    const vtkIdType j = id / width % height;
    const vtkIdType k = id / width / height;
    for (vtkIdType i = id % width; i < width && done < count; ++i) {
      target[done++] = octant::convert<T>(pointAt(i, j, k));
    }
  }
}

template <class T>
void PointReader::Read(std::size_t first, std::size_t count, Vec3<T>* target) const {
  if (this->Coordinates != nullptr) {
    ReadValues(this->Coordinates, 3 * first, 3 * count, reinterpret_cast<T*>(target));
  } else if (this->IndexToPosition != nullptr) {
    this->ReadGrid(first, count, target, [this](vtkIdType i, vtkIdType j, vtkIdType k) {
      const auto index = octant::convert<double>(
          Vec3<vtkIdType>{i + this->Extent[0], j + this->Extent[2], k + this->Extent[4]});
      const auto along = [&](const double* row) {
        return dot(Vec3d{row[0], row[1], row[2]}, index) + row[3];
      };
      const double* rows = this->IndexToPosition;
      return Vec3d{along(rows), along(rows + 4), along(rows + 8)};
    });
  } else if (this->Extent != nullptr) {
    this->ReadGrid(first, count, target, [this](vtkIdType i, vtkIdType j, vtkIdType k) {
      return Vec3d{this->Axes[0]->GetComponent(i, 0), this->Axes[1]->GetComponent(j, 0),
                   this->Axes[2]->GetComponent(k, 0)};
    });
  } else {
    for (std::size_t index = 0; index < count; ++index) {
      std::array<double, 3> point{};
      this->Data->GetPoint(static_cast<vtkIdType>(first + index), point.data());
      target[index] = octant::convert<T>(Vec3d{point[0], point[1], point[2]});
    }
  }
}

template void PointReader::Read(std::size_t, std::size_t, Vec3<float>*) const;
template void PointReader::Read(std::size_t, std::size_t, Vec3<double>*) const;

JoinedReader::JoinedReader(const Blocks& blocks) : Points(blocks.Points) {
  for (const Block& block : blocks.Parts) {
    this->Parts.emplace_back(block.Data);
  }
}

namespace {

struct PointPart {
  PointReader Points;
  GhostFlags Dropped;
};

template <class T>
octant::Source<Vec3<T>> Join(const std::vector<PointPart>& parts, const Ranges& ranges) {
  octant::Source<Vec3<T>> source;
  source.size = ranges.Total();
  source.read = [parts, ranges](std::size_t first, std::size_t count, Vec3<T>* chunk) {
    ranges.Split(first, count, [&](const Ranges::Piece& piece) {
      const PointPart& part = parts[piece.Part];
      part.Points.Read(piece.InPart, piece.Count, chunk + piece.InRun);
      for (std::size_t index = 0; part.Dropped.Exist() && index < piece.Count; ++index) {
        if (part.Dropped[piece.InPart + index]) {
          chunk[piece.InRun + index].x = std::numeric_limits<T>::quiet_NaN();
        }
      }
    });
  };
  if (parts.size() == 1 && !parts[0].Dropped.Exist()) {
    const T* coordinates = Contiguous<T>(parts[0].Points.GetCoordinates());
    source.contiguous = reinterpret_cast<const Vec3<T>*>(coordinates);
  }
  return source;
}

vtkDataArray* FindVectors(vtkDataSet* data, const std::string& name) {
  vtkDataArray* array = data->GetPointData()->GetArray(name.c_str());
  const bool fits = array != nullptr && array->GetNumberOfComponents() == 3 &&
                    array->GetNumberOfTuples() == data->GetNumberOfPoints();
  return fits ? array : nullptr;
}

template <class T>
octant::Source<Vec3<T>> Join(const std::vector<vtkDataArray*>& arrays, const Ranges& ranges) {
  const auto read = [arrays, &ranges](std::size_t first, std::size_t count, Vec3<T>* chunk) {
    ranges.Split(first, count, [&](const Ranges::Piece& piece) {
      ReadValues(arrays[piece.Part], 3 * piece.InPart, 3 * piece.Count,
                 reinterpret_cast<T*>(chunk + piece.InRun));
    });
  };
  const T* values = arrays.size() == 1 ? Contiguous<T>(arrays[0]) : nullptr;
  return {ranges.Total(), read, reinterpret_cast<const Vec3<T>*>(values)};
}

} // namespace

octant::PointSource JoinPoints(const std::vector<Block>& blocks, GhostPoints ghosts) {
  std::vector<PointPart> parts;
  Ranges ranges;
  bool allFloat = true;
  for (const Block& block : blocks) {
    if (block.Data->GetNumberOfPoints() > 0) {
      parts.push_back({PointReader(block.Data),
                       ghosts == GhostPoints::Drop ? GhostPointsOf(block.Data) : GhostFlags()});
      ranges.Append(block.Data->GetNumberOfPoints());
      allFloat = allFloat && parts.back().Points.IsFloat();
    }
  }
  if (allFloat) {
    return Join<float>(parts, ranges);
  }
  return Join<double>(parts, ranges);
}

double CoarsestRoundoff(const Blocks& blocks) {
  const bool anyFloat =
      std::any_of(blocks.Parts.begin(), blocks.Parts.end(), [](const Block& block) {
        return block.Data->GetNumberOfPoints() > 0 && PointReader(block.Data).IsFloat();
      });
  return anyFloat ? octant::floatRoundoff : octant::doubleRoundoff;
}

std::size_t CountUnusable(const Blocks& blocks) {
  std::size_t count = 0;
  for (const Block& block : blocks.Parts) {
    const PointReader points(block.Data);
    const GhostFlags ghosts = GhostPointsOf(block.Data);
    const auto countRun = [&](std::size_t first, std::size_t size) {
      std::array<Vec3d, ChunkSize> run;
      points.Read(first, size, run.data());
      return Counting([&](std::size_t id) { return !isUsable(run[id - first]) && !ghosts[id]; })(
          first, size);
    };
    count += Reduce(block.Data->GetNumberOfPoints(), std::size_t{0}, countRun, std::plus<>());
  }
  return count;
}

bool HasVectors(const Blocks& blocks, const std::string& name) {
  return std::all_of(blocks.Parts.begin(), blocks.Parts.end(), [&](const Block& block) {
    return block.Data->GetNumberOfPoints() == 0 || FindVectors(block.Data, name) != nullptr;
  });
}

octant::PointSource JoinVectors(const Blocks& blocks, const std::string& name,
                                const std::string& property) {
  if (!IsChosen(name)) {
    return {};
  }
  if (!HasVectors(blocks, name)) {
    throw octant::Error(property + " is '" + name +
                        "', but not every point has a vector of that name. Choose a point array "
                        "of three components that is on all blocks, or None.");
  }
  std::vector<vtkDataArray*> arrays;
  bool allFloat = true;
  for (const Block& block : blocks.Parts) {
    arrays.push_back(FindVectors(block.Data, name));
    allFloat = allFloat && (arrays.back() == nullptr || arrays.back()->GetDataType() == VTK_FLOAT);
  }
  if (allFloat) {
    return Join<float>(arrays, blocks.Points);
  }
  return Join<double>(arrays, blocks.Points);
}

JoinedScalars::JoinedScalars(const Blocks& blocks, const std::string& name,
                             const std::string& property) {
  std::vector<vtkDataArray*> arrays;
  bool complete = true;
  for (const Block& block : blocks.Parts) {
    vtkDataArray* array = FindScalars(block.Data, vtkDataObject::POINT, name);
    complete = complete && (array != nullptr || block.Data->GetNumberOfPoints() == 0);
    if (array != nullptr && array->GetDataType() == VTK_FLOAT) {
      this->Roundoff = octant::floatRoundoff;
    }
    arrays.push_back(array);
  }
  if (!complete) {
    throw octant::Error(property + " is '" + name +
                        "', but not every point has one number of that name. Choose a point array "
                        "of one component that is on all blocks, or None.");
  }
  this->Values.size = blocks.Points.Total();
  this->Values.contiguous = arrays.size() == 1 ? Contiguous<double>(arrays[0]) : nullptr;
  this->Values.read = [&blocks, arrays](std::size_t first, std::size_t count, double* chunk) {
    blocks.Points.Split(first, count, [&](const Ranges::Piece& piece) {
      ReadValues(arrays[piece.Part], piece.InPart, piece.Count, chunk + piece.InRun);
    });
  };
}

} // namespace vtkOctant
