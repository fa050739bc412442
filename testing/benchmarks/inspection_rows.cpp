// Clashes and mesh checks, with their results on the host.
#include "inspection/clash.h"
#include "inspection/mesh_check.h"
#include "prepared_mesh.h"
#include "rows.h"
#include "support/describe.h"
#include "support/mesh_oracle.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

/// A triangle is no farther from the other mesh than its corner is, and at most an edge nearer.
std::string clearanceFault(const Mesh& mesh, std::size_t id, const Mesh& other, double clearance) {
  const auto [a, b, c] = mesh.corners(id);
  const double most = nearestOn(other, a).distance;
  const double reach = std::max(length(b - a), length(c - a));
  return mismatch("clearance", clearance, most - reach / 2, reach / 2 + 1e-12);
}

/// Without `other`, of the mesh's bodies with each other.
Measurement measureClash(const Options& options, const Mesh& mesh, const Mesh* other,
                         ClashState expected) {
  const PreparedMesh first(*options.device, mesh);
  std::optional<PreparedMesh> second;
  std::optional<Assembly> against;
  if (other != nullptr) {
    second.emplace(*options.device, *other);
    against.emplace(Assembly{second->tree, second->solids});
  }
  std::vector<ClashState> states(mesh.triangles.size());
  std::vector<double> clearances(states.size());
  ClashState state = ClashState::Unknown;
  const double time = warmMilliseconds(*options.device, [&] {
    state = findClashes({first.tree, first.solids}, {0, against ? &*against : nullptr},
                        {sinkInto(states.data()), sinkInto(clearances.data())})
                .state;
  });

  const auto judge = [&](std::size_t id) {
    const auto isOwn = [&](std::size_t each, Vec3d) {
      return mesh.bodyOf(each) == mesh.bodyOf(id);
    };
    return clearanceFault(mesh, id, other != nullptr ? *other : without(mesh, isOwn),
                          clearances[id]);
  };
  return first.row(time, mismatch("state", static_cast<int>(state), static_cast<int>(expected), 0) +
                             faultInSample(options, states.size(), judge));
}

/// Two links of a chain, of 0.5M triangles each.
Measurement measureLinks(const Options& options, double shift, ClashState expected) {
  const Mesh link = torus(0.4, options.scaledSide(354, 2));
  const Mesh next = mapped(link, [=](Vec3d p) { return Vec3d{p.x + shift, p.z, -p.y}; });
  return measureClash(options, link, &next, expected);
}

/// Of a sound mesh with one triangle flipped.
Measurement measureCheck(const Options& options, const Mesh& sound) {
  const std::size_t size = sound.triangles.size();
  const PreparedMesh prepared(*options.device, reversed(sound, every(size)));
  std::vector<Flaws> flaws(size);
  std::vector<std::int32_t> shells(size);
  const double time = warmMilliseconds(*options.device, [&] {
    checkMesh(prepared.tree, prepared.solids, {sinkInto(flaws.data()), sinkInto(shells.data())});
  });
  return prepared.row(time, mismatch("flaws", flaws[0], flaw::flipped, 0) +
                                mismatch("sound triangles",
                                         std::count(flaws.begin(), flaws.end(), 0), size - 1, 0));
}

} // namespace

void addInspectionRows(const Options& options, const Meshes& meshes) {
  addRow("clash/clear", [=] { return measureLinks(options, 1, ClashState::Clear); });
  addRow("clash/penetrating", [=] { return measureLinks(options, 1.5, ClashState::Penetrating); });
  addRow("clash/phantom",
         [=] { return measureClash(options, meshes.phantom(), nullptr, ClashState::Contained); });
  addRow("check/ball", [=] { return measureCheck(options, meshes.ball()); });
  addRow("check/part", [=] { return measureCheck(options, meshes.part()); });
  addRow("check/cone", [=] { return measureCheck(options, cone(2, options.scaled(32000))); });
  addRow("check/coin",
         [=] { return measureCheck(options, mapped(cone(1e-4, options.scaled(8000)), tilt)); });
  addRow("check/slivers", [=] { return measureCheck(options, meshes.slivers()); });
}

} // namespace octant::test
