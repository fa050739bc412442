#include "parallel/Curve.h"

#include <tbb/parallel_sort.h>

#include "octree/hilbert.h"
#include "points/point_tree.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::Box;
using octant::KeyGrid;

/// A run is the points that have shared all keys so far. All ranks number the runs alike.
struct Key {
  std::size_t Run;
  std::uint64_t Value;

  bool operator<(const Key& other) const {
    return std::tie(this->Run, this->Value) < std::tie(other.Run, other.Value);
  }
  Key Next() const { return {this->Run, this->Value + 1}; }
};

struct Member {
  Key At;
  std::size_t Site;
};

struct Wanted {
  std::size_t Place;
  Key At;
  /// The sites that count before it in its run.
  std::uint64_t Before;
};

/// Narrows the runs that hold the wanted places, one round of keys at a time.
class Descent {
public:
  Descent(const Ranks& ranks, const std::vector<Site>& sites,
          const std::function<bool(std::size_t)>& counts, const std::vector<std::size_t>& places)
      : Group(ranks), Sites(sites), Counts(counts), Members(sites.size()) {
    ForEach(sites.size(), [&](std::size_t site) { this->Members[site] = {{0, 0}, site}; });
    for (std::size_t place = 0; place < places.size(); ++place) {
      this->Sought.push_back({place, {0, 0}, places[place]});
    }
    const std::size_t end = sites.empty() ? 0 : sites.back().Order + 1;
    this->OrderEnd = ranks.Reduce(end, [](std::size_t a, std::size_t b) { return std::max(a, b); });
  }

  std::vector<FoundOnCurve> Finish() {
    while (!this->Sought.empty()) {
      this->KeyMembers();
      this->BisectKeys();
      this->Narrow();
    }
    return this->Found;
  }

private:
  std::vector<KeyGrid> GridsOfRuns() const {
    // The upper bounds are negated, so that one minimum finds both.
    std::vector<Box> boxes(this->IsCrowded.size(), {Box::none().low, Box::none().low});
    for (const Member& member : this->Members) {
      const octant::Vec3d position = this->Sites[member.Site].Position;
      Box& box = boxes[member.At.Run];
      box = {lesserEach(box.low, position), lesserEach(box.high, position * -1.0)};
    }
    const auto* numbers = reinterpret_cast<const double*>(boxes.data());
    const std::vector<double> least =
        this->Group.LeastOfEach({numbers, numbers + 6 * boxes.size()});
    std::vector<KeyGrid> grids;
    for (const double* box = least.data(); grids.size() < boxes.size(); box += 6) {
      grids.push_back(KeyGrid::over({{box[0], box[1], box[2]}, {-box[3], -box[4], -box[5]}}));
    }
    return grids;
  }

  void KeyMembers() {
    const std::vector<KeyGrid> grids = this->GridsOfRuns();
    for (std::size_t run = 0; run < grids.size(); ++run) {
      this->IsCrowded[run] = this->IsCrowded[run] && grids[run].cellsPerUnit > 0;
    }
    ForEach(this->Members.size(), [&](std::size_t index) {
      auto& [key, site] = this->Members[index];
      key.Value = this->IsCrowded[key.Run] ? grids[key.Run].keyOf(this->Sites[site].Position)
                                           : this->Sites[site].Order;
    });
    tbb::parallel_sort(this->Members, [](const Member& a, const Member& b) { return a.At < b.At; });
    this->Counted.assign(1, 0);
    for (const Member& member : this->Members) {
      this->Counted.push_back(this->Counted.back() + (this->Counts(member.Site) ? 1 : 0));
    }
  }

  std::size_t FirstAt(Key key) const {
    const auto isBefore = [&](const Member& member) { return member.At < key; };
    return std::partition_point(this->Members.begin(), this->Members.end(), isBefore) -
           this->Members.begin();
  }

  /// For each wanted place, the sum over the ranks of `measure(its key)`.
  template <class Measure>
  std::vector<std::uint64_t> SumAtKeys(Measure measure) const {
    std::vector<std::uint64_t> own(this->Sought.size());
    ForEach(own.size(), [&](std::size_t index) { own[index] = measure(this->Sought[index].At); });
    return this->Group.SumEach(own);
  }

  /// Gives each wanted place the key of its site, bit by bit.
  void BisectKeys() {
    std::uint64_t end = std::uint64_t{1} << octant::keyBits;
    while (end < this->OrderEnd) {
      end *= 2;
    }
    for (std::uint64_t step = end / 2; step > 0; step /= 2) {
      const std::vector<std::uint64_t> passed = this->SumAtKeys([&](Key key) {
        return this->Counted[this->FirstAt({key.Run, key.Value + step})] -
               this->Counted[this->FirstAt(key)];
      });
      for (std::size_t index = 0; index < passed.size(); ++index) {
        if (Wanted& wanted = this->Sought[index]; passed[index] <= wanted.Before) {
          wanted.Before -= passed[index];
          wanted.At.Value += step;
        }
      }
    }
  }

  /// Settles the places that one site has the key of, and makes runs of the other keys.
  void Narrow() {
    const std::vector<std::uint64_t> sizes =
        this->SumAtKeys([&](Key key) { return this->FirstAt(key.Next()) - this->FirstAt(key); });
    std::vector<Member> members;
    std::vector<Wanted> sought;
    std::vector<bool> isCrowded;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      const Wanted& wanted = this->Sought[index];
      const std::size_t first = this->FirstAt(wanted.At);
      const std::size_t end = this->FirstAt(wanted.At.Next());
      if (sizes[index] == 1) {
        if (first < end) {
          this->Found.push_back({wanted.Place, this->Members[first].Site});
        }
        continue;
      }
      if (index == 0 || this->Sought[index - 1].At < wanted.At) {
        for (std::size_t member = first; member < end; ++member) {
          members.push_back({{isCrowded.size(), 0}, this->Members[member].Site});
        }
        isCrowded.push_back(sizes[index] > octant::PointTree::defaultLeafSize);
      }
      sought.push_back({wanted.Place, {isCrowded.size() - 1, 0}, wanted.Before});
    }
    this->Members = std::move(members);
    this->Sought = std::move(sought);
    this->IsCrowded = std::move(isCrowded);
  }

  const Ranks& Group;
  const std::vector<Site>& Sites;
  const std::function<bool(std::size_t)>& Counts;
  std::size_t OrderEnd = 0;

  std::vector<Member> Members;
  /// How many of the members before each count.
  std::vector<std::uint64_t> Counted;
  /// In the order of their keys.
  std::vector<Wanted> Sought;
  /// By run: whether its members get keys of the curve, or else their order.
  std::vector<bool> IsCrowded{true};
  std::vector<FoundOnCurve> Found;
};

} // namespace

std::vector<FoundOnCurve> FindOnCurve(const Ranks& ranks, const std::vector<Site>& sites,
                                      const std::function<bool(std::size_t site)>& counts,
                                      const std::vector<std::size_t>& places) {
  return Descent(ranks, sites, counts, places).Finish();
}

} // namespace vtkOctant
