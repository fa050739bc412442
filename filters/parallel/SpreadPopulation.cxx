#include "parallel/SpreadPopulation.h"

#include "execution/sampling.h"
#include "input/Points.h"
#include "parallel/Curve.h"
#include "points/samples.h"
#include "support/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::Ball;
using octant::Box;
using octant::Vec3d;

std::vector<Site> SitesOf(const Blocks& blocks) {
  // A site, its claim on the way to being judged, and the verdict.
  constexpr double pointBytes = 170;
  RequireMemory(pointBytes * static_cast<double>(blocks.Points.Total()),
                "Use more machines, or set the lengths that are left at 0.",
                "Sampling all ranks' points");
  return ListSites(blocks);
}

bool Always(std::size_t /*site*/) { return true; }

std::vector<std::size_t> EvenPlaces(std::size_t size, std::size_t count) {
  const octant::EvenSample sample(size, count);
  std::vector<std::size_t> places(sample.size());
  for (std::size_t run = 0; run < places.size(); ++run) {
    places[run] = sample[run];
  }
  return places;
}

std::vector<Vec3d> PositionsOnCurve(const Ranks& ranks, const std::vector<Site>& sites,
                                    const std::function<bool(std::size_t)>& counts,
                                    const std::vector<std::size_t>& places) {
  struct Answer {
    std::size_t Place;
    Vec3d Position;
  };
  std::vector<Answer> own;
  for (const auto [place, site] : FindOnCurve(ranks, sites, counts, places)) {
    own.push_back({place, sites[site].Position});
  }
  std::vector<Vec3d> positions(places.size());
  for (const auto& [place, position] : ranks.Concatenate(std::move(own))) {
    positions[place] = position;
  }
  return positions;
}

} // namespace

SpreadPopulation::SpreadPopulation(const Blocks& blocks, const octant::PointTree& own)
    : Points(blocks), Own(own), Size(blocks.Holders.Sum(own.size())) {}

std::vector<Vec3d> SpreadPopulation::pointsAt(const std::vector<std::size_t>& places) const {
  return PositionsOnCurve(this->Points.Holders, SitesOf(this->Points), Always, places);
}

std::vector<Vec3d> SpreadPopulation::sketch() const {
  const Ranks& ranks = this->Points.Holders;
  const std::vector<Site> sites = SitesOf(this->Points);
  const std::vector<std::size_t> earlier = CountEarlierCopies(ranks, sites);
  const auto isOffHeap = [&](std::size_t site) { return earlier[site] < octant::copiesKeptOfHeap; };
  const std::size_t size = ranks.Sum(CountIf(sites.size(), isOffHeap));
  std::vector<Vec3d> positions =
      PositionsOnCurve(ranks, sites, isOffHeap, EvenPlaces(size, octant::sketchSize));
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

void SpreadPopulation::shrinkToNearest(Vec3d period, int count, std::vector<Ball>& balls) const {
  // The least of the ranks' own radii leaves few candidates, among which all ranks search again.
  const Ranks& ranks = this->Points.Holders;
  if (this->Own.size() >= static_cast<octant::Index>(count)) {
    octant::shrinkToNearest(this->Own, period, count, balls);
  }
  std::vector<double> radii(balls.size());
  std::transform(balls.begin(), balls.end(), radii.begin(), std::mem_fn(&Ball::radius));
  radii = ranks.LeastOfEach(radii);
  for (std::size_t index = 0; index < balls.size(); ++index) {
    balls[index].radius = radii[index];
  }

  const JoinedReader points(this->Points);
  std::vector<Vec3d> candidates;
  for (const octant::Index id : pointsWithin(this->Own, period, balls, count).ids) {
    candidates.push_back(points[id]);
  }
  candidates = ranks.Concatenate(std::move(candidates));
  octant::shrinkToNearest({this->Own.device(), octant::sourceOf(candidates)}, period, count, balls);
}

Box SpreadPopulation::boundsWithin(const Ball& ball) const {
  return this->Points.Holders.Reduce(octant::TreePopulation(this->Own).boundsWithin(ball),
                                     octant::BoxUnion::merge);
}

octant::WholeCloud SurveyCloud(const Blocks& blocks) {
  const Ranks& ranks = blocks.Holders;
  std::vector<Site> sites = SitesOf(blocks);
  octant::WholeCloud whole{};
  whole.count = ranks.Sum(sites.size());
  const std::vector<std::size_t> earlier = CountEarlierCopies(ranks, sites);
  const auto isCopy = [&](const Site& site) { return earlier[&site - sites.data()] > 0; };
  sites.erase(std::remove_if(sites.begin(), sites.end(), isCopy), sites.end());
  whole.distinctCount = ranks.Sum(sites.size());

  const auto places = EvenPlaces(whole.distinctCount, octant::WholeCloud::sampleSize);
  for (const FoundOnCurve& found : FindOnCurve(ranks, sites, Always, places)) {
    whole.sampledIds.push_back(static_cast<octant::Index>(sites[found.Site].Id));
  }
  whole.join = [ranks](std::vector<octant::SpacingSample> own) {
    return ranks.Concatenate(std::move(own));
  };
  return whole;
}

} // namespace vtkOctant
