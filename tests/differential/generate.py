"""A seed's case: random statements in one of the frames, one of the features, and for an odd seed some opt-ins.
Each has a kernel of its own."""
from __future__ import annotations

import random
import re
from collections import defaultdict
from string import Template
from textwrap import dedent, indent
from typing import NamedTuple

from features import FEATURES
from frames import FRAMES
from opt_ins import OptInWriter
from shape import Shape
from statements import USUAL_TYPES, Writer
from ways import ORDINARY, spell

CUDA_FILES = ("first.cu", "second.cu")
PLAIN_FILE = "plain.cpp"
# A launch's size is one of these figures. Each has a number that is too large for it.
ROLES = (("block", "$size", 2048), ("block", "$size", 2048), ("grid", "dim3(2, $size)", 70000), ("smem", "$size", 65536))
# Only a kernel with the first of these forms can be launched by name in another file.
KERNELS = ("__global__ void $definition", "static __global__ void $definition",
           "namespace { __global__ void $definition }")


def kernels_header(file: str) -> str:
    return file.replace(".cu", "_kernels.cuh")


def system_header(file: str) -> str:
    return "system/" + file.replace(".cu", ".cuh")


class Line(NamedTuple):
    text: str
    is_plain: bool = False  # it has nothing that is meant to mislead
    is_followed: bool = False  # as in a Shape


class Case(NamedTuple):
    seed: int
    title: str
    parameters: dict[str, str]  # each name's C type
    entries: list[str]
    fixed: dict[str, int]  # what the first entry passes in place of the parameters, if it does
    files: dict[str, list[Line]]


class Composer:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.pick = self.random.choice
        names = ("rows", "cols", "depth", self.pick(("count", "count", "time_major")))[:self.random.randint(1, 4)]
        self.parameters = {name: self.pick(USUAL_TYPES) for name in names}
        self.fixed = {name: self.pick((4, 32, 64)) for name in names}
        self.entries: list[str] = []
        self.files: dict[str, list[Line]] = defaultdict(list)

    def names_for(self, stem: str) -> dict[str, str]:
        unique = f"_{stem}{self.seed}"
        return {"id": unique, "k": self.pick(("plain", "plain", "bounded")) + unique, "entry": "entry" + unique,
                "again": "again" + unique, "args": ", ".join(self.parameters),
                "params": ", ".join(f"{kind} {name}" for name, kind in self.parameters.items()),
                "fixed": ", ".join(map(str, self.fixed.values()))}

    def parts_of(self, shape: Shape, names: dict[str, str]) -> dict[str, str]:
        """The text for each file."""
        # Only second.cu has <thread>, which is slow to compile.
        is_second = "thread" in shape.entry or self.random.random() < 0.3
        own, other = CUDA_FILES[::-1] if is_second else CUDA_FILES
        bounds = "__launch_bounds__(256) " * names["k"].startswith("bounded")
        kernel = Template(KERNELS[0] if shape.other else self.pick(KERNELS)).substitute(
            definition=bounds + "$k(float *, int) {}")
        entry = f"void $entry($params) {{\n{indent(dedent(shape.entry).strip(), '    ')}\n}}" if shape.entry else ""
        parts = {own: (shape.shared, shape.own, entry), system_header(own): (shape.system,), kernels_header(own): (kernel,)}
        if shape.other:
            parts[other] = ("__global__ void $k(float *, int);", shape.shared, shape.other)
        if shape.plain:
            parts[PLAIN_FILE] = (shape.shared, shape.plain)
        return {file: "\n".join(dedent(text).strip() for text in texts if text) for file, texts in parts.items() if any(texts)}

    def add(self, parts: dict[str, str], names: dict[str, str], is_plain: bool, is_followed: bool) -> None:
        space = self.pick(("", "", "space" + names["id"]))
        for file, text in parts.items():
            text = f"namespace {space} {{\n{text}\n}}" if space else text
            self.files[file] += [Line(line, is_plain, is_followed) for line in Template(text).substitute(names).splitlines()]
        self.entries += [f"{space}::{names[name]}" for name in ("entry", "again")
                         if any(f"${name}(" in text for text in parts.values())]

    def add_statements(self, frame: Shape) -> None:
        names, is_misleading = self.names_for("s"), self.seed % 4 == 0
        writer = Writer(self.seed, self.random, names["k"], is_misleading)
        body = "\n".join(writer.function(list(self.parameters)))
        parts = self.parts_of(frame, names)
        for file, text in parts.items():
            if slot := re.search(r"^( *)\$body$", text, re.MULTILINE):
                # The helpers may launch the kernel, so they follow its declaration.
                start = text.index("\n") + 1 if text.startswith("__global__") else 0
                parts[file] = (text[:start] + "".join(line + "\n" for line in writer.helpers)
                               + text[start:].replace(slot[0], indent(body, slot[1])))
        self.add(parts, names, not is_misleading, False)

    def add_feature(self, feature: Shape, is_sound: bool) -> None:
        figure, form, big = self.pick(ROLES)
        small = self.pick(("32", "64", "128"))
        names = {**self.names_for("f"), "small": small, "big": "256" if is_sound else str(big)}
        names["large"] = self.pick((names["big"], names["big"], names["big"] if is_sound else self.pick(list(self.parameters))))

        def launch(call: re.Match[str]) -> str:
            figures = {"grid": "1", "block": "32", "smem": "0", figure: Template(form).substitute(size=call[2])}
            return spell(self.random, ORDINARY, kernel=call[1], **figures)

        entry = "$k<<<1, $small, 0, HERE>>>(nullptr, 0);\n" + dedent(feature.entry).strip()
        # A size may have brackets, two deep.
        pattern = r"LAUNCH\((.+?), ((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
        parts = self.parts_of(feature._replace(entry=entry), names)
        self.add({file: re.sub(pattern, launch, text) for file, text in parts.items()}, names, False, feature.is_followed)

    def add_opt_ins(self) -> None:
        names = self.names_for("o")
        self.add(self.parts_of(OptInWriter(self.random, list(self.parameters)).shape(), names), names, False, False)


def generate(seed: int) -> Case:
    """Seeds take the features in turn, so that a short run has each. At every fourth of a feature's turns, $big fits."""
    composer = Composer(seed)
    frame, feature = composer.pick(FRAMES), FEATURES[seed % len(FEATURES)]
    composer.add_statements(frame)
    composer.add_feature(feature, is_sound=sum(divmod(seed, len(FEATURES))) % 4 == 3)
    if seed % 2:
        composer.add_opt_ins()
    return Case(seed, f"{frame.name}; {feature.name}", composer.parameters, composer.entries,
                composer.fixed if "$fixed" in frame.entry else {}, composer.files)
