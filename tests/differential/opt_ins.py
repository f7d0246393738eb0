"""Random opt-ins and launches of one kernel, in two functions. A process calls each many times, so what one call
leaves in force meets the launches of the next."""
from __future__ import annotations

import random

from shape import Shape
from ways import ORDINARY, spell

NUMBERS = ("1024", "40000", "49152", "50000", "60000", "65536", "65536", "90000", "160000")
SIZES = ("int({} & 65535)", "int({} & 131071)", "std::min<long>(std::max<long>({}, 0), 60000)", "({} & 1 ? 65536 : 4096)",
         "int({} & 15) * 4096")

# These are written out at each use, where GCC computes them in the type of that use.
INLINE_SIZES = ("int({} & 32767) * sizeof(float)", "(long({} & 16383) * sizeof(double) + 1024)",
                "((size_t({} & 65535) * 2 + 15) & ~15ul)", "(int({} & 255) * sizeof(float) * 200 + 4)")


class OptInWriter:
    def __init__(self, chance: random.Random, parameters: list[str]) -> None:
        self.random = chance
        self.pick = chance.choice
        self.parameters = parameters
        # Most amounts and sizes are the same, as in a real program.
        self.size = self.pick(NUMBERS) if chance.random() < 0.4 else self.pick(SIZES).format(self.pick(parameters))
        self.bytes = self.pick(INLINE_SIZES).format(self.pick(parameters)) if chance.random() < 0.25 else "bytes"

    def amount(self) -> str:
        return self.pick((*[self.bytes] * 4, *[self.pick(NUMBERS)] * 3, f"{self.bytes} / 4", f"{self.bytes} + 16", "most"))

    def launch(self, size: str = "") -> str:
        size = size or self.pick((*[self.bytes] * 3, self.pick(NUMBERS)))
        return spell(self.random, ORDINARY, kernel="$k", grid="1", block="32", smem=size)

    def test(self) -> str:
        return self.pick((*[f"{self.bytes} > 49152"] * 2, "bytes >= 32768", f"{self.pick(self.parameters)} & 2", "most > 65536",
                          "setting() & 1"))

    def opt_in(self) -> str:
        call = f"cudaFuncSetAttribute($k, cudaFuncAttributeMaxDynamicSharedMemorySize, {self.amount()})"
        return self.pick((
            *[f"{call};"] * 4, *[f"if ({self.test()}) {call};"] * 3,
            f"if ({call} != cudaSuccess) return;",
            f"if ({call} != cudaSuccess) bytes = 2048;",
            f"cudaGetLastError(); {call}; if (cudaGetLastError() != cudaSuccess) bytes = 2048;",
            f"{{ static bool done; if (!done) {{ {call}; done = true; }} }}",
            f"{{ static const cudaError_t status = {call}; }}",
            f"{{ static int largest; if (bytes > largest) {{ {call}; largest = bytes; }} }}"))

    def body(self, launches: bool) -> str:
        steps = [self.opt_in() for _ in range(self.pick((0, 1, 1, 1, 2) if launches else (1, 1, 2)))]
        for _ in range(self.pick((1, 1, 2)) if launches else 0):
            launch = self.pick(("", "", "", f"if ({self.test()}) ")) + self.launch()
            steps.insert(self.pick((len(steps), len(steps), self.random.randint(0, len(steps)))), launch)
        if self.random.random() < 0.15:
            steps = [f"for (int turn = 0; turn < {self.pick(('2', f'({self.pick(self.parameters)} & 3)'))}; turn++) {{", *steps,
                     self.pick(("}", "bytes /= 2; }"))]
        return "\n".join([f"int bytes = {self.size}, most = 0;",
                          "cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);", *steps])

    def shape(self) -> Shape:
        entry = self.body(launches=True)
        second = f"void $again($params) {{\n{self.body(launches=self.random.random() < 0.5)}\n}}"
        return self.pick((Shape("opt-ins", entry=entry), Shape("opt-ins in two functions", entry=entry, own=second),
                          Shape("opt-ins in two files", entry=entry, other=second)))
