#include "execution/phases.h"

#include <utility>

namespace octant {
namespace {

thread_local PhaseClock* innermost = nullptr;

} // namespace

PhaseClock::PhaseClock() : outer_(std::exchange(innermost, this)) {}

PhaseClock::~PhaseClock() { innermost = outer_; }

const Costs& PhaseClock::read() {
  enter(phase_);
  return costs_;
}

void PhaseClock::enter(Phase phase) {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<double> spent = now - std::exchange(since_, now);
  costs_.seconds[static_cast<std::size_t>(std::exchange(phase_, phase))] += spent.count();
}

void PhaseClock::noteDeviceWork() {
  if (innermost != nullptr) {
    innermost->enter(innermost->buildDepth_ > 0 ? Phase::Build : Phase::Query);
  }
}

PhaseClock::Building::Building() {
  if (innermost != nullptr) {
    ++innermost->buildDepth_;
  }
}

PhaseClock::Building::~Building() {
  if (innermost != nullptr) {
    --innermost->buildDepth_;
    innermost->enter(Phase::Preparation);
  }
}

PhaseClock::Copying::Copying(Direction direction, std::size_t bytes) : direction_(direction) {
  if (innermost != nullptr) {
    innermost->costs_.bytes[static_cast<std::size_t>(direction)] += bytes;
    innermost->enter(Phase::Transfer);
  }
}

PhaseClock::Copying::~Copying() {
  if (innermost != nullptr && direction_ == Direction::Down && innermost->buildDepth_ == 0) {
    innermost->enter(Phase::Output);
  } else {
    noteDeviceWork();
  }
}

} // namespace octant
