// Searches of a scan around other points, from host to host: on the scan, and all around it.
#include "points/interpolate.h"
#include "points/nearest_point.h"
#include "rows.h"
#include "support/describe.h"

namespace octant::test {
namespace {

/// A count of 1 asks for the nearest point, and any other for a mean over so many.
Measurement measureAround(const Options& options, const Points& scan, const Points& probes,
                          int count) {
  const PointTree tree(*options.device, sourceOf(scan));
  const std::vector<double> values(scan.size(), 1);
  std::vector<double> means(probes.size());
  std::vector<std::int32_t> ids(probes.size());
  NeighborSearch search;
  search.count = count;
  const double time = warmMilliseconds(*options.device, [&] {
    if (count == 1) {
      nearestPoints(tree, infinity, sourceOf(probes), {{}, sinkInto(ids.data()), {}});
    } else {
      interpolate(tree, search, {}, sourceOf(probes), {{sourceOf(values), sinkInto(means.data())}},
                  sinkInto(ids.data()));
    }
  });

  const auto judge = [&](std::size_t id) {
    const auto isNearer = [&](Vec3d a, Vec3d b) {
      return squaredLength(a - probes[id]) < squaredLength(b - probes[id]);
    };
    const auto nearest = std::min_element(scan.begin(), scan.end(), isNearer) - scan.begin();
    return mismatch("nearest", ids[id], static_cast<double>(nearest), 0);
  };
  return {time, {}, faultInSample(options, probes.size(), judge)};
}

} // namespace

void addProbeRows(const Options& options, const Lazy<Mesh>& mesh) {
  const std::size_t size = options.scaled(2e6);
  const Lazy<Points> scan = lazily([=] { return sampleSurface(mesh(), size, 0); });
  const Lazy<Points> beside =
      lazily([=] { return sampleSurface(mesh(), size, 1e-4 * boundsOf(scan()).diagonal()); });
  const Lazy<Points> around = lazily([=] { return uniformCloud(size, boundsOf(scan())); });
  const Lazy<Points> few =
      lazily([=] { return uniformCloud(options.scaled(1000), boundsOf(scan())); });
  for (const int count : {1, 16}) {
    const std::string name = "hard/probes/" + std::to_string(count);
    addRow(name + "/clean", [=] { return measureAround(options, scan(), beside(), count); });
    addRow(
        name + "/far", [=] { return measureAround(options, scan(), around(), count); },
        name + "/clean");
    addRow(name + "/few", [=] { return measureAround(options, scan(), few(), count); });
  }
}

} // namespace octant::test
