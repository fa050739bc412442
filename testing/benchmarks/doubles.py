"""Counts the double-precision instructions in each kernel's machine code, without a GPU.

    python3 testing/benchmarks/doubles.py build/lib/Octant/Octant.so [--kernels RE] [--loops]

Most GPUs run these 32 to 64 times slower than float. "In loops" leaves out functions that a loop
only calls, such as the rare cases of a division. "Every pass" counts those that no way around
their innermost loop avoids. It needs cuobjdump, nvdisasm and c++filt on the path.
"""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from operator import and_

KINDS = {
    "DADD": r"DADD",
    "DMUL": r"DMUL",
    "DFMA": r"DFMA",
    "DSETP": r"DSETP|DMNMX",
    "convert": r"(F2F|F2I|I2F|FRND)\S*\.F64",
    "MUFU": r"MUFU\.\w+64H",
}
INSTRUCTION = re.compile(r"^\s*/\*([0-9a-f]{4,})\*/\s+(@\S+\s+)?([\w.]+)\s*([^;]*);", re.MULTILINE)


@dataclass(eq=False)
class Block:
    """Instructions that are entered only at the first, and left only after the last."""

    address: int
    size: int = 0
    doubles: Counter[str] = field(default_factory=Counter)
    predecessors: list["Block"] = field(default_factory=list)
    # The blocks on every way to this one, itself included.
    dominators: frozenset["Block"] | None = None


@dataclass
class Loop:
    header: Block
    # The blocks that jump back to the header.
    latches: list[Block]
    body: set[Block]
    depth: int = 1
    # The body without the loops in it.
    own: set[Block] = field(default_factory=set)

    @property
    def unavoidable(self) -> set[Block]:
        return self.own.intersection(*(latch.dominators or () for latch in self.latches))


def blocks_of(listing: str) -> list[Block]:
    instructions = [(int(at, 16), *rest) for at, *rest in INSTRUCTION.findall(listing)]
    successors: dict[int, list[int]] = {}
    for (at, guard, opcode, operands), (following, *_) in pairwise(instructions):
        name = opcode.split(".")[0]
        if name in ("BRA", "CALL", "EXIT", "RET"):
            target = re.search(r"0x([0-9a-f]+)\s*$", operands) if name in ("BRA", "CALL") else None
            may_pass = guard or name == "CALL" or (name == "BRA" and "," in operands)
            successors[at] = [int(target[1], 16)] if target else []
            successors[at] += [following] if may_pass else []

    starts = {start for ends in successors.values() for start in ends}
    blocks: dict[int, Block] = {}
    edges: list[tuple[Block, int]] = []
    block: Block | None = None
    for at, _, opcode, _ in instructions:
        if block is None or at in starts:
            edges += [(block, at)] if block else []
            block = blocks[at] = Block(at)
        block.size += 1
        block.doubles.update(kind for kind, pattern in KINDS.items() if re.match(pattern, opcode))
        if at in successors:
            edges += [(block, target) for target in successors[at]]
            block = None
    for source, address in edges:
        if address in blocks:
            blocks[address].predecessors.append(source)
    return list(blocks.values())


def find_dominators(blocks: list[Block]) -> None:
    """A block that cannot be reached is left without."""
    blocks[0].dominators = frozenset(blocks[:1])
    has_changed = True
    while has_changed:
        has_changed = False
        for block in blocks[1:]:
            if known := [each.dominators for each in block.predecessors if each.dominators]:
                common = reduce(and_, known) | {block}
                has_changed |= common != block.dominators
                block.dominators = common


def loops_of(blocks: list[Block]) -> list[Loop]:
    """A jump backward is not enough: rare paths lie at a kernel's end, and jump back into it."""
    find_dominators(blocks)
    loops = []
    for header in blocks:
        latches = [each for each in header.predecessors if header in (each.dominators or ())]
        body, waiting = {header}, list(latches)
        while waiting:
            if (block := waiting.pop()) not in body and block.dominators:
                body.add(block)
                waiting += block.predecessors
        loops += [Loop(header, latches, body)] if latches else []
    for loop in loops:
        loop.depth = sum(loop.header in other.body for other in loops)
        loop.own = loop.body.difference(*(other.body for other in loops if other.body < loop.body))
    return loops


def short_name(mangled: str) -> str:
    """What the launch runs: a struct, or the function that a lambda is in."""
    name = output_of("c++filt", "--no-recurse-limit", mangled).strip()
    name = re.sub(r"^void octant::detail::\w+Kernel<(\d+, )?|\(anonymous namespace\)::", "", name)
    name = re.sub(r"\w+::(?=\w+::)|octant::", "", name)
    while (shorter := re.sub(r"\([^()]*\)( const)?", "", name)) != name:
        name = shorter
    return name.removesuffix(">").replace(" >", ">").strip()


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def kernels_of(file: str, architecture: str) -> Iterator[tuple[str, str]]:
    """Names and listings."""
    listing = output_of("cuobjdump", "--dump-sass", "--gpu-architecture", architecture, file)
    for function in listing.split("Function : ")[1:]:
        yield short_name(function.split(maxsplit=1)[0]), function


def size_of(blocks: Iterable[Block]) -> int:
    return sum(block.size for block in blocks)


def doubles_in(blocks: Iterable[Block]) -> Counter[str]:
    return sum((block.doubles for block in blocks), Counter())


def print_line(cells: Iterable[object], name: str) -> None:
    print(*(f"{cell:>7}" for cell in cells), "", name)


def print_counts(name: str, blocks: Iterable[Block], loops: list[Loop]) -> None:
    looped = [block for loop in loops for block in loop.own]
    unavoidable = [block for loop in loops for block in loop.unavoidable]
    kinds = doubles_in(blocks)
    in_loops = size_of(looped), doubles_in(looped).total(), doubles_in(unavoidable).total()
    print_line([size_of(blocks), kinds.total(), *(kinds[kind] for kind in KINDS), *in_loops], name)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", help="programs, libraries or objects")
    parser.add_argument("--kernels", default="", help="a regular expression for their names")
    parser.add_argument(
        "--loops", action="store_true", help="lists each loop without its inner ones"
    )
    parser.add_argument("--architecture", default="sm_90")
    options = parser.parse_args()

    print_line([*[""] * (2 + len(KINDS)), "in", "loops", "every"], "")
    print_line(["all", "double", *KINDS, "all", "double", "pass"], "kernel")
    for file in options.files:
        for name, listing in kernels_of(file, options.architecture):
            if re.search(options.kernels, name):
                blocks = blocks_of(listing)
                loops = loops_of(blocks)
                print_counts(name, blocks, loops)
                for loop in loops if options.loops else []:
                    place = f"{'  ' * loop.depth}loop at {loop.header.address:#x}"
                    print_counts(place, loop.own, [loop])


if __name__ == "__main__":
    main()
