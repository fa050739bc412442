"""Every spelling of the same particles gives the same points, and every fault a message."""

import re

import numpy as np
import pytest
from four_particles import (
    CSV,
    GERMAN,
    HEADER,
    POINTS,
    RADII,
    ROWS,
    TABLE,
    VALUES,
    each_line,
    numbered,
)
from numpy.testing import assert_array_equal
from particles import (
    error_of,
    names_of,
    open_particles,
    read,
    rows_text,
    write,
)
from shapes import points_of


def joined(top, end="", separator=" "):
    """Two files of half the rows each, put end to end."""
    return "".join(top + rows_text(half, separator) + end for half in (VALUES[:2], VALUES[2:]))


SPELLINGS = {
    "spaces": TABLE,
    "no header": ROWS,
    "aligned": each_line("{:>14}{:>9}{:>7}{:>8}  "),
    "tabs": TABLE.replace(" ", "\t"),
    "tabs that align": HEADER.replace(" ", "\t") + each_line("{}\t\t{}\t{}\t\t{}", ROWS),
    "commas": CSV,
    "commas and no header": ROWS.replace(" ", ","),
    "blanks around commas": ROWS.replace(" ", " , "),
    "semicolons and decimal commas": GERMAN,
    "semicolons and no header": GERMAN.partition("\n")[2],
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces and decimal commas": ROWS.replace(".", ","),
    "comment header": "# radius z y x\n" + each_line("{3} {2} {1} {0}", ROWS),
    "comment header over commas": "#r x y z\n" + each_line("{3},{0},{1},{2}", ROWS),
    "commas in the header only": "r,x,y,z\n" + each_line("{3} {0} {1} {2}", ROWS),
    "commas in the rows only": "r x y z\n" + each_line("{3},{0},{1},{2}", ROWS),
    "captioned header": "# Columns: r, x, y, z\n" + each_line("{3} {0} {1} {2}", ROWS),
    "CloudCompare": "//X Y Z Radius\n4\n" + ROWS,
    "COMSOL": "% Dimension: 3\n% Nodes: 4 5 6\n% r X Y Z\n" + each_line("{3} {0} {1} {2}", ROWS),
    "ParaView": '"Radius","Points:0","Points:1","Points:2"\n' + each_line("{3},{0},{1},{2}", ROWS),
    "title": "Sand, run 5\n\n" + TABLE,
    "title and no header": "Sand\n" + ROWS,
    "title of four words": "Dense sand after settling\n" + ROWS,
    "title with numbers": "Run 5 at t = 0.5 with 4 grains\n" + ROWS,
    "title that names axes": "Positions x y z and radius of the grains\n" + ROWS,
    "count line": "4\n" + ROWS,
    "count and header": "4\n" + TABLE,
    "count and title": "4\nDense sand\n" + ROWS,
    "count in a spreadsheet": "4;;;\n" + GERMAN,
    "comments and empty lines": TABLE.replace("\n", "\n\n# 1 2 3 4\n  \n% a note\n"),
    "trailing comments": each_line("{} {} {} {} # a grain", ROWS),
    "CRLF": TABLE.replace("\n", "\r\n"),
    "CR": TABLE.replace("\n", "\r"),
    "no final line end": TABLE.strip(),
    "byte-order mark": ROWS.encode("utf-8-sig"),
    "UTF-16": TABLE.replace(" ", "\t").replace("\n", "\r\n").encode("utf-16"),
    "sep line": "sep=;\r\n" + GERMAN,
    "trailing separators": each_line("{},{},{},{},"),
    "starts at B2": ",,,,\n" + each_line(",{},{},{},{}", ROWS),
    "quoted names": '"x" "y" "z" "radius"\n' + ROWS,
    "all quoted": each_line('"{}","{}","{}","{}"'),
    "D exponents": rows_text(
        [[f"{value:+.16E}".replace("E", "D") for value in row] for row in VALUES]
    ),
    "order and case": each_line("{3},{2},{0},{1}", "X y Z RADIUS\n" + ROWS),
    "units": "x [mm] y [mm] z [mm] radius (mm)\n" + ROWS,
    "units in quotes": '"x [mm]";"y [mm]";"z [mm]";"r [mm]"\n' + GERMAN.partition("\n")[2],
    "units as endings": "r_mm,x_mm,y_mm,z_mm\n" + each_line("{3},{0},{1},{2}", ROWS),
    "row of units": HEADER + "[m] [m] [m] [m]\n" + ROWS,
    "Windows header": ("x [µm],y [µm],z [µm],r [µm]\n" + CSV.partition("\n")[2]).encode("cp1252"),
    "longer names": "Position X,Position Y,Position Z,Particle Radius\n" + CSV.partition("\n")[2],
    "survey names": "Northing Easting Elevation r\n" + each_line("{1} {0} {2} {3}", ROWS),
    "diameter": "x y z Diameter\n" + rows_text(VALUES * [1, 1, 1, 2]),
    "END": TABLE + "END\n",
    "END in a spreadsheet": CSV + "End of data,,,\r\n\r\n",
    "EOF under a count": "4\n" + ROWS + "*EOF",
    "Ctrl-Z": TABLE.replace("\n", "\r\n") + "\x1a",
    "Ctrl-Z in the last row": ROWS.strip() + "\x1a" * 100,
    "joined": joined(HEADER),
    "joined with titles and units": joined("Sand, run 5\n" + HEADER + "mm mm mm mm\n"),
    "joined with other titles": joined("Run 5\n" + HEADER).replace("5\nx y z", "12\nX Y Z", 1),
    "joined with marks": joined('\ufeff"x","y","z","radius"\n', "\x1a", ","),
    "joined with ends": joined("# x y z r\n", "END\n"),
    "write.csv": '"","x","y","z","r"\n' + numbered('"{n}",{},{},{},{}'),
    "write.csv of a subset": '"","x","y","z","r"\n' + numbered('"{n}",{},{},{},{}', (9, 2, 7, 5)),
    "write.csv2": '"";"x";"y";"z";"r"\n' + numbered('"{n}";{};{};{};{}').replace(".", ","),
    "write.csv of a matrix": '"","V1","V2","V3","V4"\n' + numbered('"{n}",{},{},{},{}'),
    "write.table": '"x" "y" "z" "r"\n' + numbered('"{n}" {} {} {} {}', (9, 2, 7, 5)),
    "write.table with tabs": '"r"\t"x"\t"y"\t"z"\n' + numbered('"{n}"\t{3}\t{0}\t{1}\t{2}'),
    "write.table of text": '"x" "y" "z" "r"\n' + numbered('"{n}" "{}" "{}" "{}" "{}"'),
    "write.table without quotes": HEADER + numbered("{n} {} {} {} {}"),
    "write.table without a header": numbered('"{n}" {} {} {} {}'),
    "write.table of a matrix": "V1 V2 V3 V4\n" + numbered("{n} {} {} {} {}"),
    "pandas": ",x,y,z,r\n" + numbered("{n},{},{},{},{}", range(4)),
    "pandas without names": ",0,1,2,3\n" + numbered("{n},{},{},{},{}", range(4)),
    "survey letters": "E,N,H,r\n" + ROWS.replace(" ", ","),
    "north first": "N (m) E (m) Z (m) r (m)\n" + each_line("{1} {0} {2} {3}", ROWS),
    "survey letters in a comment": "# N E H r\n" + each_line("{1} {0} {2} {3}", ROWS),
    "MATLAB": "Var1,Var2,Var3,Var4\n" + ROWS.replace(" ", ","),
    "MATLAB with one name": "r,pos_1,pos_2,pos_3\n" + each_line("{3},{0},{1},{2}", ROWS),
    "MATLAB with a last name": "Var1,Var2,Var3,radius\n" + ROWS.replace(" ", ","),
    "units in words": "r in mm;x in mm;y in mm;z in mm\n" + each_line("{3};{0};{1};{2}", ROWS),
    "units in words between blanks": "r in mm x in mm y / mm z mm\n"
    + each_line("{3} {0} {1} {2}", ROWS),
    "count and length": "4 10.0\n" + ROWS,
    "count and bounds": "4 -5 5 0 20 0 7\n" + ROWS + "END\n",
    "count and box above a comment": "4 0 9 0 9\n\n# r x y z\n"
    + each_line("{3} {0} {1} {2}", ROWS),
    "count above a box": "4\n10 10 10\n" + ROWS,
    "count and box above a header": "4 10 10 10\n" + TABLE,
}

FAULTS = {
    "short": (TABLE + "1 2 3\n", "line 6: the row has 3 fields"),
    "short between commas": (CSV + "1,2,3\n", "line 6: the row has 3 fields"),
    "short first": ("1 2 3\n" + ROWS, "line 1: the row has 3 fields"),
    "short under the header": (HEADER + "1 2\n" + ROWS, "line 2: the row has 2 fields"),
    "all short": (HEADER + rows_text(POINTS), "line 2: the row has 3 fields"),
    "one number": (ROWS + "7\n" + ROWS, "line 5: the row has 1 field"),
    "long": (ROWS + "1 2 3 4 5\n", "line 5: the row has 5 fields"),
    "gap": (CSV + "1,,3,4\n", "line 6: the row .* has no y"),
    "no radius": (CSV + "1,2,3,\n", "line 6: the row .* has no radius"),
    "word": (TABLE.replace("20.0", "abc"), 'line 3: the y "abc" is not a number'),
    "word first": (ROWS.replace("-2.5", "abc"), 'line 1: the y "abc" is not a number'),
    "error cell": ("#DIV/0! 1 2 3\n" + ROWS, 'line 1: the x "#DIV/0!" is not a number'),
    "a row for each coordinate": (rows_text(np.ones((3, 5000))), "has 5000 columns"),
    "words": (ROWS + "end of the file\n", 'line 5: the x "end" is not a number'),
    "word in another column": ("x y z q\n" + ROWS.replace("0.5", "n/a"), 'line 3: the q "n/a"'),
    "counted lines": ("# a\r\n\r\n" + CSV.replace("\n", "\r\n") + "1,2,x,4", "line 8"),
    "thousands": (TABLE.replace("20.0", "1,250"), "line 3: .* thousands"),
    "repeated name": ("x y z x\n" + ROWS, "columns 1 and 4 are both named x.*ColumnNames"),
    "no z": ("x y size radius\n" + ROWS, '"x y size radius" is named z.*ColumnNames'),
    "unknown names": ("a,b,c,e\n" + CSV.partition("\n")[2], '"a b c e" is named x.*ColumnNames'),
    "id or x": (rows_text([[n, *row] for n, row in enumerate(VALUES)]), "column 1 counts up"),
    "rows after the end": (ROWS + "END\n" + ROWS, 'line 5: "END" ends the table, but more rows'),
    "another header": (TABLE + "y x z radius\n" + ROWS, "line 6: the header .* differs"),
    "a wider header": (CSV + "x,y,z,radius,q\n", "line 6: the header .* differs"),
    "short below a repeated header": (joined(HEADER) + "1 2\n", "line 7: the row has 2 fields"),
    "short under a count and a box": ("5 10 10\n" + ROWS + "1 2\n", "line 6: the row has 2 fields"),
    "short above a repeated header": (TABLE + "1 2\n" + TABLE, "line 6: the row has 2 fields"),
    "a wrong count and a box": ("5 10 10\n" + ROWS, "line 1: the row has 3 fields"),
    "row names or a last column": (
        "id x y z\n" + numbered("{n} {} {} {} {}"),
        "line 2: the row has 5 fields, but the table 4. Give every column a name",
    ),
    "short among row names": (
        '"x" "y" "z" "r"\n' + numbered('"{n}" {} {} {} {}') + '"5" 1 2 3\n',
        "line 6: the row has 4 fields",
    ),
    "short in the plane": ("x y\n1 2\n3\n", "line 3: the row has 1 field"),
    "too large": (TABLE.replace("20.0", "1e999"), 'line 3: the y "1e999" is not a number'),
    "two columns": ("1 2\n3 4\n", "has no rows of x, y and z"),
    "empty": ("", "is empty"),
    "workbook": (b"PK\3\4\24\0", "is a workbook"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings_of_particles(tmp_path, spelling):
    reader = open_particles(tmp_path / "a.txt", SPELLINGS[spelling])
    for extension in ("csv", "xyz", "dat"):
        reader.FileName = write(tmp_path / f"a.{extension}", SPELLINGS[spelling])
        output = read(reader)
        assert_array_equal(points_of(output.data), POINTS)
        assert_array_equal(output["Radius"], RADII)
        assert names_of(output) == ["Radius"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_particles_is_an_error_with_the_file_and_the_line(tmp_path, fault):
    content, cause = FAULTS[fault]
    assert re.search(rf"a\.txt.*{cause}", error_of(open_particles(tmp_path / "a.txt", content)))
