// Embree on the queries of M2 to M4: float32, on all cores, with its best tree and its fastest
// call.
#include <embree3/rtcore.h>
#include <tbb/parallel_for.h>

#include <array>
#include <stdexcept>

#include "rows.h"
#include "sorted_points.h"
#include "support/describe.h"
#include "support/mesh_oracle.h"
#include "support/ray_oracle.h"

namespace octant::test {
namespace {

class EmbreeScene {
public:
  EmbreeScene(const Mesh& mesh, RTCSceneFlags flags) {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    const auto fill = [&](RTCBufferType type, RTCFormat format, const auto& values) {
      using Value = std::decay_t<decltype(values[0])>;
      void* buffer =
          rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Value), values.size());
      if (buffer != nullptr) {
        std::copy(values.begin(), values.end(), static_cast<Value*>(buffer));
      }
    };
    fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, narrowed(mesh.vertices));
    fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneFlags(get(), flags);
    rtcSetSceneBuildQuality(get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(get());
    if (const RTCError error = rtcGetDeviceError(device_.get()); error != RTC_ERROR_NONE) {
      throw std::runtime_error(describe("Embree failed with error ", error, "."));
    }
  }

  RTCScene get() const { return scene_.get(); }

private:
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{
      rtcNewDevice("hugepages=1,frequency_level=simd512"), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()),
                                                         rtcReleaseScene};
};

enum class Call { OneRay, Stream };

struct FloatRays {
  std::vector<Vec3f> origins, directions;
};

struct FloatHit {
  float distance;
  std::int32_t triangle;
};

void trace(const EmbreeScene& scene, Call call, const FloatRays& rays,
           std::vector<FloatHit>& hits) {
  constexpr std::size_t chunkSize = 256;
  tbb::parallel_for(std::size_t{0}, hits.size(), chunkSize, [&](std::size_t first) {
    const auto count = static_cast<unsigned>(std::min(chunkSize, hits.size() - first));
    std::array<RTCRayHit, chunkSize> chunk;
    for (unsigned i = 0; i < count; ++i) {
      const Vec3f from = rays.origins[first + i];
      const Vec3f along = rays.directions[first + i];
      chunk[i].ray = {from.x,  from.y, from.z,        0,   along.x, along.y,
                      along.z, 0,      floatInfinity, ~0U, 0,       0};
      chunk[i].hit.geomID = chunk[i].hit.primID = RTC_INVALID_GEOMETRY_ID;
    }
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (call == Call::Stream) {
      rtcIntersect1M(scene.get(), &context, chunk.data(), count, sizeof(RTCRayHit));
    }
    for (unsigned i = 0; i < count; ++i) {
      if (call == Call::OneRay) {
        rtcIntersect1(scene.get(), &context, &chunk[i]);
      }
      hits[first + i] = {chunk[i].ray.tfar, static_cast<std::int32_t>(chunk[i].hit.primID)};
    }
  });
}

/// The row's time is of Embree's default mode, which may leak at edges. `robust` is of the other.
Measurement measureFirstHit(const Options& options, const Mesh& mesh, const RaySet& rays) {
  const FloatRays floats{narrowed(rays.origins), narrowed(rays.directions)};
  std::vector<FloatHit> hits(rays.size());
  const auto bestTime = [&](RTCSceneFlags flags) {
    const EmbreeScene scene(mesh, flags);
    const auto timeOf = [&](Call call) {
      return warmMilliseconds(cpuDevice(), [&] { trace(scene, call, floats, hits); });
    };
    return std::min(timeOf(Call::OneRay), timeOf(Call::Stream));
  };
  const double robust = bestTime(RTC_SCENE_FLAG_ROBUST);
  const double time = bestTime(RTC_SCENE_FLAG_NONE);

  const auto judge = [&](std::size_t id) {
    const Crossings crossings = crossingsOf(mesh, rays[id]);
    const Crossing* const first = firstOf(crossings);
    return mismatch("triangle", hits[id].triangle, first ? first->triangle : -1.0, 0);
  };
  const auto isHit = [](const FloatHit& hit) { return hit.triangle >= 0; };
  return {time,
          {{"robust", robust}, {"hits", std::count_if(hits.begin(), hits.end(), isHit)}},
          faultInSample(options, hits.size(), judge)};
}

using FloatTriangle = std::array<Vec3f, 3>;

/// Embree leaves this to its caller. Outside one edge's half-plane, that edge may be the nearest.
float squaredDistanceTo(const FloatTriangle& corners, Vec3f point) {
  const Vec3f normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  float least = floatInfinity;
  for (int edge = 0; edge < 3; ++edge) {
    const Vec3f along = corners[(edge + 1) % 3] - corners[edge];
    const Vec3f offset = point - corners[edge];
    if (dot(cross(along, offset), normal) <= 0) {
      const float t = std::clamp(dot(offset, along) / squaredLength(along), 0.F, 1.F);
      least = std::min(least, squaredLength(offset - along * t));
    }
  }
  return least < floatInfinity ? least
                               : squared(dot(point - corners[0], normal)) / squaredLength(normal);
}

struct ClosestSearch {
  const std::vector<FloatTriangle>& triangles;
  RTCPointQuery query{};
  unsigned nearest = 0;

  bool consider(unsigned triangle) {
    const float distance = squaredDistanceTo(triangles[triangle], {query.x, query.y, query.z});
    if (!(distance < squared(query.radius))) {
      return false;
    }
    query.radius = std::sqrt(distance);
    nearest = triangle;
    return true;
  }

  /// Starts from the triangle that was nearest to the point before.
  FloatHit find(const EmbreeScene& scene, Vec3f point) {
    query = {point.x, point.y, point.z, 0, floatInfinity};
    consider(nearest);
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    const auto visit = [](RTCPointQueryFunctionArguments* arguments) {
      return static_cast<ClosestSearch*>(arguments->userPtr)->consider(arguments->primID);
    };
    rtcPointQuery(scene.get(), &query, &context, visit, this);
    return {query.radius, static_cast<std::int32_t>(nearest)};
  }
};

/// The sort is timed, as Octant's is.
Measurement measureClosest(const Options& options, const Mesh& mesh, const Points& points) {
  const EmbreeScene scene(mesh, RTC_SCENE_FLAG_NONE);
  const std::vector<Vec3f> vertices = narrowed(mesh.vertices);
  std::vector<FloatTriangle> triangles;
  triangles.reserve(mesh.triangles.size());
  for (const auto& corners : mesh.triangles) {
    triangles.push_back({vertices[corners.x], vertices[corners.y], vertices[corners.z]});
  }
  SortedPoints sorted(points);
  std::vector<FloatHit> hits(points.size());
  const double time = warmMilliseconds(cpuDevice(), [&] {
    sorted.sort();
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, hits.size(), 256), [&](const auto& range) {
      ClosestSearch search{triangles};
      for (std::size_t place = range.begin(); place < range.end(); ++place) {
        hits[sorted.idAt(place)] = search.find(scene, sorted[place]);
      }
    });
  });

  const double tolerance = 1e-5 * boundsOf(mesh.vertices).diagonal();
  const auto judge = [&](std::size_t id) {
    return mismatch("distance", hits[id].distance, nearestOn(mesh, points[id]).distance, tolerance);
  };
  return {time, {}, faultInSample(options, hits.size(), judge)};
}

} // namespace

void addEmbreeRows(const Options& options, const Meshes& meshes, const Queries& queries) {
  const auto add = [&](const std::string& row, auto measure, const Lazy<Mesh>& mesh,
                       const auto& asked) {
    addRow(
        row + "/embree", [=] { return measure(options, mesh(), asked()); }, row);
  };
  add("M2/scan", measureClosest, meshes.scan, queries.nearScan);
  add("M2/part", measureClosest, meshes.part, queries.nearPart);
  add("M2/scan_1M", measureClosest, meshes.scan, queries.fewNearScan);
  add("M3/scan", measureClosest, meshes.scan, queries.scanGrid);
  add("M3/part", measureClosest, meshes.part, queries.partGrid);
  add("M4/scan", measureFirstHit, meshes.scan, queries.inScan);
  add("M4/part", measureFirstHit, meshes.part, queries.inPart);
}

} // namespace octant::test
