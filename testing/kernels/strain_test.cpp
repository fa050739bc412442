// Every build and query under strain: with each of its device operations failing in turn, in tiny
// batches, and from two threads at once.
#include <future>
#include <map>

#include "alignment/align.h"
#include "execution/lease.h"
#include "inspection/clash.h"
#include "inspection/mesh_check.h"
#include "inspection/thickness.h"
#include "mesh/classify.h"
#include "mesh/distance_field.h"
#include "outline/outline.h"
#include "particle_fixture.h"
#include "points/interpolate.h"
#include "points/nearest_point.h"
#include "points/normals.h"
#include "points/outliers.h"
#include "points/pair_measures.h"
#include "points/spacing.h"
#include "points/subsample.h"
#include "ray_fixture.h"
#include "rays/exposure.h"
#include "smoothing/smooth.h"

namespace octant::test {
namespace {

using Numbers = std::vector<double>;

/// A holed box, a cracked one that runs into it, and a hollow one with a face turned over.
Mesh damagedParts() {
  return labelled({without(cube(), [](std::size_t id, Vec3d) { return id < 2; }),
                   soup(cube(0.5, 1.5), 1e-7),
                   reversed(moved(hollowCube(), {2, 0, 0}), every(24))});
}

/// With a pile and a far stray, which take paths of their own.
Points awkwardCloud() { return concatenated({onSphere(60), Points(35, {0, 0, 1}), {{1e9, 0, 0}}}); }

/// What the queries start from.
struct Subjects {
  explicit Subjects(Device& device) : device(device) {}

  Device& device;
  Mesh mesh = damagedParts();
  Scene scene{device, mesh};
  Points cloud = awkwardCloud();
  PointTree tree{device, sourceOf(cloud)};
  Points queries = uniformCloud(40, {{-0.5, -0.5, -0.5}, {3, 1.5, 1.5}});
  RaySet rays = randomRays(40, {{0, 0, 0}, {3, 1.5, 1.5}});
  Media media{{0, 1, 0}, 2, {1, 2}, {0.5, 2, 1, 3}};
};

template <class T>
Numbers numbersOf(const std::vector<T>& values) {
  return {values.begin(), values.end()};
}

Numbers numbersOf(const Points& points) {
  Numbers numbers;
  for (const Vec3d point : points) {
    numbers.insert(numbers.end(), {point.x, point.y, point.z});
  }
  return numbers;
}

template <class Item, class Field>
Numbers numbersOf(const std::vector<Item>& items, Field Item::*field) {
  Numbers numbers;
  for (const Item& item : items) {
    numbers.push_back(item.*field);
  }
  return numbers;
}

/// What `query` gives to a sink of this size.
template <class T = double, class Query>
Numbers collected(std::size_t size, Query query) {
  std::vector<T> values;
  query(collectInto(values, size));
  return numbersOf(values);
}

MeshGraph graphOf(const Subjects& s) {
  std::vector<Index> starts{0};
  std::vector<Index> corners;
  for (const Triangle triangle : s.mesh.triangles) {
    corners.insert(corners.end(), {triangle.x, triangle.y, triangle.z});
    starts.push_back(static_cast<Index>(corners.size()));
  }
  return {s.device, sourceOf(s.mesh.vertices), {sourceOf(starts), sourceOf(corners)}, {}};
}

Numbers aligned(const AlignmentTarget& target, const Points& points) {
  const Alignment alignment = align(target, sourceOf(points), {0.9, 1, false});
  return {alignment.rmsBefore, alignment.rmsAfter};
}

using Query = std::function<Numbers(const Subjects&)>;
using Queries = std::map<std::string, Query>;

Queries meshQueries() {
  Queries all;
  all["triangle tree"] = [](const Subjects& s) {
    return numbersOf(download(outline(treeOf(s.device, soup(s.mesh)))), &OutlineNode::count);
  };
  all["solids"] = [](const Subjects& s) {
    const Solids solids = solidsOf(s.scene.tree, s.mesh, Bodies::From::Labels);
    return numbersOf(download(solids.bodies), &Body::volume);
  };
  all["solids with junctions"] = [](const Subjects& s) {
    const Scene scene(s.device, voxels({{0, 0, 0}, {1, 0, 0}}, InnerFaces::Once),
                      Bodies::From::Shells);
    return numbersOf(download(bodiesOfTriangles(scene.tree, scene.solids)));
  };
  all["surface distance"] = [](const Subjects& s) {
    return measure(s.scene.tree, {Sign::Automatic, &s.scene.solids}, sourceOf(s.queries)).distance;
  };
  all["distance field"] = [](const Subjects& s) {
    const Grid grid{{-0.1, -0.1, -0.1}, {0.7, 0.5, 0.5}, {4, 3, 3}};
    return collected(grid.pointCount(), [&](const auto& sink) {
      distanceField(s.scene.tree, {Sign::Normal, &s.scene.solids, 0.3}, grid, true, {sink, {}});
    });
  };
  all["classification"] = [](const Subjects& s) {
    return collected<std::int32_t>(s.queries.size(), [&](const auto& sink) {
      classifyPoints(s.scene.tree, s.scene.solids, sourceOf(s.queries),
                     {sink, discard<std::int32_t>(), discard<double>()});
    });
  };
  all["thickness"] = [](const Subjects& s) {
    return collected(s.mesh.triangles.size(), [&](const auto& sink) {
      measureThickness(s.scene.tree, s.scene.solids, ThicknessMethod::Sphere, {sink, {}});
    });
  };
  all["clash"] = [](const Subjects& s) {
    return collected(s.mesh.triangles.size(), [&](const auto& sink) {
      findClashes({s.scene.tree, s.scene.solids}, {}, {discard<ClashState>(), sink});
    });
  };
  all["mesh check"] = [](const Subjects& s) {
    return collected<Flaws>(s.mesh.triangles.size(), [&](const auto& sink) {
      checkMesh(s.scene.tree, s.scene.solids, {sink, discard<std::int32_t>()});
    });
  };
  return all;
}

Queries rayQueries() {
  Queries all;
  all["hits"] = [](const Subjects& s) { return hitsOf(s.scene, sourceOf(s.rays)).distance; };
  all["paths"] = [](const Subjects& s) {
    return pathsOf(s.scene, s.media, sourceOf(s.rays)).transmission;
  };
  all["stretches"] = [](const Subjects& s) {
    return numbersOf(stretchesOf(s.scene, sourceOf(s.rays)), &Stretch::ray);
  };
  all["radiograph"] = [](const Subjects& s) {
    const Detector detector{{0, 0, 2}, {0.45, 0, 0}, {0, 0.3, 0}, 7, 5};
    return radiographOf(s.scene, s.media, {}, detector).totals.absorbed;
  };
  all["exposure"] = [](const Subjects& s) {
    ExposureQuery query;
    query.rayCount = 4;
    return collected(s.queries.size(), [&](const auto& sink) {
      measureExposure(s.scene.tree, s.scene.solids, query, sourceOf(s.queries), {}, sink);
    });
  };
  return all;
}

Queries pointQueries() {
  Queries all;
  all["point tree"] = [](const Subjects& s) {
    return numbersOf(download(outline(PointTree(s.device, sourceOf(s.cloud)))),
                     &OutlineNode::count);
  };
  all["lengths"] = [](const Subjects& s) {
    return Numbers{bulkDiagonal(s.tree), typicalRadius(s.tree, 4)};
  };
  all["nearest"] = [](const Subjects& s) { return numbersOf(answer(s.tree, nearest(4)).ids); };
  all["periodic radius"] = [](const Subjects& s) {
    return numbersOf(answer(s.tree, within(0.4, {1, 1, 1})).ids);
  };
  all["graph"] = [](const Subjects& s) {
    return numbersOf(graphOf(s.tree, nearest(2)), &Pairs::value_type::second);
  };
  all["nearest point"] = [](const Subjects& s) {
    return collected(s.queries.size(), [&](const auto& sink) {
      nearestPoints(s.tree, infinity, sourceOf(s.queries), {sink});
    });
  };
  all["contacts"] = [](const Subjects& s) { return answer(s.tree, spheres(0.2)).maxOverlap; };
  all["network"] = [](const Subjects& s) {
    return numbersOf(networkOf(s.tree, spheres(0.2)), &NeighborPair::high);
  };
  all["pair measures"] = [](const Subjects& s) {
    const Buffer<NeighborPair> pairs = neighborGraph(s.tree, nearest(1).search, {});
    return collected(pairs.size(), [&](const auto& sink) {
      measurePairs(s.tree, {}, pairs.view(), {sink, {}, discard<Vec3d>(), {}});
    });
  };
  all["clusters"] = [](const Subjects& s) {
    return numbersOf(answer(s.tree, linked(0.3, 3)).cluster);
  };
  all["normals"] = [](const Subjects& s) {
    return collected<Vec3d>(s.cloud.size(), [&](const auto& sink) {
      estimateNormals(s.tree, nearest(6).search, {Orientation::Kind::Consistent},
                      NormalResults<Sink>{sink, {}, {}, {}});
    });
  };
  all["outliers"] = [](const Subjects& s) { return download(scoreOutliers(s.tree, 4)); };
  all["subsample"] = [](const Subjects& s) { return numbersOf(download(subsample(s.tree, 0.5))); };
  all["interpolation"] = [](const Subjects& s) {
    const Numbers values = numbersOf(s.cloud, &Vec3d::z);
    return collected(s.queries.size(), [&](const auto& sink) {
      interpolate(s.tree, within(1).search, {}, sourceOf(s.queries), {{sourceOf(values), sink}},
                  discard<std::int32_t>());
    });
  };
  return all;
}

Queries iterations() {
  Queries all;
  all["smooth mesh"] = [](const Subjects& s) {
    return collected<Vec3d>(s.mesh.vertices.size(),
                            [&](const auto& sink) { smoothPoints(graphOf(s), 2, sink); });
  };
  all["diffuse on mesh"] = [](const Subjects& s) {
    const Numbers values = numbersOf(s.mesh.vertices, &Vec3d::z);
    return collected(values.size(), [&](const auto& sink) {
      diffuse(graphOf(s), 2, {{sourceOf(values), sink}});
    });
  };
  all["smooth cloud"] = [](const Subjects& s) {
    return collected<Vec3d>(s.cloud.size(),
                            [&](const auto& sink) { smoothPoints(s.tree, 6, 2, sink); });
  };
  all["diffuse in cloud"] = [](const Subjects& s) {
    const Numbers values = numbersOf(s.cloud, &Vec3d::z);
    return collected(values.size(), [&](const auto& sink) {
      diffuse(s.tree, 6, 2, {{sourceOf(values), sink}});
    });
  };
  all["align to mesh"] = [](const Subjects& s) {
    return aligned({s.scene.tree, s.scene.solids}, sampleSurface(s.mesh, 12, 0.01));
  };
  all["align to cloud"] = [](const Subjects& s) {
    return aligned(AlignmentTarget(s.tree), onSphere(12, 0.01, 2));
  };
  return all;
}

Queries allQueries() {
  Queries all = meshQueries();
  all.merge(rayQueries());
  all.merge(pointQueries());
  all.merge(iterations());
  return all;
}

/// Three batches for each query that streams, so that transfers overlap work.
Terms inTinyBatches(std::size_t failingOperation = 0) {
  return {Terms::unlimited, 16, {}, failingOperation};
}

class Strain : public Fixture {
protected:
  std::size_t operationsOf(const Query& query, const Subjects& subjects) const {
    const Lease lease(device(), inTinyBatches());
    query(subjects);
    return lease.operationCount();
  }

  void expectCleanFailures(const Queries& queries) const {
    const Subjects subjects(device());
    const std::size_t before = device().bytesInUse();
    for (const auto& entry : queries) {
      const Query& query = entry.second;
      const Numbers expected = query(subjects);
      const auto failAt = [&](std::size_t turn) -> std::string {
        const Lease lease(device(), inTinyBatches(turn + 1));
        try {
          query(subjects);
          // The work of a union-find, say, depends on the order of the threads.
          return lease.operationCount() <= turn ? "" : "the failure went unnoticed";
        } catch (const OutOfMemory&) {   // NOLINT(*-empty-catch)
        } catch (const DeviceFailure&) { // NOLINT(*-empty-catch)
        }
        return device().bytesInUse() == before ? "" : "memory leaked";
      };
      const std::size_t operations = operationsOf(query, subjects);
      EXPECT_GT(operations, 0U) << entry.first;
      EXPECT_TRUE(allRight(operations, failAt)) << entry.first;
      EXPECT_TRUE(identical(query(subjects), expected)) << entry.first;
    }
  }
};
OCTANT_INSTANTIATE(Strain, asGiven);

TEST_P(Strain, AnyOperationOnMeshesMayFail) { expectCleanFailures(meshQueries()); }
TEST_P(Strain, AnyOperationOnRaysMayFail) { expectCleanFailures(rayQueries()); }
TEST_P(Strain, AnyOperationOnPointsMayFail) { expectCleanFailures(pointQueries()); }
TEST_P(Strain, AnyOperationOfAnIterationMayFail) { expectCleanFailures(iterations()); }

TEST_P(Strain, TinyBatchesGiveTheSameAnswers) {
  const Subjects subjects(device());
  for (const auto& [name, query] : allQueries()) {
    const Numbers expected = query(subjects);
    const Lease lease(device(), inTinyBatches());
    EXPECT_TRUE(allClose(query(subjects), expected, 1e-12)) << name;
  }
}

TEST_P(Strain, TwoThreadsGetTheAnswersAndPeaksOfOne) {
  const Subjects subjects(device());
  const auto runAll = [&] {
    std::map<std::string, std::pair<Numbers, std::size_t>> results;
    for (const auto& [name, query] : allQueries()) {
      const Lease lease(device(), inTinyBatches());
      const Numbers numbers = query(subjects);
      results[name] = {numbers, lease.peakBytes()};
    }
    return results;
  };
  const auto alone = runAll();
  for (int round = 0; round < 3; ++round) {
    auto other = std::async(std::launch::async, runAll);
    for (const auto& results : {runAll(), other.get()}) {
      for (const auto& [name, result] : results) {
        EXPECT_TRUE(identical(result.first, alone.at(name).first)) << name;
        EXPECT_EQ(result.second, alone.at(name).second) << name;
      }
    }
  }
}

} // namespace
} // namespace octant::test
