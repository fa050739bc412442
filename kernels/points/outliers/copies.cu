#include "points/outliers/copies.h"

#include "execution/reduce.h"
#include "geometry/coincident.h"

namespace octant {
namespace {

Buffer<Index> findOriginals(const PointTree& tree) {
  const auto points = tree.view().points;
  return firstCoincident(tree.device(), tree.size(),
                         [=] OCTANT_HD(Index place) { return points[place].position; });
}

} // namespace

PointCopies::PointCopies(const PointTree& tree) : tree_(tree), originals_(findOriginals(tree)) {}

bool PointCopies::exist() const {
  const auto firsts = originals_.view();
  return countIf(tree_.device(), tree_.size(),
                 [=] OCTANT_HD(Index place) { return firsts[place] != place; }) > 0;
}

PointTree PointCopies::originals() const {
  const auto firsts = originals_.view();
  const auto isOriginal = [=] OCTANT_HD(Index place) { return firsts[place] == place; };
  return tree_.subset(tabulate<bool>(tree_.device(), tree_.size(), isOriginal).view());
}

void PointCopies::share(Span<double> scoresById, int count) const {
  const auto points = tree_.view().points;
  const auto firsts = originals_.view();
  const auto sizeBuffer = reduceByGroup<IntegerSum>(tree_.device(), tree_.size(), tree_.size(),
                                                    [=] OCTANT_HD(Index place) {
                                                      return Term<std::int64_t>{firsts[place], 1};
                                                    });
  const auto sizes = sizeBuffer.view();
  forEach(tree_.device(), tree_.size(), [=] OCTANT_HD(Index place) {
    const Index first = firsts[place];
    if (sizes[first] > count) {
      scoresById[points[place].id] = 0;
    } else if (first != place) {
      scoresById[points[place].id] = scoresById[points[first].id];
    }
  });
}

} // namespace octant
