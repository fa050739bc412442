#include "ray_fixture.h"

#include <numeric>

namespace octant::test {
namespace {

constexpr Vec3d nowhere{notANumber, notANumber, notANumber};

std::string vectorMismatch(const char* what, Vec3d given, Vec3d expected, double tolerance) {
  return mismatch(what, given.x, expected.x, tolerance) +
         mismatch(what, given.y, expected.y, tolerance) +
         mismatch(what, given.z, expected.z, tolerance);
}

Vec3d pointAlong(const Ray& ray, double distance) {
  return ray.origin + normalized(ray.direction) * distance;
}

std::string ofRay(const Ray& ray, const std::string& fault) {
  return fault.empty() ? "" : describe("from ", ray.origin, " along ", ray.direction, ": ", fault);
}

std::vector<Sink<double>> collectEachInto(std::vector<std::vector<double>>& arrays,
                                          std::size_t count, std::size_t size) {
  arrays.resize(count);
  std::vector<Sink<double>> sinks(count);
  for (std::size_t i = 0; i < count; ++i) {
    sinks[i] = collectInto(arrays[i], size);
  }
  return sinks;
}

PathResults sinksOf(Paths& paths, const Media& media, std::size_t size) {
  return {collectInto(paths.length, size),
          collectEachInto(paths.byMaterial, media.materialCount, size),
          media.bandWeights.empty() ? Sink<double>() : collectInto(paths.transmission, size),
          collectEachInto(paths.byBand, media.bandWeights.size(), size)};
}

} // namespace

Rays<PointSource> sourceOf(const RaySet& rays, Reach reach) {
  return {sourceOf(rays.origins), sourceOf(rays.directions), {}, reach.from, reach.to};
}

RaySet listOf(const std::vector<Ray>& rays) {
  return generateRays(rays.size(), [&](std::size_t i) { return rays[i]; });
}

Media materialPerBody(Index count) {
  Media media{std::vector<Index>(count), count, {}, {}};
  std::iota(media.materials.begin(), media.materials.end(), 0);
  return media;
}

FirstHits hitsOf(const Scene& scene, const Rays<PointSource>& rays, const Progress& progress) {
  const std::size_t size = sizeOf(rays.origins);
  FirstHits hits;
  const Hits<Sink> sinks{collectInto(hits.distance, size), collectInto(hits.point, size),
                         collectInto(hits.normal, size), collectInto(hits.triangle, size),
                         collectInto(hits.body, size)};
  castRays(scene.tree, scene.solids, rays, sinks, progress);
  return hits;
}

Paths pathsOf(const Scene& scene, const Media& media, const Rays<PointSource>& rays,
              const Progress& progress) {
  Paths paths;
  paths.totals = measurePaths(scene.tree, scene.solids, media, rays,
                              sinksOf(paths, media, sizeOf(rays.origins)), progress);
  return paths;
}

Paths radiographOf(const Scene& scene, const Media& media, const Beam& beam,
                   const Detector& detector, const Progress& progress) {
  Paths paths;
  const PathResults sinks = sinksOf(paths, media, std::size_t{detector.columns} * detector.rows);
  paths.totals = takeRadiograph(scene.tree, scene.solids, media, beam, detector, sinks, progress);
  return paths;
}

std::vector<Stretch> stretchesOf(const Scene& scene, const Rays<PointSource>& rays) {
  const std::size_t count = measurePaths(scene.tree, scene.solids, {}, rays, {}).stretchCount;
  std::vector<Stretch> stretches;
  listStretches(scene.tree, scene.solids, rays, collectInto(stretches, count));
  return stretches;
}

testing::AssertionResult Truth::hasHits(const Scene& scene, Reach reach) const {
  const FirstHits hits = hitsOf(scene, sourceOf(rays, reach));
  return allRight(rays.size(), [&](std::size_t i) {
    const Crossing* const hit = firstOf(crossings[i], reach.from, reach.to);
    const double distance = hit ? hit->distance : notANumber;
    const Vec3d normal = hit ? intent.normal(hit->triangle) : nowhere;
    return ofRay(
        rays[i],
        mismatch("distance", hits.distance[i], distance, tolerance) +
            mismatch("triangle", hits.triangle[i], hit ? hit->triangle : -1.0, 0) +
            mismatch("body", hits.body[i], hit ? intent.bodyOf(hit->triangle) : -1.0, 0) +
            vectorMismatch("point", hits.point[i], pointAlong(rays[i], distance), tolerance) +
            vectorMismatch("normal", hits.normal[i], normal, 1e-9));
  });
}

testing::AssertionResult Truth::hasLengths(const Scene& scene, Reach reach) const {
  const Ownership ownership(intent);
  const auto bodyCount = static_cast<Index>(scene.solids.bodies.size());
  const Paths paths = pathsOf(scene, materialPerBody(bodyCount), sourceOf(rays, reach));
  return allRight(rays.size(), [&](std::size_t i) {
    std::vector<double> lengths =
        ownership.lengthsByBody(ownership.runs(crossings[i], reach.from, reach.to));
    lengths.resize(bodyCount, 0);
    std::string fault = mismatch("length", paths.length[i],
                                 std::accumulate(lengths.begin(), lengths.end(), 0.0), tolerance);
    for (Index body = 0; body < bodyCount && fault.empty(); ++body) {
      fault = mismatch("length in a body", paths.byMaterial[body][i], lengths[body], tolerance);
    }
    return ofRay(rays[i], fault);
  });
}

testing::AssertionResult Truth::hasStretches(const Scene& scene, Reach reach) const {
  const Ownership ownership(intent);
  const std::vector<Stretch> stretches = stretchesOf(scene, sourceOf(rays, reach));
  auto next = stretches.begin();
  const testing::AssertionResult result = allRight(rays.size(), [&](std::size_t i) {
    const auto first = next;
    next = std::find_if(next, stretches.end(), [&](const Stretch& each) { return each.ray != i; });
    const std::vector<OwnedRun> runs = ownership.runs(crossings[i], reach.from, reach.to);
    std::string fault = mismatch("stretches", next - first, runs.size(), 0);
    for (std::size_t k = 0; k < runs.size() && fault.empty(); ++k) {
      const Stretch& stretch = first[k];
      fault = mismatch("body", stretch.body, runs[k].body, 0) +
              mismatch("stretch", stretch.length, runs[k].to - runs[k].from, tolerance) +
              vectorMismatch("from", stretch.from, pointAlong(rays[i], runs[k].from), tolerance) +
              vectorMismatch("to", stretch.to, pointAlong(rays[i], runs[k].to), tolerance);
    }
    return ofRay(rays[i], fault);
  });
  return result ? verdict(next == stretches.end() ? "" : "stretches of no ray") : result;
}

testing::AssertionResult Truth::hasPaths(const Scene& scene, Reach reach) const {
  const testing::AssertionResult lengths = hasLengths(scene, reach);
  return lengths ? hasStretches(scene, reach) : lengths;
}

testing::AssertionResult Truth::hasHitsAndPaths(const Scene& scene, Reach reach) const {
  return verdict(std::string(hasHits(scene, reach).message()) + hasPaths(scene, reach).message());
}

RaySet RayFixture::placed(RaySet rays) {
  rays.origins = placed(rays.origins);
  return rays;
}

Truth RayFixture::truthOf(const Mesh& intent, const RaySet& rays) {
  Truth truth{placed(intent), placed(rays), {}, toleranceFor(boundsOf(intent.vertices).diagonal())};
  for (std::size_t i = 0; i < rays.size(); ++i) {
    truth.crossings.push_back(crossingsOf(truth.intent, truth.rays[i]));
  }
  return truth;
}

testing::AssertionResult RayFixture::tracesAs(const Mesh& mesh, const Mesh& intent) const {
  return truthOf(intent, raysAt(intent, 300)).hasHitsAndPaths(sceneOf(mesh));
}

testing::AssertionResult RayFixture::hasLengths(const Mesh& mesh, const std::vector<Ray>& rays,
                                                const std::vector<double>& expected,
                                                Reach reach) const {
  const RaySet inPlace = placed(listOf(rays));
  const Paths paths =
      pathsOf(sceneOf(mesh), {}, sourceOf(inPlace, {scaled(reach.from), scaled(reach.to)}));
  return allClose(paths.length, scaled(expected), 2 * toleranceFor(1));
}

testing::AssertionResult RayFixture::hitsAt(const Mesh& mesh, const std::vector<Ray>& rays,
                                            const std::vector<double>& expected,
                                            Reach reach) const {
  const RaySet inPlace = placed(listOf(rays));
  const FirstHits hits =
      hitsOf(sceneOf(mesh), sourceOf(inPlace, {scaled(reach.from), scaled(reach.to)}));
  return allClose(hits.distance, scaled(expected), toleranceFor(1));
}

} // namespace octant::test
