"""Writes cases out as one program's files, and remembers where each line came from."""
from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from generate import CUDA_FILES, PLAIN_FILE, Case, Line, kernels_header, system_header

Place = tuple[str, int]  # a file's last name, and a line


class Site(NamedTuple):
    case: int  # its index in the program
    place: Place
    line: Line


def opening_of(file: str) -> list[str]:
    if file not in CUDA_FILES:
        return ['#include "unseen.h"'] if file == PLAIN_FILE else []
    return ['#include "prelude.cuh"', '#include "../data/heavy.cu"' if file == CUDA_FILES[0] else "#include <thread>",
            f'#include "{kernels_header(file)}"', f"#include <{Path(system_header(file)).name}>"]


def dispatcher(cases: list[Case]) -> list[str]:
    declarations, calls = [], []
    for index, case in enumerate(cases):
        arguments = ", ".join(f"each[{position}]" for position in range(len(case.parameters)))
        for entry in case.entries:
            space, name = entry.split("::")
            declaration = f"void {name}({', '.join(case.parameters.values())});"
            declarations.append(f"namespace {space} {{ {declaration} }}" if space else declaration)
            declarations.append(f"static void call_{name}(const int64_t *each) {{ {entry}({arguments}); }}")
            calls.append(f"    if (index == {index}) enter(call_{name}, arguments);")
    return [*declarations, "void call_case(int64_t index, const int64_t *arguments) {", *calls, "}"]


def write_sources(folder: Path, cases: list[Case]) -> list[Site]:
    """HERE becomes its line's position in the result, counted from 1, which is how a run names a launch's line."""
    sites = []
    (folder / "system").mkdir(exist_ok=True)
    for file in (*CUDA_FILES, *map(kernels_header, CUDA_FILES), *map(system_header, CUDA_FILES), PLAIN_FILE):
        lines = opening_of(file)
        for index, case in enumerate(cases):
            for line in case.files.get(file, []):
                sites.append(Site(index, (Path(file).name, len(lines) + 1), line))
                lines.append(line.text.replace("HERE", f"cudaStream_t({len(sites)})"))
        (folder / file).write_text("\n".join(lines + (dispatcher(cases) if file == PLAIN_FILE else [])) + "\n")
    return sites
