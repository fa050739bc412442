#include "harness.h"

#include <benchmark/benchmark.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>

namespace octant::test {
namespace {

/// One short line for each row. A row's label is its fault.
class LineReporter final : public benchmark::BenchmarkReporter {
public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    std::ostream& out = GetOutputStream();
    for (const Run& run : runs) {
      out << std::left << std::setw(28) << run.run_name.function_name << std::right << std::fixed
          << std::setprecision(2) << std::setw(9) << run.GetAdjustedRealTime() << " ms";
      for (const auto& [name, counter] : run.counters) {
        out << ' ' << name << '=' << std::setprecision(counter.value < 100 ? 2 : 0)
            << counter.value;
      }
      out << (run.report_label.empty() ? "" : " WRONG: ") << run.report_label << '\n' << std::flush;
      allRight_ = allRight_ && run.report_label.empty();
    }
  }

  bool allRight() const { return allRight_; }

private:
  bool allRight_ = true;
};

std::map<std::string, double>& timesSoFar() {
  static std::map<std::string, double> times;
  return times;
}

Measurement attempt(const std::function<Measurement()>& measure) {
  try {
    return measure();
  } catch (const std::exception& error) {
    return {0, {}, error.what()};
  }
}

} // namespace

std::size_t Options::scaled(double count) const {
  return static_cast<std::size_t>(std::max(std::round(count * scale), 64.0));
}

std::uint32_t Options::scaledSide(double side, int dimensions) const {
  const double rounded = std::round(side * std::pow(scale, 1.0 / dimensions));
  return static_cast<std::uint32_t>(std::max(rounded, 6.0));
}

void addRow(const std::string& name, std::function<Measurement()> measure,
            const std::string& baseline) {
  const auto run = [name, baseline, measure = std::move(measure)](benchmark::State& state) {
    const Measurement result = attempt(measure);
    while (state.KeepRunning()) {
      state.SetIterationTime(result.milliseconds / 1000);
    }
    for (const auto& [counter, value] : result.counters) {
      state.counters[counter] = value;
    }
    if (timesSoFar().count(baseline) > 0) {
      state.counters["ratio"] = result.milliseconds / timesSoFar()[baseline];
    }
    timesSoFar()[name] = result.milliseconds;
    state.SetLabel(result.fault);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

bool runRows() {
  LineReporter reporter;
  return benchmark::RunSpecifiedBenchmarks(&reporter) > 0 && reporter.allRight();
}

double warmMilliseconds(Device& device, const std::function<void()>& work) {
  const auto timeOnce = [&] {
    device.finish();
    const auto start = std::chrono::steady_clock::now();
    work();
    device.finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  };
  constexpr double slow = 500;
  std::vector<double> times(timeOnce() > slow ? 1 : 5);
  std::generate(times.begin(), times.end(), timeOnce);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

MemoryWatch::MemoryWatch(Device& device) : device_(device), bytesBefore_(device.bytesInUse()) {
  device.resetPeakBytes();
}

double MemoryWatch::peakBytesPer(std::size_t items) const {
  return static_cast<double>(device_.peakBytes() - bytesBefore_) / static_cast<double>(items);
}

std::string faultInSample(const Options& options, std::size_t size,
                          const std::function<std::string(std::size_t id)>& judge) {
  std::vector<std::string> faults(options.checks ? 16 : 0);
  tbb::parallel_for(std::size_t{0}, faults.size(), [&](std::size_t i) {
    // The last, where the hard cases put their odd points, then a stride that suits no grid.
    faults[i] = judge((size - 1 + i * 2'654'435'761U) % size);
  });
  const auto found = std::find_if(faults.begin(), faults.end(),
                                  [](const std::string& fault) { return !fault.empty(); });
  return found == faults.end() ? "" : *found;
}

} // namespace octant::test
