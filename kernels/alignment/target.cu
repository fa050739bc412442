#include "alignment/target.h"

#include "execution/choices.h"
#include "execution/gather.h"
#include "execution/reduce.h"
#include "mesh/nearest_solo.h"
#include "mesh/surface_distance.h"
#include "points/nearest_point.h"
#include "points/normals.h"
#include "points/samples.h"
#include "points/spacing.h"

namespace octant {
namespace {

OCTANT_INLINE Corners cornersAt(const TriangleTreeView& mesh, Index place) {
  return cornersOf(mesh.vertices, mesh.triangles[place].corners);
}

Buffer<Vec3d> normalsOf(const TriangleTree& tree) {
  Buffer<Vec3d> buffer(tree.device(), tree.inputSize());
  const auto normals = buffer.span();
  const TriangleTreeView mesh = tree.view();
  forEach(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    normals[mesh.triangles[place].id()] = normalized(cornersAt(mesh, place).normal());
  });
  return buffer;
}

struct TangentPlanes {
  Buffer<Vec3d> normals;
  /// Most neighbourhoods are not flat.
  bool areRough;
};

Index countCurved(Device& device, Span<const double> curvature, double limit) {
  return countIf(device, curvature.size(),
                 [=] OCTANT_HD(Index id) { return curvature[id] > limit; });
}

TangentPlanes planesOf(const PointTree& tree, const Progress& progress) {
  // Curvature is 1/3 for a ball, and linearity 1 for a line.
  constexpr double flatCurvature = 0.05;
  constexpr double mostCurvature = 0.2;
  constexpr double mostLinearity = 0.95;
  Device& device = tree.device();
  Buffer<Vec3d> buffer(device, tree.inputSize());
  Buffer<double> curvatureBuffer(device, tree.inputSize());
  Buffer<double> linearityBuffer(device, tree.inputSize());
  const auto normals = buffer.span();
  const auto curvature = curvatureBuffer.span();
  const auto linearity = linearityBuffer.span();
  estimateNormals(tree, NeighborSearch{}, Orientation{},
                  NormalResults<Span>{normals, curvature, {}, linearity}, progress);
  // A neighbourhood then spans much of the shape, and its plane means nothing unless all is flat.
  constexpr Index tooFew = 64;
  const bool isCoarse =
      tree.size() <= tooFew && countCurved(device, curvature, flatCurvature / 10) > 0;
  forEach(device, tree.inputSize(), [=] OCTANT_HD(Index id) {
    if (isCoarse || curvature[id] > mostCurvature || linearity[id] > mostLinearity) {
      normals[id].x = notANumber;
    }
  });
  return {std::move(buffer), countCurved(device, curvature, flatCurvature) > tree.size() / 2};
}

/// Discs that hold four of some random points leave 2% of their surface bare.
double pieceRadiusOf(const PointTree& tree) { return typicalRadius(tree, 4); }

/// Each point of a sample moves to the mean of the points that it is nearest to, so that the noise
/// of all averages out.
PointTree thinnedTo(const PointTree& tree, Index count) {
  constexpr std::size_t mostPerMean = 64;
  constexpr std::size_t mostPoints = std::size_t{1} << 28;
  constexpr std::size_t sumsPerMean = 4;
  Device& device = tree.device();
  const Buffer<Vec3d> siteBuffer = positionsOf(sampleOf(tree, count));
  const PointTree sites(device, siteBuffer.view());
  const Buffer<Vec3d> points = positionsOf(sampleOf(tree, lesser(mostPerMean * count, mostPoints)));
  const std::size_t size = points.size();
  Buffer<std::int32_t> nearestBuffer(device, size);
  Buffer<Vec3d> offsetBuffer(device, size);
  nearestPoints(sites, 3 * pieceRadiusOf(sites), points.view(),
                {{}, nearestBuffer.span(), offsetBuffer.span()});

  const auto nearest = nearestBuffer.view();
  const auto offsets = offsetBuffer.view();
  const Buffer<double> sumBuffer = sumByGroup(
      device, sumsPerMean * size, sumsPerMean * siteBuffer.size(), [=] OCTANT_HD(std::size_t i) {
        const auto which = static_cast<int>(i / size);
        const std::int32_t site = nearest[i % size];
        return site < 0 ? Term<double>{noIndex, 0}
                        : Term<double>{static_cast<Index>(sumsPerMean * site + which),
                                       which < 3 ? offsets[i % size][which] : 1};
      });
  const auto sums = sumBuffer.view();
  const auto positions = siteBuffer.view();
  const auto means = tabulate<Vec3d>(device, positions.size(), [=] OCTANT_HD(std::size_t site) {
    const auto sum = sums.slice(sumsPerMean * site, sumsPerMean);
    return positions[site] + Vec3d{sum[0], sum[1], sum[2]} * (1 / greater(sum[3], 1.));
  });
  return {device, means.view()};
}

Buffer<Vec3d> sketchByArea(const TriangleTree& tree) {
  Device& device = tree.device();
  const TriangleTreeView mesh = tree.view();
  const Index count = tree.size();
  const auto largestBuffer =
      reduceByGroup<LargestMagnitude>(device, count, 1, [=] OCTANT_HD(Index place) {
        return Term<double>{0, length(cornersAt(mesh, place).normal())};
      });
  const auto largest = largestBuffer.view();
  const auto areaBuffer = offsetsOf(device, count, [=] OCTANT_HD(Index place) {
    const double share = length(cornersAt(mesh, place).normal()) / bitCast<double>(largest[0]);
    return share > 0 ? share * 0x1p32 : 0;
  });
  const auto areaBefore = areaBuffer.view();
  return tabulate<Vec3d>(device, sketchSize, [=] OCTANT_HD(Index i) {
    const auto area = static_cast<std::uint64_t>(static_cast<double>(areaBefore[count]) *
                                                 ((i + 0.5) / sketchSize));
    const Corners corners = cornersAt(mesh, partitionPoint(0, count - 1, [&](Index place) {
                                        return areaBefore[place + 1] <= area;
                                      }));
    const Vec3d side = corners.b + (corners.c - corners.b) * scatteredFraction(i);
    return corners.a + (side - corners.a) * std::sqrt(scatteredFraction(sketchSize + i));
  });
}

struct MatchAlone {
  using Scratch = LeafFeed::Scratch;
  static constexpr int residentGroups = 16;

  TriangleTreeView mesh;
  Span<const Vec3d> queries;
  Span<std::int32_t> pieces;
  Span<Vec3d> closest;

  OCTANT_INLINE void operator()(Index id, Scratch& scratch) const {
    const Vec3d query = queries[id];
    const NearestTriangle nearest = isUsable(query)
                                        ? findNearestAlone(mesh, query, infinity, scratch)
                                        : NearestTriangle::none();
    lanes::once([&] {
      pieces[id] = static_cast<std::int32_t>(nearest.id);
      closest[id] = nearest.place != noIndex
                        ? closestPoint(query, cornersAt(mesh, nearest.place)).position
                        : Vec3d{notANumber, notANumber, notANumber};
    });
  }
};

void matchTriangles(const TriangleTree& tree, Span<const Vec3d> queries, Span<std::int32_t> pieces,
                    Span<Vec3d> offsets, const Progress& progress) {
  Device& device = tree.device();
  // The points of a small sample have little of a walk to share, and packets of them would leave
  // most of a GPU idle.
  if (queries.size() <= (spreadsSmallWork(device) ? 16384 : 512)) {
    forEachGroup(device, queries.size(), MatchAlone{tree.view(), queries, pieces, offsets});
  } else {
    Buffer<double> distances(device, queries.size());
    surfaceDistance(tree, {}, queries, {distances.span(), offsets, pieces}, progress);
  }
  forEach(device, queries.size(),
          [=] OCTANT_HD(Index id) { offsets[id] = queries[id] - offsets[id]; });
}

} // namespace

std::vector<Surfel> surfelsOf(Device& device, const std::vector<Vec3d>& points) {
  const std::vector<Vec3d> normals =
      download(planesOf(PointTree(device, sourceOf(points)), {}).normals);
  std::vector<Surfel> surfels;
  for (std::size_t id = 0; id < points.size(); ++id) {
    if (isUsable(normals[id])) {
      surfels.push_back({points[id], normals[id]});
    }
  }
  return surfels;
}

AlignmentTarget::AlignmentTarget(const TriangleTree& mesh, const Solids& solids)
    : mesh_(&mesh), normals_(normalsOf(mesh)), sketch_(download(sketchByArea(mesh))) {
  const std::vector<Body> bodies = download(solids.bodies);
  isClosed_ =
      solids.sheetCount == 0 && std::none_of(bodies.begin(), bodies.end(),
                                             [](const Body& body) { return body.holeCount > 0; });
}

AlignmentTarget::AlignmentTarget(const PointTree& points, const Progress& progress)
    : points_(&points), sketch_(sketchOf(points)), pieceRadius_(pieceRadiusOf(points)) {
  TangentPlanes planes = planesOf(points, progress);
  normals_ = std::move(planes.normals);
  constexpr Index fewest = 1000;
  for (Index count = points.size() / 4; planes.areRough && count >= fewest; count /= 4) {
    auto fewer = std::make_unique<const PointTree>(thinnedTo(points, count));
    planes = planesOf(*fewer, portion(progress, 1, 1));
    if (!planes.areRough) {
      AlignmentTarget thinned;
      thinned.points_ = fewer.get();
      thinned.pieceRadius_ = pieceRadiusOf(*fewer);
      thinned.ownPoints_ = std::move(fewer);
      thinned.normals_ = std::move(planes.normals);
      thinned.sketch_ = sketch_;
      thinned_ = std::make_unique<const AlignmentTarget>(std::move(thinned));
    }
  }
}

void AlignmentTarget::match(Span<const Vec3d> queries, Span<std::int32_t> pieces,
                            Span<Vec3d> offsets, const Progress& progress) const {
  if (mesh_ != nullptr) {
    matchTriangles(*mesh_, queries, pieces, offsets, progress);
  } else {
    nearestPoints(*points_, infinity, queries, {{}, pieces, offsets}, progress);
  }
}

} // namespace octant
