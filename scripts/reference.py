"""Writes docs/reference.md from the filters' XML, which is also the source of the help in ParaView.

    python3 scripts/reference.py [--check] build/plugin/Octant

The folder is the build's, where the shared properties have been pasted in.
"""

import argparse
import difflib
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, parse

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/reference.md"
GROUPS = ("filters", "sources", "writers")
INTRODUCTION = """\
<!-- Written by scripts/reference.py from xml/. Edit those, not this page. -->
# Reference

Every filter, reader and writer with its properties, under their names in pvpython. The panel's
**?** button shows the same text. Choices are listed default first, and a list of rows is one flat
list in pvpython. [Filters](filters.md) leads to the pages on what each one does.
"""


def text_of(element: Element) -> str:
    """Its help, on one line and safe in Markdown."""
    return re.sub(r"([*|<])", r"\\\1", " ".join(element.findtext("Documentation", "").split()))


def properties_of(proxy: Element) -> list[Element]:
    return [child for child in proxy if child.tag.endswith("Property")]


def default_of(item: Element) -> str:
    default = item.get("default_values", "")
    if item.tag == "InputProperty":
        return "an input"
    if item.tag == "Property":
        return "a button"
    if item.get("information_only"):
        return "read only"
    if item.find("BooleanDomain") is not None:
        return "on" if default == "1" else "off"
    if item.find("ArrayListDomain") is not None:
        return f"`{default.split(';')[-1]}`"
    if choices := item.findall("EnumerationDomain/Entry"):
        choices.sort(key=lambda choice: choice.get("value") != default)
        return ", ".join(f"`{choice.get('text')}`" for choice in choices)
    return ", ".join(default.split()) or "empty"


def row_of(item: Element) -> str:
    place = " Advanced." if item.get("panel_visibility") == "advanced" else ""
    return f"| `{item.get('name')}` | {default_of(item)} | {text_of(item)}{place} |"


def table_of(rows: list[str]) -> str:
    return "\n".join(["| Property | Default | Meaning |", "|---|---|---|", *rows])


def link_to(title: str, text: str) -> str:
    return f"[{text}](#{title.lower().replace(' ', '-')})"


def read_proxies(folder: Path) -> Iterator[Element]:
    for source in sorted(ROOT.glob("xml/*.xml")):
        for group in parse(folder / source.name).getroot():
            if group.get("name") in GROUPS:
                yield from group


def read_shared_rows(name: str) -> list[str]:
    text = (ROOT / f"xml/shared/{name}.xml").read_text()
    return [row_of(item) for item in properties_of(fromstring(f"<Shared>{text}</Shared>"))]


def section_of(proxy: Element, shared: dict[str, list[str]]) -> str:
    rows = [row_of(item) for item in properties_of(proxy)]
    links = []
    for title, common in shared.items():
        if set(common) <= set(rows):
            rows = [row for row in rows if row not in common]
            links.append(link_to(title, title.lower()))
    summary = next(proxy.iter("Documentation")).get("short_help")
    paragraphs = [
        f"## {proxy.get('label')}",
        f"`{proxy.get('name')}`: {summary}",
        textwrap.fill(text_of(proxy), 100),
        table_of(rows),
    ]
    return "\n\n".join(paragraphs + [f"Also the {', '.join(links)}."] * bool(links))


def page_of(folder: Path) -> str:
    proxies = list(read_proxies(folder))
    shared = {
        f"{name.removesuffix('s')} properties": read_shared_rows(name)
        for name in ("Rays", "Spectrum", "Periodic", "Backend")
    }
    labels = [proxy.attrib["label"] for proxy in proxies]
    index = ",\n".join(link_to(label, label.removeprefix("Octant ")) for label in labels)
    sections = [section_of(proxy, shared) for proxy in proxies]
    sections += [f"## {title}\n\n{table_of(rows)}" for title, rows in shared.items()]
    return INTRODUCTION + "\n" + "\n\n".join([index + ".", *sections]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    page = page_of(arguments.folder)
    if not arguments.check:
        PAGE.write_text(page)
    elif changes := list(difflib.unified_diff(PAGE.read_text().split("\n"), page.split("\n"), n=0)):
        sys.exit("\n".join([*changes, f"To update {PAGE}, run this again without --check."]))


if __name__ == "__main__":
    main()
