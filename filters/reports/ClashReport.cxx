#include "reports/ClashReport.h"

#include "output/Cells.h"

namespace vtkOctant {
namespace {

using octant::BodyPair;
using octant::ClashState;
using octant::Index;
using octant::IntersectionLine;

const char* NameOf(ClashState state) {
  constexpr std::array names{"Clear", "Touching", "Penetrating", "Contained"};
  return names.at(static_cast<std::size_t>(state));
}

template <class ValueOf>
void AddPairField(vtkFieldData* fields, const std::string& name, const std::vector<BodyPair>& pairs,
                  ValueOf valueOf) {
  std::vector<std::invoke_result_t<ValueOf, BodyPair>> values(pairs.size());
  ForEach(pairs.size(), [&](std::size_t row) { values[row] = valueOf(pairs[row]); });
  AddFieldRows(fields, ("Pair" + name).c_str(), values);
}

std::string TitleOf(const ClashSide& side, Index body) {
  return side.Bodies.Title(side.Bodies.Places[body]);
}

void AddBodiesOfPairs(vtkFieldData* fields, const std::vector<BodyPair>& pairs,
                      const ClashSide& side, Index BodyPair::*body) {
  const Catalog& bodies = side.Bodies;
  AddPairField(fields, side.Name + "Body", pairs,
               [&](const BodyPair& pair) { return bodies.Ids[bodies.Places[pair.*body]]; });
  AddPairField(fields, side.Name + "Name", pairs,
               [&](const BodyPair& pair) { return TitleOf(side, pair.*body); });
}

/// A sink of lines that hands `valueOf(line)` on to `sink`.
template <class ValueOf>
octant::Sink<IntersectionLine> Taking(const octant::Sink<std::int32_t>& sink, ValueOf valueOf) {
  return [=](std::size_t first, std::size_t count, const IntersectionLine* chunk) {
    std::vector<std::int32_t> values(count);
    std::transform(chunk, chunk + count, values.begin(), valueOf);
    sink(first, count, values.data());
  };
}

octant::Sink<IntersectionLine> AddSideOfLines(CellArrays& arrays, const ClashSide& side,
                                              const std::vector<BodyPair>& pairs,
                                              Index IntersectionLine::*triangle,
                                              Index BodyPair::*body) {
  const auto cells = arrays.AddCellIds((side.Name + "Cell").c_str(), (side.Name + "Block").c_str(),
                                       side.Mesh, side.Cells);
  const auto bodies = side.Bodies.SinkInto(arrays.Add<int>((side.Name + "Body").c_str()));
  return Both(Taking(cells, [triangle](const IntersectionLine& line) { return line.*triangle; }),
              Taking(bodies, [&pairs, body](const IntersectionLine& line) {
                return pairs[line.pair].*body;
              }));
}

} // namespace

void AddClashArrays(const ByTriangle<ClashState>& states, const ByTriangle<double>& clearances,
                    CellArrays& arrays) {
  arrays.AddMerged<signed char>(
      "Clash", -1, [&](std::size_t triangle) { return static_cast<signed char>(states[triangle]); },
      [](signed char a, signed char b) {
        return static_cast<signed char>(worseOf(ClashState{a}, ClashState{b}));
      });
  arrays.AddMerged<double>(
      "Clearance", octant::notANumber, [&](std::size_t triangle) { return clearances[triangle]; },
      [](double a, double b) { return std::fmin(a, b); });
}

void AddClashFields(const octant::Clashes& clashes, const ClashSide& input,
                    const ClashSide& surface, vtkFieldData* fields) {
  AddField(fields, "ClashState", NameOf(clashes.state));
  AddField(fields, "MinimumClearance", {clashes.minimumClearance});
  AddField(fields, "Tolerance", {clashes.tolerance});
  const std::vector<BodyPair>& pairs = clashes.pairs;
  // In a spreadsheet view a pair's row also holds an unrelated body's name and material.
  std::vector<std::string> findings(pairs.size());
  ForEach(pairs.size(), [&](std::size_t row) {
    findings[row] = TitleOf(input, pairs[row].body) + " and " +
                    TitleOf(surface, pairs[row].otherBody) + ": " + NameOf(pairs[row].state);
  });
  AddFieldRows(fields, "ClashPairs", findings);
  AddBodiesOfPairs(fields, pairs, input, &BodyPair::body);
  AddBodiesOfPairs(fields, pairs, surface, &BodyPair::otherBody);
  AddPairField(fields, "ClashState", pairs,
               [](const BodyPair& pair) { return std::string(NameOf(pair.state)); });
  AddPairField(fields, "MinimumClearance", pairs,
               [](const BodyPair& pair) { return pair.clearance; });
  AddPairField(fields, "Tolerance", pairs, [](const BodyPair& pair) { return pair.tolerance; });
  AddPairField(fields, "Contained", pairs, [](const BodyPair& pair) -> std::string {
    constexpr std::array names{"", "Input", "Surface", "Both"};
    return names[(pair.isWithinOther ? 1 : 0) + (pair.holdsOther ? 2 : 0)];
  });
}

void WriteClashLines(const octant::Clashes& clashes, const ClashSide& input,
                     const ClashSide& surface, vtkPolyData* output) {
  constexpr std::size_t lineBytes =
      2 * sizeof(octant::Vec3d) + 5 * sizeof(vtkIdType) + 5 * sizeof(int);
  RequireMemory(clashes.lines.size(), lineBytes, "Check fewer parts at a time.");
  const auto positions = NewArray<double>("Points", clashes.linePoints.size(), 3);
  download(clashes.linePoints,
           octant::sinkInto(reinterpret_cast<octant::Vec3d*>(positions->GetPointer(0))));
  const vtkNew<vtkPoints> points;
  points->SetData(positions);
  output->SetPoints(points);

  const auto ends = NewArray<vtkIdType>("Ends", 2 * clashes.lines.size());
  output->SetLines(UniformCells(ends, 2));
  CellArrays arrays(output, input.Cells);
  const auto sides = Both(
      AddSideOfLines(arrays, input, clashes.pairs, &IntersectionLine::triangle, &BodyPair::body),
      AddSideOfLines(arrays, surface, clashes.pairs, &IntersectionLine::otherTriangle,
                     &BodyPair::otherBody));
  int* pairs = arrays.Add<int>("Pair").Parts[0];
  const auto write = [&](std::size_t first, std::size_t count, const IntersectionLine* chunk) {
    sides(first, count, chunk);
    for (std::size_t line = first; line < first + count; ++line) {
      ends->GetPointer(0)[2 * line] = chunk[line - first].from;
      ends->GetPointer(0)[2 * line + 1] = chunk[line - first].to;
      pairs[line] = static_cast<int>(chunk[line - first].pair);
    }
  };
  download(clashes.lines, octant::Sink<IntersectionLine>(write));
}

} // namespace vtkOctant
