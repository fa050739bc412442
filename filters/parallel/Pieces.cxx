#include "parallel/Pieces.h"

#include <vtkCellData.h>
#include <vtkPointData.h>

#include <map>
#include <set>
#include <sstream>
#include <tuple>

#include "input/Ghosts.h"
#include "input/Points.h"

namespace vtkOctant {
namespace {

/// What a rank tells the others of one of its parts.
struct Notice {
  std::size_t DataSet;
  /// Among the partitions of the data set.
  std::size_t Slot;
  std::size_t NameLength;
  std::size_t Kind;
  vtkIdType PointCount, CellCount;
  bool Refines, HasPointIds, HasCellIds;
};

struct Entry {
  Notice Told;
  int Rank;
  std::size_t Part;
  std::string Name;
};

std::size_t KindOf(vtkDataSet* data) {
  std::ostringstream text;
  text << PointReader(data).IsFloat() << FirstRealPoint(data).has_value();
  for (const int attribute : {vtkDataObject::POINT, vtkDataObject::FIELD}) {
    vtkFieldData* arrays = data->GetAttributesAsFieldData(attribute);
    for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
      vtkAbstractArray* array = arrays->GetAbstractArray(index);
      text << '\0' << attribute << ' ' << array->GetDataType() << ' '
           << array->GetNumberOfComponents() << ' '
           << (array->GetName() != nullptr ? array->GetName() : "");
    }
  }
  return std::hash<std::string>()(text.str());
}

bool HasIds(vtkDataSetAttributes* arrays, vtkIdType count) {
  vtkDataArray* ids = arrays->GetGlobalIds();
  return count == 0 || (ids != nullptr && ids->GetNumberOfValues() == count);
}

std::vector<Entry> GatherEntries(const Ranks& ranks, const Blocks& own) {
  std::vector<Notice> notices;
  std::vector<char> names;
  for (const Block& block : own.Parts) {
    vtkDataSet* data = block.Data;
    const std::size_t dataSet = own.Numbers.PartOf(block.Number);
    const vtkIdType points = data->GetNumberOfPoints();
    const vtkIdType cells = data->GetNumberOfCells();
    notices.push_back({dataSet, block.Number - own.Numbers.Start(dataSet), block.Name.size(),
                       KindOf(data), points, cells, block.Refines,
                       HasIds(data->GetPointData(), points), HasIds(data->GetCellData(), cells)});
    names.insert(names.end(), block.Name.begin(), block.Name.end());
  }
  const ByRank<Notice> allNotices = ranks.GatherLists(std::move(notices));
  const std::vector<char> allNames = ranks.Concatenate(std::move(names));

  std::vector<Entry> entries;
  const char* name = allNames.data();
  for (int rank = 0; rank < ranks.Count(); ++rank) {
    for (std::size_t part = 0; part < allNotices[rank].size(); ++part) {
      const Notice& notice = allNotices[rank][part];
      entries.push_back({notice, rank, part, std::string(name, name + notice.NameLength)});
      name += notice.NameLength;
    }
  }
  return entries;
}

/// By data set, the most leaves that any rank has for it.
std::vector<std::size_t> GatherSlotCounts(const Ranks& ranks, const Ranges& numbers) {
  std::vector<std::size_t> own(numbers.PartCount());
  for (std::size_t dataSet = 0; dataSet < own.size(); ++dataSet) {
    own[dataSet] = numbers.Size(dataSet);
  }
  std::vector<std::size_t> most;
  for (const std::vector<std::size_t>& counts : ranks.GatherLists(std::move(own))) {
    most.resize(std::max(most.size(), counts.size()));
    std::transform(counts.begin(), counts.end(), most.begin(), most.begin(),
                   [](std::size_t a, std::size_t b) { return std::max(a, b); });
  }
  return most;
}

/// Readers that deal a data set's partitions out number each rank's from 0. That shows where a
/// rank has several and a slot is taken twice. Such partitions get slots in the order of ranks.
void SeparateDealtPartitions(std::vector<Entry>& entries, std::vector<std::size_t>& slotCounts) {
  std::map<std::size_t, std::vector<Entry*>> dataSets;
  for (Entry& entry : entries) {
    dataSets[entry.Told.DataSet].push_back(&entry);
  }
  for (const auto& [dataSet, members] : dataSets) {
    std::set<int> ranks;
    std::set<std::size_t> slots;
    for (const Entry* member : members) {
      ranks.insert(member->Rank);
      slots.insert(member->Told.Slot);
    }
    if (ranks.size() < members.size() && slots.size() < members.size()) {
      slotCounts[dataSet] = 0;
      for (Entry* member : members) {
        member->Told.Slot = slotCounts[dataSet]++;
      }
    }
  }
}

} // namespace

Pieces::Pieces(const Ranks& ranks, const Blocks& own) {
  std::vector<Entry> entries = GatherEntries(ranks, own);
  std::vector<std::size_t> slotCounts = GatherSlotCounts(ranks, own.Numbers);
  SeparateDealtPartitions(entries, slotCounts);
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.Told.DataSet, a.Told.Slot) < std::tie(b.Told.DataSet, b.Told.Slot);
  });
  Ranges numbers;
  for (const std::size_t count : slotCounts) {
    numbers.Append(count);
  }

  std::set<std::size_t> kinds;
  Block next{nullptr, -1};
  for (const auto& [told, rank, part, name] : entries) {
    if (const auto number = static_cast<int>(numbers.Start(told.DataSet) + told.Slot);
        number != next.Number) {
      next.Number = number;
      next.PointIds = next.CellIds = {};
    }
    next.Refines = told.Refines;
    next.Name = name;
    next.Lender = rank == ranks.Own() ? -1 : rank;
    const bool isSpecimen = told.PointCount > 0 && kinds.insert(told.Kind).second;
    this->All.push_back({rank, part, told.DataSet, next, isSpecimen});

    next.PointIds.First += told.PointCount;
    next.CellIds.First += told.CellCount;
    next.Order += told.PointCount;
    this->HavePointIds &= told.HasPointIds;
    this->HaveCellIds &= told.HasCellIds;
  }
}

std::optional<std::size_t> FirstRealPoint(vtkDataSet* data) {
  const PointReader points(data);
  const GhostFlags ghosts = GhostPointsOf(data);
  for (vtkIdType id = 0; id < data->GetNumberOfPoints(); ++id) {
    if (!ghosts[id] && isUsable(points[id])) {
      return id;
    }
  }
  return std::nullopt;
}

} // namespace vtkOctant
