"""Every spelling of a table gives the same values, and every fault a message with its line."""

import re

import numpy as np
import pytest
from beams import side_by_side
from harness import Octant
from numpy.testing import assert_array_equal
from oracles import assert_close
from particles import write
from parts import read_assembly, write_part
from shapes import cloud

CPU = Octant("CPU")
HEADER = "material,band,mu\n"
ROWS = "Steel,0,0.5\nSteel,1,1.25\nBone,0,0.2\nBone,1,0.125\n"
TABLE = HEADER + ROWS
GERMAN = TABLE.replace(",", ";").replace(".", ",")
SPACED = ROWS.replace(",", " ")


def each_line(pattern, text=TABLE):
    return "".join(pattern.format(*line.split(",")) + "\n" for line in text.splitlines())


SPELLINGS = {
    "plain": TABLE,
    "no header": ROWS,
    "ids": ROWS.replace("Steel", "0.0").replace("Bone", "1"),
    "semicolons and decimal commas": GERMAN,
    "semicolons and no header": GERMAN.partition("\n")[2],
    "tabs": TABLE.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "tabs that align": TABLE.replace("Bone,", "Bone\t\t").replace(",", "\t"),
    "single spaces": TABLE.replace(",", " "),
    "aligned": each_line("  {:<12}{:>5}{:>9}"),
    "blanks around commas": each_line("{} ,\t{}, {} "),
    "comment header": "# mu band material\n" + each_line("{2} {1} {0}", ROWS),
    "comment header over commas": "#band material mu\n" + each_line("{1},{0},{2}", ROWS),
    "slashes before the header": "//" + each_line("{1},{0},{2}"),
    "prose comment": "# The coefficient of each material, by band\n" + ROWS,
    "title": "Shielding, run 5\n\nExported,2024,12\n" + TABLE,
    "title of names": "Coefficient by band and material\n" + SPACED,
    "title and no header": "Shielding;;\n;;\n" + GERMAN.partition("\n")[2],
    "count line": "4\n" + SPACED,
    "sep line": "sep=|\r\n" + TABLE.replace(",", "|"),
    "comments": TABLE.replace("Bone,0", '# it\'s "bone\n"# a, b",,\n  #Bone,0,9\nBone,0'),
    "trailing comments": each_line("{},{},{}  # a note, or two", ROWS),
    "empty rows": GERMAN.replace("\n", '\n\n;;;\n  \n"";""\n'),
    "trailing separators": each_line("{},{},{},,"),
    "starts at B2": ",,,\n" + each_line(",{},{},{}", ROWS),
    "CRLF": TABLE.replace("\n", "\r\n"),
    "CR": TABLE.replace("\n", "\r"),
    "no final line end": TABLE.strip(),
    "UTF-8 mark": ROWS.encode("utf-8-sig"),
    "UTF-16": TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + ROWS).encode("utf-16-be"),
    "Windows header": TABLE.replace("mu", "µ [cm²]").encode("cp1252"),
    "all quoted": each_line('"{}","{}","{}"'),
    "quoted decimal commas": each_line('{},{},"{}"').replace(".", ","),
    "line break in a name": TABLE.replace("mu", '"mu\n[1/cm]"'),
    "space within quotes": TABLE.replace("Bone", '"\u00a0 Bone\n"', 1),
    "exponents": TABLE.replace("0.5", "5.0D-01").replace("1.25", "+125e-2").replace("0.2", ".2d0"),
    "order and case": each_line("{2},{0},{1}", "MATERIAL,Band,Mu\n" + ROWS),
    "units": "mu [1/cm]   Band (from 0)  material\n" + each_line("{2} {1} {0}", ROWS),
    "row of units": HEADER + ",-,[1/cm]\n" + ROWS,
    "other columns": each_line('7,{},"a, ""b""",{},{}').replace("7", "", 1),
    "unknown names": "Werkstoff,Gruppe,Wert\n" + ROWS,
    "some unknown names": "mu_per_cm,band,material\n" + each_line("{2},{1},{0}", ROWS),
}

FAULTS = {
    "short": (TABLE + "Lead,0\n", 'line 6: the row "Lead,0" has no coefficient'),
    "short first": ("Steel,0\n" + ROWS, "line 1: the row"),
    "short between spaces": (SPACED + "Lead 0", "line 5: the row has 2 fields"),
    "gap": (TABLE.replace("Bone,0", "Bone,"), "line 4: the row .* has no band"),
    "long": (TABLE.replace("1.25", "1,25"), "line 3: the row has 4 fields.*quotes"),
    "all long": (TABLE.replace(".", ","), "line 2: the row has 4 fields"),
    "long and no header": (ROWS.replace(".", ","), "line 1: there are 4 columns. Add a header"),
    "word": (GERMAN.replace("0,2\n", "n/a\n"), 'line 4: the coefficient "n/a" is not a number'),
    "word first": (ROWS.replace("0.5", "#DIV/0!"), 'line 1: the coefficient "#DIV/0!"'),
    "word under the header": (TABLE.replace("0,0.5", "x,y"), 'line 2: the band "x"'),
    "unit after a number": (TABLE.replace("0.5", "0.5 /cm"), "line 2: .* not a number"),
    "negative": (TABLE.replace("0.2", "\u22120.2"), "line 4: material Bone has the negative"),
    "total": (TABLE + "Total,2,2.075", "line 6: material Total lacks band 0"),
    "counted lines": ('# a\r\n\r\nmaterial,band,"mu\r\n"\r\nSteel,0,x', "line 5"),
    "thousands": (TABLE.replace(",", "\t").replace("1.25", "1,250"), "line 3: .* thousands"),
    "German thousands": (GERMAN.replace("1,25", "1.250"), "line 3: .* thousands"),
    "repeated name": (each_line("{0},{1},{2},{2}"), "line 1: two columns are named mu"),
    "unclear column": (each_line("{0},{1},{2},{2}").replace("mu", "a"), "no column is named coef"),
    "only a header": (HEADER, "has no rows of material, band and coefficient"),
    "empty": ("", "has no rows"),
    "Windows names": (TABLE.replace("Bone", "Böne").encode("cp1252"), "line 4: .*CSV UTF-8"),
    "workbook": (b"PK\3\4\24\0", "is a workbook.*CSV UTF-8"),
    "UTF-16 without a mark": (TABLE.encode("utf-16-le"), "not text in a known encoding"),
}


def attenuate(folder, content, names=("Steel", "Bone")):
    return CPU.make(
        "PathLength",
        cloud([[0.5, 0.5, -1], [2, 0.5, -1]]),
        side_by_side(names=names),
        AttenuationFile=write(folder / "mu.csv", content),
        WriteBandTransmissions=1,
    )


def assert_coefficients(proxy):
    points = CPU.apply(proxy)
    found = -np.log([points["Transmission_0"], points["Transmission_1"]])
    assert_close(found.T, [[0.5, 1.25], [0.2, 0.125]])


@pytest.mark.parametrize(
    "content",
    [
        "material,mu\n0,0.5\n1,0.2\n",
        "mu [1/mm];Material\n0,5;Steel\n0,2;Bone",
        "# id mu\n0 .5\n1 .2",
    ],
)
def test_a_table_for_one_energy_needs_no_bands(tmp_path, content):
    assert_close(CPU.apply(attenuate(tmp_path, content))["Transmission"], np.exp([-0.5, -0.2]))


@pytest.mark.parametrize("bands", [(1, 2), (60, 100), (59.5, 122)])
def test_energies_in_place_of_bands_get_their_own_remedy(tmp_path, bands):
    content = "material,energy,mu\n" + "".join(f"Steel,{band},0.1\n" for band in bands)
    assert "not energies: number them 0, 1, 2" in CPU.error(attenuate(tmp_path, content))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_of_an_attenuation_table(tmp_path, spelling):
    assert_coefficients(attenuate(tmp_path, SPELLINGS[spelling]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ('Bone, "hard"; 2', TABLE.replace("Bone", '"Bone, ""hard""; 2"')),
        ("Bone, hard", GERMAN.replace("Bone", "Bone, hard")),
        ("Hard bone", each_line("{:<12}{:<6}{}", TABLE.replace("Bone", "Hard bone"))),
        ("Hard bone", SPACED.replace("Bone", '"Hard bone"')),
        ('2" pipe #4', TABLE.replace("Bone", '2" pipe #4')),
        ("#4", TABLE.replace("Bone", '"#4"')),
        ("Кость 🦴", TABLE.replace("Bone", "Кость 🦴").encode("utf-16")),
    ],
)
def test_names_with_separators_quotes_and_other_scripts(tmp_path, name, content):
    assert_coefficients(attenuate(tmp_path, content, ["Steel", name]))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_an_error_with_the_file_and_the_line(tmp_path, fault):
    content, cause = FAULTS[fault]
    assert re.search(rf"mu\.csv.*{cause}", CPU.error(attenuate(tmp_path, content)))


@pytest.mark.parametrize(
    "content",
    [
        "file,material\nleft arm.stl,Mild steel\nb.stl,Lead\n",
        "left arm.stl;Mild steel;\r\nb.stl;Lead;\r\n;;\r\n",
        "Parts, as of v1.2\n\nleft arm.stl,Mild steel\nb.stl,Lead",
        "Datei;Werkstoff\nleft arm.stl;Mild steel\nb.stl;Lead",
        "Werkstoff;File\nMild steel;left arm.stl\nLead;b.stl",
        "No.,Material,Part,File name,Mass [g]\n1,Mild steel,x,left arm.stl,2\n2,Lead,y,b.stl,",
        "# material,file\nMild steel,left arm.stl\nLead,b.stl",
        "FILE           MATERIAL\nleft arm.stl   Mild steel\nb.stl          Lead",
        '"left arm.stl" "Mild steel"\nb.stl Lead',
        "file\tmaterial\r\nleft arm.stl\tMild steel\r\nb.stl\tLead".encode("utf-16"),
    ],
)
def test_spellings_of_a_list_of_parts(tmp_path, content):
    write_part(tmp_path / "left arm.stl")
    write_part(tmp_path / "b.stl")
    assembly = read_assembly(write(tmp_path / "parts.csv", content))
    assert assembly.field("BodyNames") == ["left arm", "b"]
    assert assembly.field("MaterialNames") == ["Mild steel", "Lead"]
    assert_array_equal(assembly["Material"], np.repeat([0, 1], 12))
