"""Random statements that compute figures and launch kernels. They end, and have at most one launch to a line."""
from __future__ import annotations

import random
from string import Template
from typing import Callable

from snippets import MISLEADING, PLAIN
from ways import CLUSTERED, COOPERATIVE, ORDINARY, spell

TYPES = {"int": "s32", "unsigned": "u32", "int64_t": "s64", "size_t": "u64", "short": "s16", "uint8_t": "u8"}
USUAL_TYPES = ["int"] * 6 + ["unsigned", "int64_t", "size_t"] + list(TYPES)
NUMBERS = (1, 2, 3, 4, 7, 8, 16, 31, 32, 64, 100, 128, 255, 256, 512, 1000, 1024)
PROPERTIES = ("major", "minor", "multiProcessorCount", "maxThreadsPerBlock", "warpSize", "maxGridSize[1]",
              "maxThreadsPerMultiProcessor", "sharedMemPerBlock", "sharedMemPerBlockOptin")
ATTRIBUTES = ("ComputeCapabilityMajor", "MultiProcessorCount", "MaxSharedMemoryPerBlockOptin", "MaxThreadsPerBlock")


class Writer:
    """Expressions have no side effects, so the order in which a compiler evaluates them does not matter."""

    def __init__(self, seed: int, chance: random.Random, own_kernel: str, is_misleading: bool) -> None:
        self.seed = seed
        self.random = chance
        self.kernels = ("heavy", own_kernel, own_kernel)
        self.is_misleading = is_misleading
        self.pick = self.random.choice
        self.helpers: list[str] = []
        self.lines: list[str] = []
        self.readable: list[str] = []
        self.writable: list[str] = []
        self.names = 0
        self.depth = 0
        self.loops = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def add(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)

    def offer(self, *names: str) -> None:
        self.readable += names
        self.writable += names

    def number(self) -> int:
        return self.pick(NUMBERS)

    def variable(self) -> str:
        return self.pick(self.readable[-4:] if self.random.random() < 0.5 else self.readable)

    def expression(self, depth: int = 2) -> str:
        if not depth or self.random.random() < 0.3:
            return self.variable() if self.random.random() < 0.8 else str(self.number())
        a, b, number = self.expression(depth - 1), self.expression(depth - 1), self.number()
        kind = self.pick(USUAL_TYPES)
        return self.pick((
            f"({a} {self.pick('+-*+-*/%&|^')} {b})", f"({a} {self.pick('+-*/%&')} {number})",
            f"({a} {self.pick(('<<', '>>'))} {self.random.randint(1, 6)})",
            f"std::min<{kind}>({a}, {b})", f"std::max<{kind}>({a}, {b})", f"std::min<{kind}>({a}, {number})",
            f"({self.condition(depth - 1)} ? {a} : {b})", f"static_cast<{kind}>({a})", f"divide_up({a}, {number})",
            self.pick((f"(({a} + 31) & ~31)", f"(-{a})", f"(1 << ({a} & 7))", f"int({self.condition(0)})",
                       f"({a} * sizeof(float))", f"min(int({a}), {number})"))))

    def condition(self, depth: int = 1) -> str:
        if depth and self.random.random() < 0.3:
            return self.pick((f"({self.condition(depth - 1)} {self.pick(('&&', '||'))} {self.condition(depth - 1)})",
                              f"!{self.condition(depth - 1)}"))
        right = self.pick((self.number(), self.number(), self.variable()))
        return self.pick([f"({self.expression(depth)} {self.pick(('<', '<=', '>', '>=') * 2 + ('==', '!='))} {right})"] * 5
                         + [f"({self.variable()} % {self.pick((2, 4))} == 0)"])

    def figure(self, caps: tuple[int, ...]) -> str:
        cap = self.pick(caps)
        return self.pick((str(cap), self.expression(), self.variable(),
                          f"std::min<{self.pick(USUAL_TYPES[:9])}>({self.expression()}, {cap})",
                          f"({self.condition(0)} ? {cap} : {self.pick(caps)})"))

    def block(self, opening: str, closing: str = "}", first: Callable[[], None] = lambda: None) -> None:
        outer = self.readable[:], self.writable[:]
        self.add(opening)
        self.depth += 1
        first()
        for _ in range(self.random.randint(1, 2)):
            self.statement()
        self.depth -= 1
        self.readable, self.writable = outer
        if closing:
            self.add(closing)

    def statement(self) -> None:
        simple = [self.declare, self.assign, self.assign, self.assign, self.aggregate, self.refer, self.query,
                  self.leave, self.round_up, self.launch] + [self.snippet] * (6 if self.is_misleading else 1)
        nested = [self.branch, self.branch, self.switch, self.loop, self.call, self.call, self.closure]
        self.pick(simple + (nested if self.depth < 2 else []))()

    def declare(self) -> None:
        name = self.name("v")
        self.add(f"{self.pick(USUAL_TYPES)} {name} = {self.expression()};")
        self.offer(name)

    def snippet(self) -> None:
        name = self.name("t")
        self.add(Template(self.pick(MISLEADING if self.is_misleading else PLAIN)).substitute(
            v=name, a=self.expression(1), b=self.expression(1), c=self.condition(0), n=self.number(),
            w=self.pick(self.writable)))
        self.offer(name)

    def assign(self) -> None:
        target = self.pick(self.writable[-5:])
        self.add(self.pick((f"{target} = {self.expression()};", f"{target} {self.pick('+-|&')}= {self.expression(1)};",
                            f"{target} {self.pick('*/')}= {self.pick((2, 4))};", f"{target}++;",
                            f"if ({target} > {(cap := self.number())}) {target} = {cap};")))

    def aggregate(self) -> None:
        name, kind = self.name("s"), self.pick(("Tile", "array", "table", "dim3"))
        a, b = self.expression(1), self.expression(1)
        if kind == "Tile":
            self.add(f"Tile {name} = {{int({a}), {self.number()}, int64_t({b}), {{{self.number()}, 2}}}};")
            self.add(self.pick((f"{name}.widen({self.variable()});", f"{name}.steps[1] = {self.variable()};",
                                f"if ({self.condition(0)}) {name} = Tile{{8, 16, 4096, {{4, 1}}}};")))
            self.offer(f"{name}.rows", f"{name}.columns", f"{name}.bytes", f"{name}.steps[1]")
            self.readable.append(f"{name}.area()")
        elif kind == "dim3":
            self.add(f"dim3 {name}({a}, {self.number()});")
            self.offer(f"{name}.x", f"{name}.y", f"{name}.z")
        elif kind == "array":
            self.add(f"int {name}[4] = {{int({a}), {self.number()}, int({b})}};")
            self.offer(f"{name}[0]", f"{name}[2]", f"{name}[3]", f"{name}[{self.variable()} & 3]")
        else:
            self.add(f"{self.pick(('static ', ''))}const int {name}[] = {{{self.number()}, {self.number()}}};")
            self.readable.append(f"{name}[{self.variable()} & 1]")

    def refer(self) -> None:
        name, target = self.name("r"), self.pick(self.writable)
        if self.random.random() < 0.5:
            self.add(f"auto &{name} = {target};")
            self.offer(name)
            return
        self.add(f"auto {name}_own = {target};")
        self.add(self.pick((f"{name}_own /= 2;", f"{name}_own = {self.number()}; exchange({name}_own, {target});")))
        self.add(f"auto *{name} = {self.condition(0)} ? &{target} : &{name}_own;")
        self.offer(f"(*{name})")

    def query(self) -> None:
        name, form = self.name("q"), self.random.random()
        if form < 0.5:
            self.add(f"cudaDeviceProp {name}; cudaGetDeviceProperties(&{name}, 0);")
            self.readable += [f"{name}.{field}" for field in self.random.sample(PROPERTIES, 2)]
        elif form < 0.9:
            self.add(f"int {name} = 0; cudaDeviceGetAttribute(&{name}, cudaDevAttr{self.pick(ATTRIBUTES)}, 0);")
            self.offer(name)
        else:
            self.add(f"cudaFuncAttributes {name}; cudaFuncGetAttributes(&{name}, {self.pick(self.kernels)});")
            self.readable.append(f"{name}.maxThreadsPerBlock")

    def leave(self) -> None:
        test = self.condition()
        bound = f"({self.variable()} <= {self.pick((256, 1024))})"
        checks = [(test, f"assert({test});"), (test, f'if ({test}) throw std::runtime_error("no");'),
                  (bound, f"assert({bound});")]
        jumps = ["return"] + ["break", "continue"] * 2 * bool(self.loops)
        shown, line = self.pick(checks + [("", f"if ({test}) {jump};") for jump in jumps])
        if shown:
            self.add(f"tested<<<1, 1 + {shown}, 0, HERE>>>();")
        self.add(line)

    def round_up(self) -> None:
        name, goal = self.name("p"), self.expression(1)
        self.add(self.pick((f"int {name} = 32; while ({name} < {goal} && {name} < 1024) {name} *= 2;",
                            f"unsigned {name} = 1024; do {name} >>= 1; while ({name} > 16 && {name} > {goal});")))
        self.offer(name)

    def branch(self) -> None:
        has_else = self.random.random() < 0.5
        self.block(f"if ({self.condition()}) {{", "" if has_else else "}")
        if has_else:
            self.block("} else {")

    def switch(self) -> None:
        self.add(f"switch ({self.pick((self.variable(), f'{self.expression(1)} % 4'))}) {{")
        for label in self.random.sample(("case 0: case 1", "case 2", "case 3", "case 64", "default"), 3):
            self.block(f"{label}: {{", self.pick(("} break;", "} break;", "}")))
        self.add("}")

    def loop(self) -> None:
        name = self.name("i")
        limit = self.pick(("2", "3", f"3 && {name} < {self.variable()}"))
        self.loops += 1
        self.block(f"for (int {name} = 0; {name} < {limit}; {name}++) {{", first=lambda: self.readable.append(name))
        self.loops -= 1

    def body(self, opening: str, closing: str, *parameters: str) -> None:
        loops, self.loops = self.loops, 0
        self.block(opening, closing, lambda: self.offer(*parameters))
        self.loops = loops

    def call(self) -> None:
        name, value, out = self.name(f"helper{self.seed}_"), self.name("h"), self.name("out")
        outer = self.lines, self.readable, self.writable
        self.lines, self.readable, self.writable = [], [], []
        self.body(f"template <class T> static void {name}({self.pick(USUAL_TYPES)} {value}, T &{out}) {{", "}", value, out)
        self.helpers += [line[4 * self.depth:] for line in self.lines]
        self.lines, self.readable, self.writable = outer
        for _ in range(self.pick((1, 1, 2))):
            self.add(f"{name}({self.expression(1)}, {self.pick(self.writable)});")

    def closure(self) -> None:
        name, value = self.name("f"), self.name("x")
        if self.random.random() < 0.5:
            self.body(f"auto {name} = [&](int {value}) {{", "};", value)
            self.add(f"{name}({self.expression(1)});")
        else:
            self.add(f"auto {name} = [{self.pick('=&')}](int {value}) {{ return {value} + {self.expression(1)}; }};")
            self.readable.append(f"{name}({self.number()})")

    def opt_in(self, kernel: str) -> str:
        """Gives the name of the size."""
        name = self.name("bytes")
        self.add(f"size_t {name} = {self.figure((16384, 49152, 65536, 100000, 200000))};")
        call = f"cudaFuncSetAttribute({kernel}, cudaFuncAttributeMaxDynamicSharedMemorySize, {name})"
        fallback = f"{self.pick(self.kernels)}<<<1, 32, 0, HERE>>>(nullptr, 0);"
        self.add(self.pick((f"{call};", f"if ({name} > 49152) {call};", f"if ({call} != cudaSuccess) return;",
                            f"if ({call} != cudaSuccess) {{ {fallback} return; }}",
                            f"if ({call} != cudaSuccess) {name} = {self.pick((16384, 65536))};")))
        return name

    def launch(self) -> None:
        kernel, name = self.pick(self.kernels), self.name("k")
        smem = self.pick(("0", "0", self.figure((1024, 49152, 49153))))
        if self.random.random() < 0.2:
            kernel = f"tiled<{self.seed * 1000 + self.names}>"
            smem = self.opt_in(kernel)
        elif self.random.random() < 0.2:
            self.add(f"auto {name} = {self.condition(0)} ? {kernel} : {self.pick(self.kernels)};")
            kernel = name
        grid = self.pick((self.variable(), "1", f"dim3(4, {self.figure((8, 65535, 65536))})"))
        block = self.pick([self.figure((128, 256, 512, 1024))] * 3 + [
            f"dim3({self.figure((16, 32))}, {self.figure((8, 32))})", f"dim3(2, 1, {self.figure((64, 65))})"])
        self.pick([self.launch_ordinary] * 8 + [self.launch_cooperative, self.launch_clustered])(
            kernel=kernel, grid=grid, block=block, smem=smem)

    def launch_ordinary(self, **parts: str) -> None:
        self.add(spell(self.random, ORDINARY, **parts))

    def launch_cooperative(self, grid: str, **parts: str) -> None:
        name = self.name("sms")
        self.add(f"int {name} = 0; cudaDeviceGetAttribute(&{name}, cudaDevAttrMultiProcessorCount, 0);")
        grid = self.pick((grid, name, f"{name} * {self.pick((2, 4, 16, 17))}", self.figure((40, 132, 1024)),
                          f"std::min<int>({self.variable()}, {name} * {self.pick((1, 2))})"))
        self.add(spell(self.random, COOPERATIVE, grid=grid, **parts))

    def launch_clustered(self, grid: str, **parts: str) -> None:
        name, size = self.name("major"), self.pick((2, 2, 4, 8, 16))
        self.add(f"int {name} = 0; cudaDeviceGetAttribute(&{name}, cudaDevAttrComputeCapabilityMajor, 0);")
        grid = self.pick((grid, "16", f"{self.variable()} * {size}", f"divide_up({self.variable()}, {size}) * {size}"))
        cluster = self.pick([str(size)] * 3 + [f"({self.condition(0)} ? {size} : 1)", f"({self.variable()} & 7) + {size}"])
        self.add(f"if ({name} >= {self.pick((9, 9, 9, 8))}) " + spell(self.random, CLUSTERED, grid=grid, cluster=cluster, **parts))

    def function(self, parameters: list[str]) -> list[str]:
        """The body of a function with these parameters. The functions that it calls are left in `helpers`."""
        self.offer(*parameters)
        self.declare()
        for _ in range(self.random.randint(1, 4)):
            self.statement()
        self.launch()
        return self.lines
