#include "output/Choice.h"

#include <array>

#include "support/Parallel.h"

namespace vtkOctant {

Choice::Choice(std::size_t candidateCount, Lister list)
    : CandidateCount(candidateCount),
      List(std::move(list)),
      Runs(PlaceChunks(candidateCount, [this](std::size_t first, std::size_t count) {
        std::array<std::int32_t, ChunkSize> ids;
        return this->List(first, count, ids.data());
      })) {}

Choice Choice::Without(const std::function<bool(std::size_t id)>& isDropped) const {
  return {this->CandidateCount,
          [list = this->List, isDropped](std::size_t first, std::size_t count,
                                         std::int32_t* ids) -> std::size_t {
            return std::remove_if(ids, ids + list(first, count, ids), isDropped) - ids;
          }};
}

void Choice::ForEachRun(const Visitor& visit) const {
  ForEachChunk(this->CandidateCount, [&](std::size_t first, std::size_t count) {
    std::array<std::int32_t, ChunkSize> ids;
    visit(ids.data(), this->List(first, count, ids.data()), this->Runs.Start(first / ChunkSize));
  });
}

} // namespace vtkOctant
