// The rows: M for meshes and P for points, then the hard cases, each after its clean case.
#pragma once

#include "queries.h"

namespace octant::test {

void addMeshRows(const Options& options, const Meshes& meshes, const Queries& queries);
void addRayRows(const Options& options, const Meshes& meshes, const Queries& queries);
void addBodyRows(const Options& options, const Meshes& meshes);
void addInspectionRows(const Options& options, const Meshes& meshes);
void addPointRows(const Options& options, const Lazy<Mesh>& scan, const Queries& queries);
void addProbeRows(const Options& options, const Lazy<Mesh>& mesh);
/// Other libraries on the same workloads, if this program links them.
void addEmbreeRows(const Options& options, const Meshes& meshes, const Queries& queries);
void addNanoflannRows(const Options& options, const Queries& queries);

} // namespace octant::test
