// Attenuation along rays, and radiographs.
#include <numeric>

#include "ray_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

Media randomMedia(Index bodies, Index bands, double coefficient) {
  Random random(bodies, bands);
  Media media = materialPerBody(bodies);
  media.bandWeights.resize(bands);
  media.coefficients.resize(std::size_t{bodies} * bands);
  for (double& weight : media.bandWeights) {
    weight = random.uniform(0, 5);
  }
  for (double& each : media.coefficients) {
    each = random.uniform(0, coefficient);
  }
  return media;
}

std::vector<double> column(const std::vector<std::vector<double>>& arrays, std::size_t index) {
  std::vector<double> values(arrays.size());
  std::transform(arrays.begin(), arrays.end(), values.begin(),
                 [&](const std::vector<double>& array) { return array[index]; });
  return values;
}

Vec3d pixelAt(const Detector& detector, std::size_t id) {
  const std::size_t row = id / detector.columns;
  return detector.firstPixel + detector.columnStep * static_cast<double>(id % detector.columns) +
         detector.rowStep * static_cast<double>(row);
}

Mesh twoBlocks() { return labelled({cube(), box({{1, 0, 0}, {3, 1, 1}})}); }

class Transmission : public RayFixture {
protected:
  /// Per unit of the length as given.
  static Media placedMedia(Media media) {
    for (double& coefficient : media.coefficients) {
      coefficient /= scaled(1);
    }
    return media;
  }

  static Detector placedDetector(const Detector& given) {
    return {placed(given.firstPixel), given.columnStep * scaled(1), given.rowStep * scaled(1),
            given.columns, given.rows};
  }

  static double relativeTolerance() { return 10 * toleranceFor(1) / scaled(1); }

  /// The transmissions follow from the lengths by material.
  static testing::AssertionResult obeyBeersLaw(const Paths& paths, const Media& media) {
    const std::size_t bands = media.bandWeights.size();
    return allRight(paths.length.size(), [&](std::size_t ray) {
      const std::vector<double> lengths = column(paths.byMaterial, ray);
      std::string fault =
          mismatch("transmission", paths.transmission[ray],
                   transmissionThrough(lengths, media.coefficients, media.bandWeights), 1e-12);
      for (const std::size_t band : {std::size_t{0}, ray % bands, bands - 1}) {
        std::vector<double> only(bands, 0);
        only[band] = 1;
        fault += mismatch("band", paths.byBand[band][ray],
                          transmissionThrough(lengths, media.coefficients, only), 1e-12);
      }
      return fault;
    });
  }
};
OCTANT_INSTANTIATE(Transmission, inEveryPlace);

TEST_P(Transmission, TwoTouchingBodiesBothWays) {
  const RaySet rays = placed(listOf({{{-1, 0.3, 0.6}, {1, 0, 0}}, {{4, 0.3, 0.6}, {-1, 0, 0}}}));
  const Paths paths =
      pathsOf(sceneOf(twoBlocks()), placedMedia({{0, 1}, 2, {1}, {0.5, 0.2}}), sourceOf(rays));
  EXPECT_TRUE(allClose(paths.byMaterial[0], scaled({1, 1}), toleranceFor(3)));
  EXPECT_TRUE(allClose(paths.byMaterial[1], scaled({2, 2}), toleranceFor(3)));
  EXPECT_TRUE(allClose(paths.transmission, {0.406570, 0.406570}, 5e-7));
  EXPECT_EQ(paths.totals.stretchCount, 4U);
  EXPECT_EQ(paths.totals.missingMaterial, noIndex);
}

TEST_P(Transmission, BodiesOfOneMaterialAddUp) {
  const RaySet rays = placed(listOf({{{-1, 0.3, 0.6}, {1, 0, 0}}, {{-1, 5, 0}, {1, 0, 0}}}));
  const Media media = placedMedia({{1, 1}, 3, {3, 0, 1}, {9, 9, 9, 0.5, 7, 0, 9, 9, 9}});
  const Paths paths = pathsOf(sceneOf(twoBlocks()), media, sourceOf(rays));
  EXPECT_TRUE(allClose(column(paths.byMaterial, 0), scaled({0, 3, 0}), toleranceFor(3)));
  EXPECT_TRUE(allClose(paths.transmission, {0.75 * std::exp(-1.5) + 0.25, 1}, relativeTolerance()));
}

TEST_P(Transmission, OpaqueBodyLetsNothingThrough) {
  const RaySet rays = placed(listOf({{{0.5, 0.3, -1}, {0, 0, 1}}, {{2, 0.3, -1}, {0, 0, 1}}}));
  const Paths paths = pathsOf(sceneOf(twoBlocks()), {{0, 1}, 2, {1}, {1e300, 0}}, sourceOf(rays));
  EXPECT_TRUE(identical(paths.transmission, {0, 1}));
}

TEST_P(Transmission, MissingMaterialMattersOnlyWhenCrossed) {
  const Scene scene = sceneOf(labelled({cube(), cubeAt({2, 0, 0}), cubeAt({4, 0, 0})}));
  const Media media = placedMedia({{0, 2, 1}, 3, {1}, {1, notANumber, notANumber}});
  const auto through = [&](const std::vector<double>& places) {
    const RaySet rays = placed(generateRays(places.size(), [&](std::size_t i) {
      return Ray{{places[i], 0.3, -1}, {0, 0, 1}};
    }));
    return pathsOf(scene, media, sourceOf(rays));
  };
  EXPECT_EQ(through({0.5, 1.5}).totals.missingMaterial, noIndex);
  EXPECT_EQ(through({0.5, 2.5}).totals.missingMaterial, 2U);
  const Paths paths = through({0.5, 2.5, 4.5});
  EXPECT_EQ(paths.totals.missingMaterial, 1U);
  EXPECT_TRUE(
      allClose(paths.transmission, {std::exp(-1), notANumber, notANumber}, relativeTolerance()));
}

TEST_P(Transmission, RayWithoutAnAnswerHasNaNInEveryResult) {
  const RaySet rays = placed(listOf({{{0.5, 0.5, 0.5}, {0, 0, 0}}}));
  const Paths paths = pathsOf(sceneOf(twoBlocks()), randomMedia(2, 2, 1), sourceOf(rays));
  for (const auto& values : {paths.transmission, paths.byMaterial[1], paths.byBand[1]}) {
    EXPECT_TRUE(std::isnan(values[0]));
  }
}

TEST_P(Transmission, AnyNumberOfBands) {
  const Mesh mesh = labelled(phantom(2));
  const Scene scene = sceneOf(mesh);
  const RaySet rays = placed(raysAt(mesh, 70));
  for (const Index bands : {1, 7, 32, 33, 300}) {
    const Media media = placedMedia(randomMedia(20, bands, 3));
    EXPECT_TRUE(obeyBeersLaw(pathsOf(scene, media, sourceOf(rays)), media)) << bands;
  }
}

TEST_P(Transmission, ThousandMaterialsIn256Bands) {
  std::vector<Mesh> slices;
  for (const Vec3d& low : lattice({1024, 1, 1}, 1)) {
    slices.push_back(cubeAt(low));
  }
  const RaySet rays = placed(listOf({{{-1, 0.3, 0.6}, {1, 0, 0}}, {{700, 0.5, 0.5}, {-1, 0, 0}}}));
  const Media media = placedMedia(randomMedia(1024, 256, 0.002));
  const Paths paths = pathsOf(sceneOf(labelled(slices)), media, sourceOf(rays));
  EXPECT_TRUE(
      allClose(column(paths.byMaterial, 0), std::vector(1024, scaled(1)), toleranceFor(1024)));
  EXPECT_TRUE(obeyBeersLaw(paths, media));
}

TEST_P(Transmission, RadiographHasTheLengthsOfItsPixelsRays) {
  const Mesh mesh = labelled(phantom(3));
  const Scene scene = sceneOf(mesh);
  const Ownership ownership(mesh);
  const Media media = placedMedia(randomMedia(20, 5, 2));
  // The second detector cuts through the phantom, and the last source is inside it.
  for (const double depth : {2.0, 0.13}) {
    const Detector detector = placedDetector(
        {tilt({-1.2, -1.1, depth}), tilt({0.11, 0.01, 0}), tilt({0, 0.13, 0}), 23, 17});
    for (const Beam& beam :
         {Beam{false, {}, tilt({0.3, 0.2, 5})}, Beam{true, placed(tilt({0.1, 0.2, -3})), {}},
          Beam{true, placed(Vec3d{0.1, 0.03, 0.4}), {}}}) {
      const Paths paths = radiographOf(scene, media, beam, detector);
      EXPECT_TRUE(obeyBeersLaw(paths, media));
      const Mesh intent = placed(mesh);
      EXPECT_TRUE(allRight(paths.length.size(),
                           [&](std::size_t id) -> std::string {
                             const Vec3d pixel = pixelAt(detector, id);
                             const Vec3d back =
                                 beam.isCone ? beam.source - pixel : beam.direction * -1.0;
                             const std::vector<OwnedRun> runs =
                                 ownership.runs(crossingsOf(intent, {pixel, back}), 0,
                                                beam.isCone ? length(back) : infinity);
                             // A pixel's centre is rounded, which moves a grazing crossing by far
                             // more.
                             return allClose(column(paths.byMaterial, id),
                                             ownership.lengthsByBody(runs), 100 * toleranceFor(1))
                                 .message();
                           }))
          << depth << ' ' << beam.source;
    }
  }
}

TEST_P(Transmission, SpectrumHardensOnItsWayThroughTheBodies) {
  const Media media = placedMedia({{0, 1}, 2, {1, 3}, {2, 0.5, 1, 0.1}});
  // Half of the pixels are in the shadow.
  const auto absorbedAlong = [&](double sense) {
    const Detector detector{{1.5 + 3 * sense, 0.125, 0.125}, {0, 0.25, 0}, {0, 0, 0.25}, 8, 4};
    return radiographOf(sceneOf(twoBlocks()), media, {false, {}, {sense, 0, 0}},
                        placedDetector(detector))
        .totals.absorbed;
  };
  const auto passed = [](double soft, double hard) {
    return (std::exp(-soft) + 3 * std::exp(-hard)) / 8;
  };
  EXPECT_TRUE(allClose(absorbedAlong(1), {0.5 - passed(2, 0.5), passed(2, 0.5) - passed(4, 0.7)},
                       1e-9 + relativeTolerance()));
  EXPECT_TRUE(allClose(absorbedAlong(-1), {passed(2, 0.2) - passed(4, 0.7), 0.5 - passed(2, 0.2)},
                       1e-9 + relativeTolerance()));
}

TEST_P(Transmission, WhatIsNotTransmittedIsAbsorbed) {
  const Scene scene = sceneOf(labelled(phantom(3)));
  const Media media = placedMedia(randomMedia(20, 40, 2));
  const Detector given{{-1.5, -1.5, 2}, {0.1, 0, 0}, {0, 0.1, 0}, 31, 33};
  const Vec3d source{0.2, 0.1, -1.5};
  for (const Beam& beam : {Beam{}, Beam{true, placed(source), {}}}) {
    const Paths paths = radiographOf(scene, media, beam, placedDetector(given));
    double aimed = 0;
    double transmitted = 0;
    for (std::size_t id = 0; id < paths.transmission.size(); ++id) {
      const Vec3d arrow = pixelAt(given, id) - source;
      const double solidAngle = beam.isCone ? arrow.z / std::pow(length(arrow), 3) : 1;
      aimed += solidAngle;
      transmitted += solidAngle * paths.transmission[id];
    }
    const std::vector<double>& absorbed = paths.totals.absorbed;
    ASSERT_EQ(absorbed.size(), 20U);
    EXPECT_GT(*std::min_element(absorbed.begin(), absorbed.end()), 0);
    EXPECT_NEAR(std::accumulate(absorbed.begin(), absorbed.end(), 0.0), 1 - transmitted / aimed,
                1e-9 + relativeTolerance())
        << beam.isCone;
  }
}

class Pixels : public RayFixture {};
OCTANT_INSTANTIATE(Pixels, asGiven);

TEST_P(Pixels, RaysInFacesAndEdgesBelongToOneBody) {
  const Scene scene = sceneOf(twoBlocks());
  for (const double sense : {1, -1}) {
    const Detector detector{{-0.5, 0, 3 * sense}, {0.5, 0, 0}, {0, 0.5, 0}, 8, 3};
    const Paths paths =
        radiographOf(scene, materialPerBody(2), {false, {}, {0, 0, sense}}, detector);
    EXPECT_TRUE(allRight(paths.length.size(), [&](std::size_t id) {
      const Vec3d at = pixelAt(detector, id);
      return mismatch("first", paths.byMaterial[0][id], at.y < 1 && at.x >= 0 && at.x < 1, 1e-12) +
             mismatch("second", paths.byMaterial[1][id], at.y < 1 && at.x >= 1 && at.x < 3, 1e-12);
    })) << sense;
    EXPECT_TRUE(paths.totals.absorbed.empty());
  }
}

TEST_P(Pixels, LargeDetectorHasEachPixelInItsPlace) {
  const Index side = isOnGpu() ? 2500 : 600;
  const Detector detector{{0, 0, 5}, {1.0 / side, 0, 0}, {0, 2.0 / side, 0}, side + 1, side};
  const Paths paths = radiographOf({deviceForLargeData(), tetrahedron(4)}, {}, {}, detector);
  EXPECT_TRUE(allRight(paths.length.size(), [&](std::size_t id) {
    const Vec3d at = pixelAt(detector, id);
    return mismatch("length", paths.length[id], 4 - at.x - at.y, 1e-11);
  }));
}

} // namespace
} // namespace octant::test
