// The invariants of the octree, as its outline shows them.
#include "outline/outline.h"

#include "mesh_fixture.h"
#include "points/point_tree.h"

namespace octant::test {
namespace {

using Nodes = std::vector<OutlineNode>;

bool isLeaf(const OutlineNode& node) { return node.children[0] < 0; }
Bounds boxOf(const OutlineNode& node) {
  return {node.center - node.halfWidth, node.center + node.halfWidth};
}

/// Whether the node's box is these bounds, but for rounding outward to float.
bool fits(const OutlineNode& node, const Bounds& bounds) {
  const Bounds box = boxOf(node);
  const double slack = 4 * floatRoundoff * largestMagnitude(node.halfWidth) +
                       8 * doubleRoundoff * largestMagnitude(node.center);
  return largestMagnitude(box.low - bounds.low) <= slack &&
         largestMagnitude(box.high - bounds.high) <= slack;
}

/// `nextChild` is where breadth-first order puts the node's children, and is moved past them.
std::string branchFault(const Nodes& nodes, const OutlineNode& node, std::size_t& nextChild) {
  const auto* const end = std::find(node.children.begin(), node.children.end(), -1);
  if (end - node.children.begin() < 2 ||
      std::any_of(end, node.children.end(), [](std::int32_t child) { return child != -1; })) {
    return "has one child, or a gap among them";
  }
  Index count = 0;
  Points corners;
  for (const auto* id = node.children.begin(); id != end; ++id) {
    if (static_cast<std::size_t>(*id) != nextChild++ || nodes.at(*id).level != node.level + 1) {
      return "has a child out of breadth-first order";
    }
    const OutlineNode& child = nodes[*id];
    count += child.count;
    corners.insert(corners.end(), {boxOf(child).low, boxOf(child).high});
  }
  if (count != node.count) {
    return describe("counts ", node.count, " but its children ", count);
  }
  return fits(node, boundsOf(corners)) ? "" : "does not fit its children";
}

testing::AssertionResult isOctree(const Nodes& nodes, std::size_t items, const Bounds& bounds,
                                  Index leafSize) {
  if (nodes.empty() || nodes[0].level != 0 || nodes[0].count != items || !fits(nodes[0], bounds)) {
    return verdict("the root does not hold exactly the items");
  }
  std::size_t nextChild = 1;
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    const OutlineNode& node = nodes[id];
    const bool isPile = node.halfWidth == Vec3d{0, 0, 0};
    if (node.level > maxOctreeDepth || node.count == 0 ||
        (isLeaf(node) && node.count > leafSize && !isPile)) {
      return verdict(describe("node ", id, " at level ", node.level, " holds ", node.count));
    }
    const std::string fault = isLeaf(node) ? "" : branchFault(nodes, node, nextChild);
    if (!fault.empty()) {
      return verdict(describe("node ", id, " ", fault));
    }
  }
  return verdict(nextChild == nodes.size() ? "" : "some nodes have no parent");
}

testing::AssertionResult haveOneShape(const Nodes& given, const Nodes& expected) {
  const auto isSame = [](const OutlineNode& a, const OutlineNode& b) {
    return a.children == b.children && a.count == b.count && a.center == b.center &&
           a.halfWidth == b.halfWidth;
  };
  return verdict(std::equal(given.begin(), given.end(), expected.begin(), expected.end(), isSame)
                     ? ""
                     : "the outlines differ");
}

class Outline : public MeshFixture {
protected:
  testing::AssertionResult buildsOctree(const Points& given, int leafSize) const {
    const Points points = placed(given);
    const auto usable = std::count_if(points.begin(), points.end(), isUsable);
    return isOctree(download(outline(PointTree(device(), sourceOf(points), leafSize))), usable,
                    boundsOf(points), leafSize);
  }
};
OCTANT_INSTANTIATE(Outline, inEveryPlace);

TEST_P(Outline, OfPoints) {
  for (const int leafSize : {1, 32, maxLeafSize}) {
    EXPECT_TRUE(buildsOctree(clusteredCloud(3000, 6), leafSize)) << leafSize;
    EXPECT_TRUE(buildsOctree(lattice({40, 40, 1}, 1), leafSize)) << leafSize;
    EXPECT_TRUE(buildsOctree(uniformCloud(1), leafSize)) << leafSize;
  }
}

TEST_P(Outline, OfStraysPilesAndUnusablePoints) {
  const Points odd{{1e30, 0, 0}, {0, -1e9, 0}, {notANumber, 0, 0}};
  EXPECT_TRUE(buildsOctree(concatenated({odd, uniformCloud(1000), Points(500, {0.5, 0, 0})}), 8));
}

TEST_P(Outline, OfPointsAtEveryScaleKeepsItsDepth) {
  const Points points = generatePoints(600, [](std::size_t i) {
    return Vec3d{1, 0.5, 0.25} * std::ldexp(1.0, 150 - static_cast<int>(i));
  });
  EXPECT_TRUE(buildsOctree(points, 1));
}

TEST_P(Outline, OfNoPointsIsEmpty) {
  const Points none;
  EXPECT_TRUE(outline(PointTree(device(), sourceOf(none))).empty());
}

TEST_P(Outline, OfAHeapOfCopiesHoldsOnlyAFew) {
  const Mesh heap = placed(joined(std::vector<Mesh>(1000, cube())));
  const Index kept = download(outline(treeOf(device(), heap))).front().count;
  EXPECT_GE(kept, 2 * 12U);
  EXPECT_LE(kept, 12 * 12U);
}

TEST_P(Outline, OfTriangles) {
  // All of these have one centre.
  Mesh concentric;
  for (int size = 1; size <= 400; ++size) {
    const double half = size / 256.;
    concentric.add({-half, -half, -half}, {half, 0, half}, {0, half, 0});
  }
  for (const Mesh& mesh :
       {placed(torus(0.3, 20)), placed(cylinder(9, 200, 1, 1)), placed(concentric)}) {
    for (const int leafSize : {1, 8, 100}) {
      EXPECT_TRUE(isOctree(download(outline(treeOf(device(), mesh, leafSize))),
                           mesh.triangles.size(), boundsOf(mesh.vertices), leafSize));
    }
  }
}

TEST_P(Outline, IsTheSameOnEveryDevice) {
  const Points points = placed(clusteredCloud(20'000, 6));
  EXPECT_TRUE(haveOneShape(download(outline(PointTree(device(), sourceOf(points)))),
                           download(outline(PointTree(cpuDevice(), sourceOf(points))))));
  const Mesh mesh = placed(torus(0.3, 40));
  EXPECT_TRUE(haveOneShape(download(outline(treeOf(device(), mesh))),
                           download(outline(treeOf(cpuDevice(), mesh)))));
}

} // namespace
} // namespace octant::test
