// Embree on the rays of M4: float32, on all cores, with its best tree and its fastest call.
#include <embree3/rtcore.h>
#include <tbb/parallel_for.h>

#include <array>
#include <stdexcept>

#include "rows.h"
#include "support/describe.h"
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
Measurement measureEmbree(const Options& options, const Mesh& mesh) {
  const RaySet rays = randomRays(options.scaled(1e7), boundsOf(mesh.vertices));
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

} // namespace

void addPeerRows(const Options& options, const Meshes& meshes) {
  addRow("embree/scan", [=] { return measureEmbree(options, meshes.scan()); });
  addRow("embree/part", [=] { return measureEmbree(options, meshes.part()); });
}

} // namespace octant::test
