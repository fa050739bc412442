#include "alignment/step.h"

#include <array>

#include "geometry/principal_axes.h"

namespace octant {
namespace {

using Vector = std::array<double, freedoms>;
using Matrix = std::array<Vector, freedoms>;

/// Stiffnesses per point. Below the first there is only rounding. Below the second there may be
/// only the facets of a round target or the noise of its normals, so the pull has to prove itself.
constexpr double freeStiffness = 1e-12;
constexpr double looseStiffness = 0.01;
constexpr double provenSignificance = 3;

struct Mode {
  double stiffness;
  Vec3d turn, shift;
};

/// The eigenvalues and eigenvectors of the normal equations, by Jacobi's rotations.
std::array<Mode, freedoms> modesOf(const FitSums& sums, double turnStiffness) {
  Matrix matrix{};
  Matrix vectors{};
  for (int row = 0; row < freedoms; ++row) {
    vectors[row][row] = 1;
    for (int column = 0; column < freedoms; ++column) {
      matrix[row][column] = sums.product(row, column) / sums.weight;
    }
    matrix[row][row] += row < 3 ? turnStiffness : 0;
  }
  const auto annul = [&](int p, int q) {
    const auto rotation = JacobiRotation::annulling(matrix[p][q], matrix[q][q] - matrix[p][p]);
    const auto turn = [&](double& first, double& second) {
      const double turned = (first - second * rotation.tangent) * rotation.cosine;
      second = (first * rotation.tangent + second) * rotation.cosine;
      first = turned;
    };
    for (Vector& row : matrix) {
      turn(row[p], row[q]);
    }
    for (int column = 0; column < freedoms; ++column) {
      turn(matrix[p][column], matrix[q][column]);
      turn(vectors[p][column], vectors[q][column]);
    }
  };
  constexpr int sweeps = 8;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (int p = 0; p < freedoms; ++p) {
      for (int q = p + 1; q < freedoms; ++q) {
        if (std::fabs(matrix[p][q]) > doubleRoundoff * std::fabs(matrix[p][p] + matrix[q][q])) {
          annul(p, q);
        }
      }
    }
  }
  std::array<Mode, freedoms> modes{};
  for (int i = 0; i < freedoms; ++i) {
    const Vector& vector = vectors[i];
    modes[i] = {matrix[i][i], {vector[0], vector[1], vector[2]}, {vector[3], vector[4], vector[5]}};
  }
  return modes;
}

} // namespace

Step solveStep(const FitSums& sums, double radius) {
  Step step;
  if (!(sums.weight > 0)) {
    return step;
  }
  const auto withResidual = [&](int term) { return sums.product(freedoms, term) / sums.weight; };
  const Vec3d torque{withResidual(0), withResidual(1), withResidual(2)};
  const Vec3d force{withResidual(3), withResidual(4), withResidual(5)};
  const double variance = withResidual(freedoms);
  // The planes hold only near their pieces. This keeps a turn within half a radian, and fades as
  // the fit improves. A shift toward a far target stays nearly whole.
  const double turnDamping = variance / squared(radius);
  const double damping = lesser(turnDamping, looseStiffness);

  step.leastStiffness = infinity;
  for (const Mode& mode : modesOf(sums, turnDamping - damping)) {
    step.leastStiffness = lesser(step.leastStiffness, mode.stiffness);
    const double pull = -dot(mode.turn, torque) - dot(mode.shift, force);
    if (mode.stiffness <= freeStiffness || pull == 0) {
      continue;
    }
    const double significance =
        std::fabs(pull) * std::sqrt(sums.weight / mode.stiffness / variance);
    if (mode.stiffness >= looseStiffness || significance >= provenSignificance) {
      const double travel = pull / (mode.stiffness + damping);
      step.turn = step.turn + mode.turn * travel;
      step.shift = step.shift + mode.shift * travel;
      step.significance = std::hypot(step.significance, significance);
    }
  }
  return step;
}

} // namespace octant
