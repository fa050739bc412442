// The rows: M for meshes and P for points, then the hard cases, each after its clean case.
#pragma once

#include "meshes.h"

namespace octant::test {

void addMeshRows(const Options& options, const Meshes& meshes);
void addRayRows(const Options& options, const Meshes& meshes);
void addBodyRows(const Options& options, const Meshes& meshes);
void addInspectionRows(const Options& options, const Meshes& meshes);
void addPointRows(const Options& options, const Lazy<Mesh>& scan);
/// Other libraries on the same workloads, if this program links any.
void addPeerRows(const Options& options, const Meshes& meshes);

} // namespace octant::test
