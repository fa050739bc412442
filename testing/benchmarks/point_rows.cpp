#include <algorithm>
#include <cmath>

#include "rows.h"
#include "support/cluster_oracle.h"
#include "support/contact_oracle.h"
#include "support/neighbor_oracle.h"
#include "support/random.h"

namespace octant::test {
namespace {

/// The arrays that a search writes.
enum class Output { Ids, Count, Summary };

constexpr int otherNeighbors = Queries::otherNeighbors;
constexpr double contactsPerSphere = 6;

template <class T>
std::vector<T> rowOf(const Buffer<T>& buffer, std::size_t row, std::size_t rowLength = 1) {
  std::vector<T> values(buffer.empty() ? 0 : rowLength);
  if (!buffer.empty()) {
    download(buffer.device(), buffer.view().slice(row * rowLength, rowLength),
             sinkInto(values.data()));
  }
  return values;
}

Measurement measureSearch(const Options& options, const Points& points,
                          const NeighborQuestion& question, Output output) {
  Device& device = *options.device;
  const PointTree tree(device, sourceOf(points));
  const std::size_t rowLength = question.search.count;
  const std::size_t summaries = output == Output::Summary ? points.size() : 0;
  NeighborResults<Buffer> out{
      {device, summaries}, {device, output == Output::Ids ? 0 : points.size()},
      {device, summaries}, {device, summaries},
      {device, summaries}, {device, output == Output::Ids ? points.size() * rowLength : 0}};
  const NeighborResults<Span> spans{out.meanDistance.span(), out.count.span(),
                                    out.nearestId.span(),    out.nearestDistance.span(),
                                    out.density.span(),      out.ids.span()};
  const double time =
      warmMilliseconds(device, [&] { findNeighbors(tree, question.search, spans); });

  const auto judge = [&](std::size_t id) {
    const NeighborAnswers row{rowOf(out.meanDistance, id), rowOf(out.count, id),
                              rowOf(out.nearestId, id),    rowOf(out.nearestDistance, id),
                              rowOf(out.density, id),      rowOf(out.ids, id, rowLength)};
    return neighborFault(points, question, id, row, 0);
  };
  return {time, {}, faultInSample(options, points.size(), judge)};
}

/// The searches over the same points check the tree.
Measurement measureBuild(const Options& options, const Points& points) {
  Device& device = *options.device;
  const Buffer<Vec3d> resident = upload(device, sourceOf(points));
  const MemoryWatch memory(device);
  const double time =
      warmMilliseconds(device, [&] { const PointTree tree(device, resident.view()); });
  return {time, {{"B/point", memory.peakBytesPer(points.size())}}, ""};
}

Measurement measureEachStep(const Options& options, const Points& points, double radius) {
  const Measurement build = measureBuild(options, points);
  const Measurement ids = measureSearch(options, points, nearest(otherNeighbors), Output::Ids);
  const Measurement counts = measureSearch(options, points, within(radius), Output::Count);
  return {build.milliseconds + ids.milliseconds + counts.milliseconds,
          {build.counters.front(),
           {"build", build.milliseconds},
           {"nearest", ids.milliseconds},
           {"radius", counts.milliseconds}},
          ids.fault + counts.fault};
}

/// With the build, as the peer's time is.
Measurement measureFriends(const Options& options, const Points& points, double link) {
  Device& device = *options.device;
  const Buffer<Vec3d> resident = upload(device, sourceOf(points));
  Buffer<std::int32_t> clusters(device, points.size());
  Buffer<std::int32_t> sizes(device, points.size());
  const MemoryWatch memory(device);
  ClusterAnswers answers;
  const double time = warmMilliseconds(device, [&] {
    const PointTree tree(device, resident.view());
    answers.count = findClusters(tree, linked(link), {clusters.span(), sizes.span()});
  });
  Measurement measurement{
      time, {{"B/point", memory.peakBytesPer(points.size())}, {"clusters", answers.count}}, ""};
  if (options.checks) {
    answers.cluster = download(clusters);
    answers.size = download(sizes);
    const FriendsJudge judge(points, link);
    measurement.fault = faultInSample(
        options, points.size(), [&](std::size_t id) { return judge.faultAround(id, answers); });
  }
  return measurement;
}

Measurement measureContacts(const Options& options, const Points& points,
                            const ContactQuestion& question) {
  Device& device = *options.device;
  const PointTree tree(device, sourceOf(points));
  const Buffer<double> radii = upload(device, sourceOf(question.radii));
  ContactSearch search = question.search;
  search.radii = radii.view();
  const std::size_t size = points.size();
  ContactResults<Buffer> out{{device, size}, {device, size}, {device, size}};
  const ContactResults<Span> spans{out.coordination.span(), out.candidateCount.span(),
                                   out.maxOverlap.span()};
  ContactSummary summary;
  const double time =
      warmMilliseconds(device, [&] { summary = findContacts(tree, search, spans); });

  const ContactAnswers answers{
      {download(out.coordination), download(out.candidateCount), download(out.maxOverlap)},
      summary};
  const auto judge = [&](std::size_t id) { return contactFault(points, question, id, answers); };
  return {time,
          {{"contacts", static_cast<double>(summary.contactCount())}},
          faultInSample(options, size, judge)};
}

void addContactRows(const Options& options, const Lazy<Points>& uniform, std::size_t size) {
  const double radius = std::cbrt(contactsPerSphere / static_cast<double>(size) * 3 / (4 * pi)) / 2;
  const auto unequal = [=](double lastRadius) {
    Random random(1);
    std::vector<double> radii(size);
    std::generate(radii.begin(), radii.end(), [&] { return random.uniform(0.5, 1.5) * radius; });
    radii.back() = lastRadius;
    return measureContacts(options, uniform(), spheresOf(radii));
  };
  addRow("contacts/equal", [=] { return measureContacts(options, uniform(), spheres(radius)); });
  addRow("contacts/unequal", [=] { return unequal(radius); });
  addRow(
      "contacts/boulder", [=] { return unequal(0.25); }, "contacts/unequal");
}

void addHardRows(const Options& options, const Lazy<Points>& uniform, double radius) {
  const auto withStray = [=] {
    Points points = uniform();
    points.back() = {1e9, 0, 0};
    return points;
  };
  const auto withDuplicates = [=] {
    Points points = uniform();
    std::fill_n(points.rbegin(), points.size() / 10, Vec3d{0.3, 0.4, 0.5});
    return points;
  };
  const std::string clean = "hard/points/clean";
  addRow(clean, [=] { return measureEachStep(options, uniform(), radius); });
  addRow(
      "hard/points/stray", [=] { return measureEachStep(options, withStray(), radius); }, clean);
  addRow(
      "hard/points/duplicates", [=] { return measureEachStep(options, withDuplicates(), radius); },
      clean);
}

} // namespace

void addPointRows(const Options& options, const Lazy<Mesh>& scan, const Queries& queries) {
  const std::size_t size = options.scaled(1e7);
  const Lazy<Points>& uniform = queries.uniform;
  const Lazy<Points>& surface = queries.surface;
  const auto addNearestRow = [&](const char* name, const Lazy<Points>& points) {
    addRow(name,
           [=] { return measureSearch(options, points(), nearest(otherNeighbors), Output::Ids); });
  };
  const auto addCountRow = [&](const char* name, const Lazy<Points>& points,
                               const Lazy<double>& radius) {
    addRow(name, [=] { return measureSearch(options, points(), within(radius()), Output::Count); });
  };

  addRow("P1/uniform", [=] { return measureBuild(options, uniform()); });
  addRow("P1/surface", [=] { return measureBuild(options, surface()); });
  addNearestRow("P2/uniform", uniform);
  addNearestRow("P2/surface", surface);
  addNearestRow("P2/clusters", queries.clusters);
  addNearestRow("P2/lattice", queries.lattice);
  addRow("P2/uniform_summary",
         [=] { return measureSearch(options, uniform(), nearest(16), Output::Summary); });
  // Each finds as many neighbours in all.
  for (const int count : {32, 64, 256, 1024}) {
    addRow("nearest/" + std::to_string(count), [=] {
      const Points points = uniformCloud(options.scaled(1.6e8 / count));
      return measureSearch(options, points, nearest(count), Output::Summary);
    });
  }
  addCountRow("P3/uniform", uniform, queries.ballRadius);
  addCountRow("P3/surface", surface, queries.discRadius);
  const double each = 1 / static_cast<double>(size);
  addRow("P4/uniform", [=] { return measureFriends(options, uniform(), 0.8 * std::cbrt(each)); });
  addRow("P4/surface",
         [=] { return measureFriends(options, surface(), std::sqrt(areaOf(scan()) * each)); });
  addContactRows(options, uniform, size);
  addHardRows(options, uniform, queries.ballRadius());
}

} // namespace octant::test
