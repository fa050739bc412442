// Host loops. Chunks are cut by size alone, so no result depends on the number of threads.
#pragma once

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>
#include <tbb/parallel_sort.h>

#include <functional>

#include "execution/portable.h"
#include "support/Ranges.h"

namespace vtkOctant {

constexpr std::size_t ChunkSize = 4096;

/// Calls `visit(first, count)` for the chunks of [0, size), which start at multiples of ChunkSize.
template <class Visit>
void ForEachChunk(std::size_t size, Visit visit) {
  tbb::parallel_for(std::size_t{0}, size, ChunkSize,
                    [&](std::size_t first) { visit(first, std::min(ChunkSize, size - first)); });
}

template <class Visit>
void ForEach(std::size_t size, Visit visit) {
  ForEachChunk(size, [&](std::size_t first, std::size_t count) {
    for (std::size_t index = first; index < first + count; ++index) {
      visit(index);
    }
  });
}

/// The results of `make(first, count)`, by chunk.
template <class T, class Make>
std::vector<T> MapChunks(std::size_t size, Make make) {
  std::vector<T> results(octant::divideUp(size, ChunkSize));
  ForEachChunk(size, [&](std::size_t first, std::size_t count) {
    results[first / ChunkSize] = make(first, count);
  });
  return results;
}

/// Joins `measure(first, count)` over runs of at most ChunkSize, pairwise and in a fixed order.
template <class T, class Measure, class Join>
T Reduce(std::size_t size, const T& identity, Measure measure, Join join) {
  using Range = tbb::blocked_range<std::size_t>;
  const auto extend = [&](const Range& range, const T& before) -> T {
    return join(before, measure(range.begin(), range.size()));
  };
  return tbb::parallel_deterministic_reduce(Range(0, size, ChunkSize), identity, extend, join);
}

/// A measure of runs that counts the indices for which the predicate holds.
template <class Predicate>
auto Counting(Predicate holds) {
  return [holds](std::size_t first, std::size_t count) {
    std::size_t found = 0;
    for (std::size_t index = first; index < first + count; ++index) {
      found += holds(index) ? 1 : 0;
    }
    return found;
  };
}

template <class Predicate>
std::size_t CountIf(std::size_t size, Predicate holds) {
  return Reduce(size, std::size_t{0}, Counting(holds), std::plus<>());
}

/// Where the outputs of each chunk go, if it has `outputsOf(first, count)` of them.
template <class OutputsOf>
Ranges PlaceChunks(std::size_t size, OutputsOf outputsOf) {
  Ranges places;
  for (const std::size_t total : MapChunks<std::size_t>(size, outputsOf)) {
    places.Append(total);
  }
  return places;
}

/// The indices below `size` for which the predicate holds, ascending.
template <class Predicate>
std::vector<std::size_t> Select(std::size_t size, Predicate holds) {
  const Ranges places = PlaceChunks(size, Counting(holds));
  std::vector<std::size_t> selected(places.Total());
  ForEachChunk(size, [&](std::size_t first, std::size_t count) {
    std::size_t next = places.Start(first / ChunkSize);
    for (std::size_t index = first; index < first + count; ++index) {
      if (holds(index)) {
        selected[next++] = index;
      }
    }
  });
  return selected;
}

template <class T>
void SortUnique(std::vector<T>& values) {
  tbb::parallel_sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace vtkOctant
