// Which side of each piece is its front.
#include <array>

#include "execution/reduce.h"
#include "points/normals/steps.h"

namespace octant {
namespace {

/// As for meshes, a piece is open if its vector area is over this share of its area.
constexpr double openShare = 0.25;
/// An open piece faces along z, unless it leans less than this toward it. Then y, and then x.
constexpr double leastLean = 0.1;

/// The part of a surface that a patch stands for. Areas are in proportion only.
struct Element {
  Index piece;
  double area;
  Vec3d vectorArea;
  /// From the first point of the piece.
  Vec3d center;
};

/// The high bits of a double are nearly its logarithm, so their mean is a geometric mean.
constexpr int lowBits = 44;

Buffer<Element> measurePatches(const PointTree& tree, const PlaneFits& fits, const Patches& patches,
                               const Pieces& pieces) {
  Device& device = tree.device();
  const Surfels surfels{tree.view().points, fits.planes.view()};
  const auto counts = fits.counts.view();
  const auto patchAt = patches.patchAt.view();
  const auto firstPlaces = patches.firstPlaces.view();
  const auto sides = pieces.sideAt.view();
  const auto sizes = pieces.sizes.view();
  const auto areaAt = [=] OCTANT_HD(Index place) {
    return squared(surfels.planes[place].reach) / (counts.empty() ? 1 : counts[place]);
  };
  const auto logarithmBuffer =
      reduceByGroup<IntegerSum>(device, tree.size(), sizes.size(), [=] OCTANT_HD(Index place) {
        return Term<std::int64_t>{sides[place].patchOrNone(),
                                  bitCast<std::int64_t>(areaAt(place)) >> lowBits};
      });
  const auto logarithms = logarithmBuffer.view();

  return tabulate<Element>(device, firstPlaces.size(), [=] OCTANT_HD(Index patch) {
    const Index first = firstPlaces[patch];
    const Index piece = sides[first].patch();
    const Vec3d origin = surfels.points[firstPlaces[piece]].position;
    const auto typical = bitCast<double>(logarithms[piece] / sizes[piece] << lowBits);
    const Index end =
        lesser((first / Patches::run + 1) * Patches::run, static_cast<Index>(patchAt.size()));
    Element sum{piece, 0, {0, 0, 0}, {0, 0, 0}};
    for (Index place = first; place < end; ++place) {
      if (patchAt[place] == patch) {
        // A sparse point stands for more area if it lies on a sheet, but not if it is noise.
        const double doubt = squared(squared(10 * (1 - surfels.flatness(place))));
        const double usual = lesser(areaAt(place), typical);
        const double area = usual + (areaAt(place) - usual) / (1 + doubt);
        sum.area += area;
        sum.vectorArea = sum.vectorArea + surfels.planes[place].normal * area;
        sum.center = sum.center + (surfels.points[place].position - origin) * area;
      }
    }
    return Element{piece, sum.area, sum.vectorArea * (sides[first].isBack() ? -1. : 1.),
                   sum.center * (1 / sum.area)};
  });
}

/// The sums that are taken over the elements of a piece.
enum Sum { VectorArea = 0, Moment = 3, Area = 6, Volume = 7, SumCount = 8 };

OCTANT_INLINE double termOf(const Element& element, int sum) {
  return sum < Moment  ? element.vectorArea[sum - VectorArea]
         : sum < Area  ? element.center[sum - Moment] * element.area
         : sum == Area ? element.area
                       : dot(element.center, element.vectorArea);
}

struct Totals {
  std::array<Span<const double>, SumCount> sums;

  OCTANT_INLINE Vec3d vector(int first, Index piece) const {
    return {sums[first][piece], sums[first + 1][piece], sums[first + 2][piece]};
  }

  OCTANT_INLINE Facing facingOf(Index piece) const {
    const Vec3d mean = vector(VectorArea, piece) * (1 / sums[Area][piece]);
    if (length(mean) > openShare) {
      const double least = leastLean * length(mean);
      const int up = std::fabs(mean.z) > least ? 2 : std::fabs(mean.y) > least ? 1 : 0;
      return {true, mean[up] < 0};
    }
    // About the centroid, holes and errors in the areas disturb the volume least.
    return {false, sums[Volume][piece] < dot(mean, vector(Moment, piece))};
  }
};

} // namespace

Buffer<Facing> findFacings(const PointTree& tree, const PlaneFits& fits, const Patches& patches,
                           const Pieces& pieces) {
  Device& device = tree.device();
  const Buffer<Element> elementBuffer = measurePatches(tree, fits, patches, pieces);
  const auto elements = elementBuffer.view();
  const std::size_t patchCount = elements.size();
  const auto numberBuffer = offsetsOf(
      device, patchCount, [=] OCTANT_HD(Index patch) { return elements[patch].piece == patch; });
  const auto numbers = numberBuffer.view();
  const std::size_t groupCount = downloadOne(numberBuffer, patchCount);

  std::array<Buffer<double>, SumCount> sums;
  Totals totals;
  for (int sum = 0; sum < SumCount; ++sum) {
    sums[sum] = sumByGroup(device, patchCount, groupCount, [=] OCTANT_HD(Index patch) {
      return Term<double>{static_cast<Index>(numbers[elements[patch].piece]),
                          termOf(elements[patch], sum)};
    });
    totals.sums[sum] = sums[sum].view();
  }
  return tabulate<Facing>(device, patchCount, [=] OCTANT_HD(Index patch) {
    return elements[patch].piece == patch ? totals.facingOf(static_cast<Index>(numbers[patch]))
                                          : Facing{};
  });
}

} // namespace octant
