// The limits are empirical: they lie between what right and wrong poses give on terrains, towns and
// machined and rounded parts.
#include "alignment/verdict.h"

#include "alignment/step.h"

namespace octant {
namespace {

/// The least that the scatter can be found for.
constexpr double leastOverlap = 0.15;

/// The root mean square of that part of the residuals which is not noise.
double warpOf(const Evidence& evidence) {
  return std::sqrt(greater(evidence.pairProducts, 0.) / greater(evidence.pairCount, 1.));
}

/// About how many hits lie off the direction that most face. A floor fits anywhere, so only these
/// speak for a pose.
double reliefOf(const Evidence& evidence) {
  return evidence.hits - evidence.hitNormals.principalAxes().variances.x;
}

bool reachesBeyond(const Fit& fit) { return fit.sums.evidence.overhanging > 0.05 * fit.pointCount; }

/// Where all the points lie over the target, misses may well be dents or things that stand on it.
double mostMisses(const Fit& fit) {
  const Evidence& evidence = fit.sums.evidence;
  return reachesBeyond(fit) ? 0.01 * evidence.hits + 0.08 * reliefOf(evidence)
                            : 0.15 * evidence.hits;
}

/// A wrong pose explains a warp the more easily, the less the shapes overlap and hold each other.
/// But on a plane, a cylinder or a sphere no other pose would do better.
double mostWarp(const Fit& fit, double radius) {
  constexpr double openStiffness = 5e-4;
  const double stiffness = greater(solveStep(fit.sums, radius).leastStiffness, 0.);
  const bool isOpen = stiffness < openStiffness && !reachesBeyond(fit);
  return radius * (0.005 + squared(fit.overlap()) * (isOpen ? 0.05 : 0.15 * std::sqrt(stiffness)));
}

} // namespace

bool isSound(const Fit& fit, double radius) {
  const Evidence& evidence = fit.sums.evidence;
  return evidence.hits > 0 && evidence.misses <= mostMisses(fit) &&
         warpOf(evidence) <= mostWarp(fit, radius);
}

bool isFlawless(const Fit& fit, double radius) {
  const Evidence& evidence = fit.sums.evidence;
  return fit.overlap() > leastOverlap && evidence.misses <= 0.0005 * evidence.hits &&
         warpOf(evidence) <= greater(0.002 * radius, lesser(0.005 * radius, fit.scatter / 8));
}

bool isSoundJoint(const Fit& fit, double radius) {
  const Evidence& evidence = fit.sums.evidence;
  return isSound(fit, radius) && fit.overlap() > leastOverlap &&
         evidence.overhanging > 0.25 * fit.pointCount && reliefOf(evidence) > 0.05 * evidence.hits;
}

bool outweighs(const Fit& one, const Fit& other, double radius) {
  if (isSound(other, radius)) {
    return false;
  }
  return isSound(one, radius) ? reliefOf(one.sums.evidence) > 0.25 * reliefOf(other.sums.evidence)
                              : one.promise() > other.promise() + 0.1;
}

} // namespace octant
