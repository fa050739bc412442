"""Draws each kernel's speed-up over its best peer, from a table in the performance page.

    python3 testing/benchmarks/chart.py docs/performance.md 'Kernels on the CPU' docs/images/cpu.svg

A row of the table without a peer's time is left out, and one without a label has the one above.
"""

import argparse
import math
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import dropwhile, takewhile
from pathlib import Path

HEADER = ["Row", "Workload", "Octant", "Peer", "Peer's ms", "At most"]
GOAL = 2
# In pixels.
MARGIN, TOP, PITCH, BAR, PLOT, LETTER = 16, 84, 24, 16, 400, 6.8
INK, FAINT, MET, MISSED = "#1f2328", "#d1d9e0", "#0072b2", "#d55e00"


@dataclass
class Row:
    label: str
    workload: str
    peer: str
    speed_up: float
    is_met: bool

    @property
    def verdict(self) -> str:
        """Rounded down, so that no miss reads as the goal."""
        shown = math.floor(round(100 * self.speed_up, 6)) / 100
        return f"{shown:.2f}x {self.peer}" + ("" if self.is_met else ", missed")


def cells_of(line: str) -> list[str]:
    return [re.sub(r"[`*]", "", cell).strip() for cell in line.strip().strip("|").split("|")]


def rows_of(page: str, heading: str) -> Iterator[Row]:
    section = page.partition(f"# {heading}\n")[2]
    lines = dropwhile(lambda line: cells_of(line) != HEADER, section.splitlines())
    label = ""
    for line in list(takewhile(lambda line: line.startswith("|"), lines))[2:]:
        own_label, workload, own_time, peer, peer_time, at_most = cells_of(line)
        label = own_label or label
        if own_time and peer_time:
            own, other, goal = (float(ms.replace(",", "")) for ms in (own_time, peer_time, at_most))
            yield Row(label, workload, peer, other / own, own <= goal)


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def drawing_of(rows: list[Row], heading: str) -> Iterator[str]:
    """The scale is logarithmic, and the bars start where Octant and the peer are level."""
    speed_ups = [row.speed_up for row in rows]
    lowest = math.floor(math.log2(min(1, *speed_ups)))
    highest = math.ceil(math.log2(max(2 * GOAL, *speed_ups)))
    workloads = 2 * MARGIN + LETTER * max(len(row.label) for row in rows)
    left = workloads + MARGIN + LETTER * max(len(row.workload) for row in rows)
    verdicts = left + PLOT + MARGIN
    width = round(verdicts + LETTER * max(len(row.verdict) for row in rows) + 2 * MARGIN)
    bottom = TOP + PITCH * len(rows)

    def x_of(speed_up: float) -> float:
        return left + PLOT * (math.log2(speed_up) - lowest) / (highest - lowest)

    def rule(speed_up: float, style: str) -> str:
        return f'<path d="M{x_of(speed_up):.1f} {TOP - 4}V{bottom + 4}" {style}/>'

    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + MARGIN}" '
        f'width="{width}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">'
    )
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield text(MARGIN, 28, f"{heading}: speed-up", 'font-size="17" font-weight="bold"')
    met, mean = sum(row.is_met for row in rows), statistics.geometric_mean(speed_ups)
    summary = f"{met} of {len(rows)} rows reach their goal."
    yield text(MARGIN, 48, f"{summary} The geometric mean is {mean:.2f}x.")
    for tick in (2.0**power for power in range(lowest, highest + 1)):
        yield rule(tick, f'stroke="{INK if tick == 1 else FAINT}"')
        yield text(x_of(tick), TOP - 10, f"{tick:g}x", 'text-anchor="middle"')
    for index, row in enumerate(rows):
        middle, color = TOP + PITCH * (index + 0.5), MET if row.is_met else MISSED
        start, end = sorted([x_of(1), x_of(row.speed_up)])
        if index == 0 or row.label != rows[index - 1].label:
            yield text(MARGIN, middle + 4, row.label, 'font-weight="bold"')
        yield text(workloads, middle + 4, row.workload)
        yield f'<path d="M{start:.1f} {middle}H{end:.1f}" stroke="{color}" stroke-width="{BAR}"/>'
        yield text(verdicts, middle + 4, row.verdict, f'fill="{color}"')
    yield rule(GOAL, f'stroke="{INK}" stroke-width="2" stroke-dasharray="5 3"')
    yield "</svg>"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("page", type=Path)
    parser.add_argument("heading", help="that of the table's section")
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    rows = list(rows_of(options.page.read_text(), options.heading))
    if not rows:
        parser.error(f"{options.page} has no times under the columns {' | '.join(HEADER)}")
    options.picture.write_text("".join(f"{line}\n" for line in drawing_of(rows, options.heading)))


if __name__ == "__main__":
    main()
