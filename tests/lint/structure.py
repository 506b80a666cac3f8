#!/usr/bin/env python3
"""Checks the shape of src/. Usage: structure.py BUILD_FOLDER

Fails on an include that goes against the order of the folders, on a tag that is defined twice,
and on source files that call each other in a circle.
"""

import collections
import graphlib
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
SOURCES = {
    path.relative_to(ROOT / "src"): path.read_text()
    for path in sorted(ROOT.glob("src/**/*.[ch]"))
}


def backward_includes():
    makefile = (ROOT / "Makefile.am").read_text()
    order = re.findall(r"^include src/(\w+)/local\.am", makefile, re.MULTILINE)
    for path, text in SOURCES.items():
        for folder in sorted(set(re.findall(r'#include "(\w+)/', text))):
            if order.index(folder) > order.index(path.parts[0]):
                yield f"{path} includes {folder}/, which comes after it"


def repeated_tags():
    places = collections.defaultdict(list)
    for path, text in SOURCES.items():
        for tag in re.findall(r"\b(?:struct|enum|union) (\w+) \{", text):
            places[tag].append(str(path))
    for tag, paths in places.items():
        if len(paths) > 1:
            yield f"the tag {tag} is defined in {' and '.join(paths)}"


def call_circles(build):
    defined_in, uses = {}, collections.defaultdict(set)
    for path in SOURCES:
        if path.suffix != ".c":
            continue
        command = ["nm", "-gP", build / "src" / path.with_suffix(".o")]
        for line in subprocess.check_output(command, text=True).splitlines():
            symbol, kind = line.split()[:2]
            if kind == "U":
                uses[path].add(symbol)
            elif kind == "T":
                defined_in[symbol] = path
    calls = {
        path: {defined_in[symbol] for symbol in symbols if symbol in defined_in}
        for path, symbols in uses.items()
    }
    while True:
        try:
            graphlib.TopologicalSorter(calls).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1]
            yield "calls in a circle: " + " <- ".join(map(str, circle))
            calls[circle[1]].remove(circle[0])


def main():
    build = pathlib.Path(sys.argv[1])
    faults = [*backward_includes(), *repeated_tags(), *call_circles(build)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
