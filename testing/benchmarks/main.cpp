#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "obj_file.h"
#include "rows.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

void printUsage() {
  std::cout << R"(Times the kernels, with the data on the device, in milliseconds.

  --backend=cuda|cpu     Default: the GPU if there is one.
  --scale=FACTOR         Multiplies the numbers of points and triangles. Default: 1.
  --scan=FILE.obj        Split twice, in place of the generated scan.
  --part=FILE.obj        Split three times, in place of the generated CAD part.
  --no-check             Skips comparing a sample of each row with brute force.
  --benchmark_filter=RE  Runs, and generates, only the rows that match.
  --benchmark_out=FILE   Also writes the results as JSON.
)";
}

Device& chooseDevice(const std::string& backend) {
  if (backend == "cpu") {
    return cpuDevice();
  }
  try {
    return cudaDevice();
  } catch (const CudaUnavailable&) {
    if (backend == "cuda") {
      throw;
    }
    return cpuDevice();
  }
}

Options parseOptions(const std::vector<std::string>& arguments) {
  Options options;
  std::string backend;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    const std::string value = equals == std::string::npos ? "" : argument.substr(equals + 1);
    const double number = std::strtod(value.c_str(), nullptr);
    if (name == "--backend" && (value == "cpu" || value == "cuda")) {
      backend = value;
    } else if (name == "--scale" && number > 0 && std::isfinite(number)) {
      options.scale = number;
    } else if (name == "--scan" && !value.empty()) {
      options.scanFile = value;
    } else if (name == "--part" && !value.empty()) {
      options.partFile = value;
    } else if (argument == "--no-check") {
      options.checks = false;
    } else {
      throw std::invalid_argument("Cannot use " + argument + ". See --help.");
    }
  }
  options.device = &chooseDevice(backend);
  return options;
}

/// Splitting makes four triangles of one, so each quartering of the scale saves one split.
Mesh readAndSplit(const std::string& path, int splits, double scale) {
  Mesh mesh = readObj(path);
  for (auto left = splits + std::lround(std::log2(scale) / 2); left > 0; --left) {
    mesh = subdivided(mesh);
  }
  return mesh;
}

/// A lumpy ball of 1.11M triangles, with an opening where it stood on the scanner's table.
Mesh makeScan(const Options& options) {
  if (!options.scanFile.empty()) {
    return readAndSplit(options.scanFile, 2, options.scale);
  }
  const auto addLumps = [](Vec3d p) {
    const double lobes = std::sin(4 * p.x + 1) * std::sin(3 * p.y) * std::cos(5 * p.z);
    const double ripples = std::sin(37 * p.x) * std::sin(41 * p.y) * std::sin(29 * p.z);
    return p * (1 + 0.3 * lobes + 0.01 * ripples);
  };
  const Mesh ball =
      without(sphere({0, 0, 0}, 1, options.scaledSide(305, 2)),
              [](std::size_t /*id*/, Vec3d centroid) { return normalized(centroid).z < -0.99; });
  return mapped(ball, addLumps);
}

/// A block of 0.83M triangles, with a groove and a flat land on top.
Mesh makePart(const Options& options) {
  if (!options.partFile.empty()) {
    return readAndSplit(options.partFile, 3, options.scale);
  }
  return mapped(box({{-1, -0.8, 0}, {1, 0.8, 1}}, options.scaledSide(263, 2)), [](Vec3d p) {
    return Vec3d{p.x, p.y, p.z * std::min(1.0, 0.4 + 2 * p.x * p.x)};
  });
}

bool run(const std::vector<std::string>& arguments) {
  const Options options = parseOptions(arguments);
  const char* const backend = options.device->backend() == Backend::Cuda ? "CUDA" : "CPU";
  std::cout << backend << ", scale " << options.scale << '\n';
  benchmark::AddCustomContext("backend", backend);
  benchmark::AddCustomContext("scale", std::to_string(options.scale));

  const Lazy<Mesh> scan = lazily([=] { return makeScan(options); });
  addMeshRows(options, scan, lazily([=] { return makePart(options); }));
  addPointRows(options, scan);
  return runRows();
}

} // namespace
} // namespace octant::test

int main(int argc, char** argv) {
  try {
    benchmark::Initialize(&argc, argv, octant::test::printUsage);
    return octant::test::run({argv + 1, argv + argc}) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
