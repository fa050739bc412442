#pragma once

#include <cstdint>
#include <functional>

#include "support/Ranges.h"

namespace vtkOctant {

/// Some points in some order, by their numbers in Blocks::Points, which are below 2^31. They are
/// listed a run at a time and in parallel, so it takes no memory. What its functions refer to must
/// outlive it.
class Choice {
public:
  /// Takes the ids of the chosen points [first, first + count). Called from many threads at once.
  using Visitor =
      std::function<void(const std::int32_t* ids, std::size_t count, std::size_t first)>;

  /// The points below `size` for which the predicate holds, ascending.
  template <class Predicate>
  static Choice Where(std::size_t size, Predicate holds) {
    return {size, [holds](std::size_t first, std::size_t count, std::int32_t* ids) {
              std::size_t found = 0;
              for (std::size_t id = first; id < first + count; ++id) {
                ids[found] = static_cast<std::int32_t>(id);
                found += holds(id) ? 1 : 0;
              }
              return found;
            }};
  }

  /// The points `idAt(index)` for each index below `size`.
  template <class IdAt>
  static Choice Listed(std::size_t size, IdAt idAt) {
    return {size, [idAt](std::size_t first, std::size_t count, std::int32_t* ids) {
              for (std::size_t index = 0; index < count; ++index) {
                ids[index] = static_cast<std::int32_t>(idAt(first + index));
              }
              return count;
            }};
  }

  Choice Without(const std::function<bool(std::size_t id)>& isDropped) const;

  std::size_t Size() const { return this->Runs.Total(); }
  void ForEachRun(const Visitor& visit) const;

private:
  /// Writes the ids that a chunk of candidates yields, at most one each, and returns their number.
  using Lister =
      std::function<std::size_t(std::size_t first, std::size_t count, std::int32_t* ids)>;

  Choice(std::size_t candidateCount, Lister list);

  std::size_t CandidateCount;
  Lister List;
  /// By chunk.
  Ranges Runs;
};

} // namespace vtkOctant
