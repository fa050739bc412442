"""One small table, and the means to write it in other ways."""

import numpy as np
from particles import rows_text

VALUES = np.array(
    [
        [5000000.001, -2.5, 3, 0.25],
        [1.125, 20, -0.3, 0.5],
        [-7, 1e-09, 6.75, 0.125],
        [4.5, 5, 6, 1],
    ]
)
POINTS, RADII = VALUES[:, :3], VALUES[:, 3]
ROWS = rows_text(VALUES)
HEADER = "x y z radius\n"
TABLE = HEADER + ROWS
CSV = TABLE.replace(" ", ",")
GERMAN = TABLE.replace(" ", ";").replace(".", ",")


def each_line(pattern, text=TABLE):
    return "".join(pattern.format(*line.split()) + "\n" for line in text.splitlines())


def numbered(pattern, numbers=(1, 2, 3, 4)):
    rows = zip(numbers, ROWS.splitlines(), strict=True)
    return "".join(pattern.format(*row.split(), n=number) + "\n" for number, row in rows)
