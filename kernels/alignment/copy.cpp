#include "alignment/copy.h"

#include <algorithm>

#include "execution/sampling.h"

namespace octant {
namespace {

struct Twins {
  Vec3d from, to;
};

Vec3d pointAt(const PointSource& points, std::size_t id) {
  return std::visit(
      [id](const auto& source) {
        std::decay_t<decltype(*source.contiguous)> point{};
        source.read(id, 1, &point);
        return convert<double>(point);
      },
      points);
}

std::vector<Twins> sampleTwins(const PointSource& points, const PointSource& original) {
  constexpr std::size_t sampleSize = 1024;
  std::vector<Twins> sample;
  const EvenSample ids(sizeOf(points), sampleSize);
  for (std::size_t run = 0; run < ids.size(); ++run) {
    const Twins twins{pointAt(points, ids[run]), pointAt(original, ids[run])};
    if (isUsable(twins.from) && isUsable(twins.to)) {
      sample.push_back(twins);
    }
  }
  return sample;
}

template <class Measure>
Twins farthest(const std::vector<Twins>& sample, Measure measure) {
  return *std::max_element(sample.begin(), sample.end(), [&](const Twins& a, const Twins& b) {
    return measure(a.from) < measure(b.from);
  });
}

Rotation frameOf(Vec3d origin, Vec3d ahead, Vec3d aside) {
  const Vec3d u = normalized(ahead - origin);
  const Vec3d w = normalized(cross(u, aside - origin));
  return {{u, cross(w, u), w}};
}

} // namespace

std::optional<Pose> poseOfCopy(const PointSource& points, const PointSource& original) {
  if (sizeOf(points) != sizeOf(original)) {
    return {};
  }
  const std::vector<Twins> sample = sampleTwins(points, original);
  if (sample.empty()) {
    return {};
  }
  const auto staysPut = [](const Twins& twins) { return twins.from == twins.to; };
  if (std::all_of(sample.begin(), sample.end(), staysPut)) {
    return Pose{};
  }

  // Three points that are far apart fix the motion.
  const Twins a = sample.front();
  const Twins b = farthest(sample, [&](Vec3d at) { return squaredLength(at - a.from); });
  const Vec3d axis = normalized(b.from - a.from);
  const auto offAxis = [&](Vec3d at) { return length(cross(axis, at - a.from)); };
  const Twins c = farthest(sample, offAxis);
  const Pose pose{a.from,
                  frameOf(a.to, b.to, c.to).after(frameOf(a.from, b.from, c.from).inverse()),
                  a.to - a.from};

  // At map coordinates the rounding of floats would hide the whole shape.
  const double mostError = 1e-4 * offAxis(c.from);
  const auto agree = [&](const Twins& twins) {
    const double magnitude = largestMagnitude(twins.from) + largestMagnitude(twins.to);
    return length(pose(twins.from) - twins.to) <
           lesser(16 * floatRoundoff * (magnitude + length(b.from - a.from)), mostError);
  };
  return std::all_of(sample.begin(), sample.end(), agree) ? std::optional(pose) : std::nullopt;
}

} // namespace octant
