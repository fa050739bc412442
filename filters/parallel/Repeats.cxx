#include "parallel/Repeats.h"

#include <tbb/parallel_sort.h>
#include <vtkIdList.h>
#include <vtkPolyData.h>
#include <vtkUnstructuredGrid.h>

#include "execution/atomic.h"
#include "geometry/box.h"
#include "input/Ghosts.h"
#include "input/Points.h"
#include "input/Triangles.h"

namespace vtkOctant {
namespace {

using octant::Box;
using octant::Vec3d;

/// Where other ranks may have points too.
class CommonGround {
public:
  CommonGround(const Ranks& ranks, const Box& own) : Boxes(ranks.Gather(own)) {
    this->Boxes.erase(this->Boxes.begin() + ranks.Own());
    const auto isApart = [&](const Box& box) { return !box.overlaps(own); };
    this->Boxes.erase(std::remove_if(this->Boxes.begin(), this->Boxes.end(), isApart),
                      this->Boxes.end());
  }

  bool Exists() const { return !this->Boxes.empty(); }
  bool Holds(Vec3d point) const {
    return std::any_of(this->Boxes.begin(), this->Boxes.end(),
                       [&](const Box& box) { return box.overlaps(Box::at(point)); });
  }

private:
  std::vector<Box> Boxes;
};

/// Claims compete if they agree in position and group.
struct Claim {
  Vec3d Position;
  std::size_t Order;
  int Group;
};

struct Standing {
  std::size_t Earlier;
  int FirstRank;
};

std::size_t HashOf(Vec3d position) {
  std::uint64_t hash = 0;
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero turns -0 into +0.
    hash = octant::stirred(
        octant::stirred(hash + octant::bitCast<std::uint64_t>(position[axis] + 0.0)));
  }
  return hash >> 32;
}

ByRank<Standing> Judge(const ByRank<Claim>& claims) {
  struct Filed {
    Claim Made;
    int Rank;
    std::size_t Index;
  };
  std::vector<Filed> all;
  ByRank<Standing> standings;
  for (const std::vector<Claim>& list : claims) {
    for (std::size_t index = 0; index < list.size(); ++index) {
      all.push_back({list[index], static_cast<int>(standings.size()), index});
    }
    standings.emplace_back(list.size());
  }
  tbb::parallel_sort(all, [](const Filed& a, const Filed& b) {
    return a.Made.Position == b.Made.Position ? a.Made.Order < b.Made.Order
                                              : precedes(a.Made.Position, b.Made.Position);
  });
  // Groups are blocks, which follow each other in the order too.
  for (std::size_t first = 0, index = 0; index < all.size(); ++index) {
    const Filed& filed = all[index];
    if (!(filed.Made.Position == all[first].Made.Position) ||
        filed.Made.Group != all[first].Made.Group) {
      first = index;
    }
    standings[filed.Rank][filed.Index] = {index - first, all[first].Rank};
  }
  return standings;
}

/// Claims on common ground meet at a rank that their position picks, and the others stay here.
template <class ClaimAt>
std::vector<Standing> Settle(const Ranks& ranks, const CommonGround& common, std::size_t count,
                             ClaimAt claimAt) {
  std::vector<int> judges(count);
  ForEach(count, [&](std::size_t index) {
    const Vec3d position = claimAt(index).Position;
    judges[index] =
        common.Holds(position) ? static_cast<int>(HashOf(position) % ranks.Count()) : ranks.Own();
  });
  ByRank<Claim> claims(ranks.Count());
  for (std::size_t index = 0; index < count; ++index) {
    claims[judges[index]].push_back(claimAt(index));
  }
  const ByRank<Standing> answers = ranks.Exchange(Judge(ranks.Exchange(std::move(claims))));
  std::vector<Standing> standings(count);
  std::vector<std::size_t> next(ranks.Count());
  for (std::size_t index = 0; index < count; ++index) {
    standings[index] = answers[judges[index]][next[judges[index]]++];
  }
  return standings;
}

template <class IsMeshCell>
void MarkPointsOfCells(vtkCellArray* cells, vtkDataSet* data, IsMeshCell isMeshCell,
                       std::uint8_t* marks) {
  CheckPointIds(cells, data);
  ForEachChunk(cells->GetNumberOfCells(), [&](std::size_t first, std::size_t count) {
    const vtkNew<vtkIdList> scratch;
    for (auto cell = static_cast<vtkIdType>(first); count-- > 0; ++cell) {
      vtkIdType size = 0;
      const vtkIdType* ids = nullptr;
      if (isMeshCell(cell)) {
        cells->GetCellAtId(cell, size, ids, scratch);
      }
      std::for_each(ids, ids + size,
                    [=](vtkIdType id) { octant::atomic::store(marks[id], std::uint8_t{1}); });
    }
  });
}

void MarkMeshPoints(vtkDataSet* data, std::uint8_t* marks) {
  if (data->GetNumberOfCells() == 0) {
    return;
  }
  if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
    for (vtkCellArray* cells : {mesh->GetLines(), mesh->GetPolys(), mesh->GetStrips()}) {
      MarkPointsOfCells(
          cells, data, [](vtkIdType /*cell*/) { return true; }, marks);
    }
  } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    MarkPointsOfCells(
        grid->GetCells(), data,
        [grid](vtkIdType cell) { return grid->GetCellType(cell) > VTK_POLY_VERTEX; }, marks);
  } else {
    std::fill_n(marks, data->GetNumberOfPoints(), 1);
  }
}

/// Calls `visit(id, position)` for the real points among [first, first + count), at most a chunk.
template <class Visit>
void ForRealPoints(const Blocks& blocks, std::size_t first, std::size_t count, Visit visit) {
  blocks.Points.Split(first, count, [&](const Ranges::Piece& piece) {
    vtkDataSet* data = blocks.Parts[piece.Part].Data;
    const GhostFlags ghosts = GhostPointsOf(data);
    std::array<Vec3d, ChunkSize> run;
    PointReader(data).Read(piece.InPart, piece.Count, run.data());
    for (std::size_t index = 0; index < piece.Count; ++index) {
      if (!ghosts[piece.InPart + index] && isUsable(run[index])) {
        visit(first + piece.InRun + index, run[index]);
      }
    }
  });
}

template <class IsWanted>
std::vector<Site> ListSites(const Blocks& blocks, IsWanted isWanted) {
  const Ranges places =
      PlaceChunks(blocks.Points.Total(), [&](std::size_t first, std::size_t count) {
        std::size_t found = 0;
        ForRealPoints(blocks, first, count, [&](std::size_t id, Vec3d position) {
          found += isWanted(id, position) ? 1 : 0;
        });
        return found;
      });
  std::vector<Site> sites(places.Total());
  ForEachChunk(blocks.Points.Total(), [&](std::size_t first, std::size_t count) {
    if (places.Size(first / ChunkSize) == 0) {
      return;
    }
    std::size_t next = places.Start(first / ChunkSize);
    ForRealPoints(blocks, first, count, [&](std::size_t id, Vec3d position) {
      if (isWanted(id, position)) {
        sites[next++] = {position, blocks.OrderOf(id), id};
      }
    });
  });
  return sites;
}

} // namespace

std::vector<Site> ListSites(const Blocks& blocks) {
  return ListSites(blocks, [&](std::size_t id, Vec3d /*position*/) {
    return !blocks.Parts[blocks.Points.PartOf(id)].IsBorrowed();
  });
}

std::vector<std::size_t> CountEarlierCopies(const Ranks& ranks, const std::vector<Site>& sites) {
  const Box own =
      std::accumulate(sites.begin(), sites.end(), Box::none(),
                      [](const Box& box, const Site& site) { return box.with(site.Position); });
  const std::vector<Standing> standings =
      Settle(ranks, CommonGround(ranks, own), sites.size(), [&](std::size_t index) {
        return Claim{sites[index].Position, sites[index].Order, 0};
      });
  std::vector<std::size_t> counts(sites.size());
  std::transform(standings.begin(), standings.end(), counts.begin(),
                 std::mem_fn(&Standing::Earlier));
  return counts;
}

std::vector<std::size_t> FindSeamPoints(const Ranks& ranks, const Blocks& own) {
  std::vector<std::uint8_t> isOfMesh(own.Points.Total());
  for (std::size_t part = 0; part < own.Parts.size(); ++part) {
    MarkMeshPoints(own.Parts[part].Data, isOfMesh.data() + own.Points.Start(part));
  }
  const auto bound = [&](std::size_t first, std::size_t count) {
    Box box = Box::none();
    ForRealPoints(own, first, count, [&](std::size_t id, Vec3d position) {
      box = isOfMesh[id] != 0 ? box.with(position) : box;
    });
    return box;
  };
  const CommonGround common(
      ranks, Reduce(own.Points.Total(), Box::none(), bound, octant::BoxUnion::merge));
  const auto mayRepeat = [&](std::size_t id, Vec3d position) {
    return isOfMesh[id] != 0 && common.Holds(position);
  };
  const std::vector<Site> sites = common.Exists() ? ListSites(own, mayRepeat) : std::vector<Site>();
  const std::vector<Standing> standings =
      Settle(ranks, common, sites.size(), [&](std::size_t index) {
        const Site& site = sites[index];
        return Claim{site.Position, site.Order, own.Parts[own.Points.PartOf(site.Id)].Number};
      });

  std::vector<std::size_t> seams;
  for (std::size_t index = 0; index < sites.size(); ++index) {
    if (standings[index].FirstRank != ranks.Own()) {
      seams.push_back(sites[index].Id);
    }
  }
  return seams;
}

} // namespace vtkOctant
