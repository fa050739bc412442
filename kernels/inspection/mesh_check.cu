#include "inspection/mesh_check.h"

#include "execution/algorithms.h"
#include "inspection/mesh_check/survey.h"

namespace octant {
namespace {

using mesh_check::Survey;

void deliver(const TriangleTree& tree, const Survey& survey, const MeshCheckResults& results) {
  Device& device = tree.device();
  auto flawBuffer = Buffer<Flaws>::filled(device, tree.inputSize(), flaw::degenerate);
  auto shellBuffer = Buffer<std::int32_t>::filled(device, tree.inputSize(), 0xff);
  const auto flaws = flawBuffer.span();
  const auto shells = shellBuffer.span();
  const auto surplus = tree.surplusCopies();
  forEach(device, surplus.size(),
          [=] OCTANT_HD(Index copy) { flaws[surplus[copy]] = flaw::duplicate; });
  forEach(device, tree.size(), [=] OCTANT_HD(Index facet) {
    const Index id = survey.target.idOf(facet);
    flaws[id] = static_cast<Flaws>(survey.flaws[facet]);
    shells[id] = static_cast<std::int32_t>(survey.target.solids.surface.facets[facet].shell());
  });
  download(flawBuffer, results.flaws);
  download(shellBuffer, results.shell);
}

} // namespace

void checkMesh(const TriangleTree& tree, const Solids& solids, const MeshCheckResults& results,
               const Progress& progress) {
  Device& device = tree.device();
  const Target target(tree, solids);
  Buffer<std::uint32_t> flaws(device, tree.size());
  auto onSeam = Buffer<Index>::filled(device, tree.view().vertices.size(), 0);
  const Survey survey{target.view(), tree.roundoff(), flaws.span(), onSeam.span()};
  checkTopology(tree, survey);
  checkIntersections(tree, target, survey, portion(progress, 0.3, 1));
  deliver(tree, survey, results);
  report(progress, 1);
}

} // namespace octant
