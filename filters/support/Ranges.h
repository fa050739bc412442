#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace vtkOctant {

/// Parts laid end to end, such as the points of all blocks. Parts may be empty.
class Ranges {
public:
  /// Where a run of joined elements meets one part.
  struct Piece {
    std::size_t Part;
    /// The first element, counted within the part and within the run.
    std::size_t InPart, InRun;
    std::size_t Count;
  };

  void Append(std::size_t size) { this->Starts.push_back(this->Total() + size); }

  std::size_t PartCount() const { return this->Starts.size() - 1; }
  std::size_t Total() const { return this->Starts.back(); }
  std::size_t Start(std::size_t part) const { return this->Starts[part]; }
  std::size_t Size(std::size_t part) const { return this->Starts[part + 1] - this->Starts[part]; }

  /// A search without branches, since ids come in no order that a processor could predict.
  std::size_t PartOf(std::size_t index) const {
    std::size_t part = 0;
    for (std::size_t left = this->Starts.size(); left > 1; left -= left / 2) {
      part += left / 2 * static_cast<std::size_t>(this->Starts[part + left / 2] <= index);
    }
    return part;
  }

  /// Calls `visit(piece)` for the pieces of [first, first + count), in order.
  template <class Visit>
  void Split(std::size_t first, std::size_t count, Visit visit) const {
    for (std::size_t done = 0; done < count;) {
      const std::size_t part = this->PartOf(first + done);
      const std::size_t inPart = first + done - this->Start(part);
      const std::size_t size = std::min(count - done, this->Size(part) - inPart);
      visit(Piece{part, inPart, done, size});
      done += size;
    }
  }

private:
  std::vector<std::size_t> Starts{0};
};

} // namespace vtkOctant
