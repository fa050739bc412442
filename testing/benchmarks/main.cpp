#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "rows.h"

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

bool run(const std::vector<std::string>& arguments) {
  const Options options = parseOptions(arguments);
  const char* const backend = options.device->backend() == Backend::Cuda ? "CUDA" : "CPU";
  std::cout << backend << ", scale " << options.scale << '\n';
  benchmark::AddCustomContext("backend", backend);
  benchmark::AddCustomContext("scale", std::to_string(options.scale));

  const Meshes meshes = meshesFor(options);
  const Queries queries = queriesFor(options, meshes);
  addMeshRows(options, meshes, queries);
  addRayRows(options, meshes, queries);
  addBodyRows(options, meshes);
  addInspectionRows(options, meshes);
  addPointRows(options, meshes.scan, queries);
  addProbeRows(options, meshes.scan);
  addEmbreeRows(options, meshes, queries);
  addNanoflannRows(options, queries);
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
