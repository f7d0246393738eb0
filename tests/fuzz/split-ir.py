#!/usr/bin/env python3
"""Usage: split-ir.py DUMP... Cuts each .ssa or .ll file into small seeds for fuzz_ir, in the working folder."""

import re
import sys
import zlib
from pathlib import Path

MAX_SEED_BYTES = 1500
MAX_LAUNCH_SEED_BYTES = 3300


def without_most_lines(path: Path) -> str:
    """Line numbers would double a seed's size, so only the returns keep theirs."""
    places = r"\[host code:[\d: a-z]*\] |,? !dbg !\d+|^;;   starting at line.*\n"
    lines = path.read_text().splitlines(keepends=True)
    return "".join(line if re.search(r"gimple_return|^  ret ", line) else re.sub(places, "", line) for line in lines)


def gcc_seeds(path: Path) -> list[str]:
    """Each function, with a line of assembly that exports it; and the assembly's data."""
    dump = re.sub(r"^(;;    pred:.*\n(;; +\d+\n)*|\n)|, loop depth \d+|, decl_uid.*(?=\))", "", without_most_lines(path), flags=re.M)
    functions = re.finditer(r"^;; Function .*?\((\S+), funcdef_no.*?^}\n", dump, re.M | re.S)
    data = re.findall(r"^\w+:\n(?:\t\.(?:long|quad|zero|value|byte).*\n)+", path.with_suffix(".s").read_text(), re.M)
    return [f"{function[0]}\0\t.globl\t{function[1]}\n\t.section\t.rodata\n{''.join(data)}" for function in functions]


def clang_seeds(path: Path) -> list[str]:
    """Each function, after the types and variables that it names."""
    module = re.sub(r", align \d+| noundef| dso_local| linkonce_odr| unnamed_addr| inbounds| #\d+| nonnull align \d+ \S+| +; preds = .*|, !llvm\.loop.*", "", without_most_lines(path))
    module = module.replace("%struct.dim3*", "ptr")
    definitions = re.findall(r"^([%@]\S+)( = .*\n)", module, re.M)
    return [
        "".join(name + rest for name, rest in definitions if name in function) + function
        for function in re.findall(r"^define .*?^}\n", module, re.M | re.S)
    ]


def with_probe(seed: str, seeds: list[str]) -> str:
    """A launch gives figures only beside the probe's function and dim3's constructor."""
    helpers = [other.split("\0")[0] for other in seeds if re.search(r"^(;; F|define ).*(9configure|_ZN4dim3C2)", other, re.M)]
    return re.sub(r"(?<=9configure)[^\W_]\w*?_st", "", "".join(helpers) + seed).replace("dim3C2", "dim3C1")


for dump_path in map(Path, sys.argv[1:]):
    pieces = gcc_seeds(dump_path) if dump_path.suffix == ".ssa" else clang_seeds(dump_path)
    pieces += [with_probe(piece, pieces) for piece in pieces if "nvcc_guard_fire" in piece]
    for piece in pieces:
        if len(piece) <= MAX_SEED_BYTES or ("9configure" in piece and len(piece) <= MAX_LAUNCH_SEED_BYTES):
            Path(f"{zlib.crc32(piece.encode()):08x}").write_text(piece)
