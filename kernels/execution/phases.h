// Where the time of one thread's job goes.
//
// Only the thread's own clock is read, and nothing waits for a device on its account. So each
// moment belongs to one phase, and what a GPU does while the host copies is in none.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>

namespace octant {

enum class Phase {
  /// The host works, and no results have come down since the start or the last build.
  Preparation,
  /// The host copies to or from a device, or a GPU's staging ring.
  Transfer,
  /// From an operation of a device on, with all waiting for it and for its link, while Building.
  Build,
  /// The same at other times.
  Query,
  /// The host works after a download.
  Output
};

enum class Direction { Up, Down };

struct Costs {
  /// By Phase.
  std::array<double, 5> seconds{};
  /// By Direction.
  std::array<std::size_t, 2> bytes{};
};

/// Times the thread that makes it. Clocks nest like scopes, and only the innermost is told of
/// phases. On a thread without one, telling does nothing.
class PhaseClock {
public:
  PhaseClock();
  PhaseClock(const PhaseClock&) = delete;
  PhaseClock& operator=(const PhaseClock&) = delete;
  ~PhaseClock();

  /// Up to now.
  const Costs& read();

  /// The thread gives a device work, or waits for it.
  static void noteDeviceWork();

  /// While it lives, the devices work on something that is kept for later jobs.
  class Building {
  public:
    Building();
    Building(const Building&) = delete;
    Building& operator=(const Building&) = delete;
    ~Building();
  };

  /// While it lives, the host moves so many bytes.
  class Copying {
  public:
    Copying(Direction direction, std::size_t bytes);
    Copying(const Copying&) = delete;
    Copying& operator=(const Copying&) = delete;
    ~Copying();

  private:
    Direction direction_;
  };

private:
  using Clock = std::chrono::steady_clock;

  void enter(Phase phase);

  PhaseClock* outer_;
  Costs costs_;
  Phase phase_ = Phase::Preparation;
  Clock::time_point since_ = Clock::now();
  int buildDepth_ = 0;
};

} // namespace octant
