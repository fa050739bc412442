// Contacts by brute force over every other sphere. It shares no arithmetic with the library.
#pragma once

#include "points/contacts.h"
#include "support/neighbor_oracle.h"

namespace octant::test {

/// A search as the host states it.
struct ContactQuestion {
  /// Its `radii` stay empty: they belong to a device.
  ContactSearch search;
  std::vector<double> radii;
};

ContactQuestion spheres(double radius, double gap = 0, Vec3d period = {0, 0, 0});
ContactQuestion spheresOf(std::vector<double> radii, double gap = 0, Vec3d period = {0, 0, 0});

struct ContactAnswers : ContactResults<HostArray> {
  ContactSummary summary;
};

/// What is wrong with the answers for point `id`. Empty if they are right.
std::string contactFault(const Points& points, const ContactQuestion& question, std::size_t id,
                         const ContactAnswers& answers);

/// What is wrong with the network and the summary, given that the coordination is right.
std::string networkFault(const Points& points, const ContactQuestion& question,
                         const std::vector<NeighborPair>& network, const ContactAnswers& answers);

} // namespace octant::test
