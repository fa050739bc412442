// One input under MPI: this rank's pieces, and the ways to see more than those.
//
// Each way gives Blocks whose parts stand in the order of the joined data, with its block numbers
// and ids. So a filter treats them as it would on one rank, and ties fall as they would there.
#pragma once

#include <array>

#include "parallel/Pieces.h"

namespace vtkOctant {

/// What a rank must see of an input.
enum class Sharing {
  /// Its own pieces. A search among their points borrows a halo: see trees/SearchedPoints.h.
  Own,
  /// All pieces.
  All,
  /// All pieces, without their point arrays.
  AllCells
};

/// The points that each rank borrows from this one, by their place among all points, ascending.
using Loans = ByRank<std::size_t>;

/// The other ranks' pieces, kept from one run of a filter to the next.
struct Replicas {
  std::vector<std::array<std::uint64_t, 2>> Hashes;
  ByRank<vtkSmartPointer<vtkDataSet>> Parts;
};

/// All ranks call each of its functions together, except Return.
class Share {
public:
  /// Unless only cells matter, the points that a mesh repeats along its cuts become ghosts.
  Share(const Ranks& ranks, const Blocks& local, Sharing sharing);

  /// What the sharing asks for. To the own pieces come the specimens' points, as ghosts.
  Blocks View(Replicas& replicas) const;

  /// The own pieces and the borrowed points, with their arrays. The specimens' points are added to
  /// the loans first.
  Blocks Borrow(Loans& loans) const;

  /// Gives the borrowed points of `blocks` their owners' values. `values` has an array for each
  /// part, of `bytesEach` for a point.
  static void Refresh(const Blocks& blocks, const Loans& loans, const std::vector<void*>& values,
                      std::size_t bytesEach);

  /// Moves this rank's pieces from an annotated copy of such blocks to the filter's output.
  void Return(vtkDataObject* annotated, vtkDataObject* output) const;

private:
  void FlagSeams();
  void ShareFields();
  Block Describe(const Piece& piece, vtkDataSet* data) const;
  Blocks Replicate(Replicas& replicas) const;
  /// With the borrowed pieces, by their place in Layout.All. Those without data are left out.
  Blocks Join(std::vector<Block> borrowed, const Ranks& holders) const;

  Ranks Group;
  Blocks Local;
  Sharing Kind;
  Pieces Layout;
  /// The local parts, or copies of them with more ghosts.
  std::vector<vtkSmartPointer<vtkDataSet>> Own;
  /// Those of the whole.
  vtkSmartPointer<vtkFieldData> Fields;
};

} // namespace vtkOctant
