// What people call the columns of particle files. A *name* is a label as NameIn gives it.
#pragma once

#include "tables/Layout.h"

namespace vtkOctant {

using Synonyms = std::vector<std::string_view>;

bool IsAmong(std::string_view name, const Synonyms& names);

/// x, y and z, each with its names, best first.
const TableColumns& AxisColumns();

/// Those among them that surveyors use.
const Synonyms& SurveyNames(std::size_t axis);

/// LAMMPS's names for a coordinate in fractions of the box.
const Synonyms& ScaledNames(std::size_t axis);

const Synonyms& RadiusNames();
const Synonyms& DiameterNames();

/// Moves a unit of length from the end of a label, as in x_mm or "x in mm", to the heading's unit.
Heading WithoutLengthUnit(Heading heading);

/// Whether such a column may hold text, however many of its values look like numbers.
bool NamesText(std::string_view name);

/// Whether such a column holds numbers, whatever its values look like.
bool NamesMeasure(std::string_view name);

/// Whether it is a known name for a column of numbers other than a coordinate.
bool NamesOtherNumbers(std::string_view name);

/// Whether such a column beside x and y is surely not z.
bool NamesNoCoordinate(std::string_view name);

/// What to call the vector of the columns that start with `stem`, as vx, vy and vz do with v.
std::string VectorLabel(const std::string& stem);

} // namespace vtkOctant
