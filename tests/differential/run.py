#!/usr/bin/python3 -B
"""Generates programs, and compares what the guard reads and proves of them with their runs on the CPU.
Usage: GUARD=program run.py [--first SEED] [--cases COUNT] [--keep FOLDER] [NVCC-OPTION...]"""
from __future__ import annotations

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Iterator

from compare import Comparison
from evaluate import wrap
from generate import Case, generate
from gpus import GPUS, Gpu
from program import Call, Json, Program
from statements import TYPES

CASES_A_PROGRAM = 200
CALLS_A_CASE = 24
CALLS_A_PROCESS = 6
CALLS_AN_EDGE = 2
CALLS_A_WITNESS = 4
TRIES_A_WITNESS = 200
SPREADS = (1, 1, 1, 700, 100000)
# Each count must be at least this share of another, so that a guard which says nothing does not pass.
FLOORS = (("launches", "runs", 1.0), ("plain launches fully known", "plain launches", 0.9),
          ("launches under a proof", "launches", 0.3), ("launches under a ceiling", "launches", 0.05),
          ("launches above a floor", "launches", 0.05), ("launches proved by an opt-in", "launches", 0.002),
          ("kernels proved", "kernels", 0.1), ("failures", "cases", 0.5), ("failures shown", "failures", 0.9))
CASES_FOR_FLOORS = 100


class Caller:
    """Makes a case's calls. Most values are small, or beside a number of the source or a limit of CUDA's."""

    def __init__(self, index: int, case: Case) -> None:
        self.index = index
        self.case = case
        self.random = random.Random(case.seed)
        text = " ".join(line.text for lines in case.files.values() for line in lines)
        self.edges = [int(number) for number in re.findall(r"\b\d\d+\b|\b[2-9]\b", text)] + [0, 1, 1024, 49152, 65535]

    def value(self) -> int:
        chance = self.random
        kind = chance.randrange(21)
        if kind < 6 or kind == 18:
            return chance.randint(0, 8) * (-1 if kind == 18 else 1)
        if kind < 15 or kind == 19:
            return (chance.choice(self.edges) + chance.randint(-1, 1)) * (-1 if kind == 19 else 1)
        return chance.getrandbits(chance.randint(4, 20) if kind < 18 else chance.randint(20, 64))

    def calls(self, gpu: Gpu, fixed: dict[str, int], count: int) -> Iterator[Call]:
        """There are none if `fixed` has several values from out of sight, since a call can set only one."""
        unseen = {value for name, value in fixed.items() if name not in self.case.parameters}
        for _ in range(count if len(unseen) < 2 else 0):
            inputs = {name: wrap(fixed[name] if name in fixed else self.value(), TYPES[kind])
                      for name, kind in self.case.parameters.items()}
            spread = 1 if unseen else self.random.choice(SPREADS)
            yield Call(self.index, inputs, gpu, wrap(min(unseen) if unseen else self.value(), "s32"), spread)


def compare(program: Program) -> Comparison:
    comparison = Comparison(program)
    calls: list[Call] = []
    failures = []
    for index, case in enumerate(program.cases):
        caller = Caller(index, case)
        for gpu in GPUS:
            calls += (call._replace(is_first=turn % CALLS_A_PROCESS == 0)
                      for turn, call in enumerate(caller.calls(gpu, {}, CALLS_A_CASE)))
            for claim in comparison.claims[index, gpu.name]:
                for ceiling in claim.launch.get("ceilings", []):
                    calls += caller.calls(gpu, {ceiling["of"]: ceiling["most"]}, CALLS_AN_EDGE)
                for floor in claim.launch.get("floors", []):
                    calls += caller.calls(gpu, {floor["of"]: floor["least"]}, CALLS_AN_EDGE)
                if claim.launch.get("outcome") == "fails":
                    tries = caller.calls(gpu, claim.launch.get("witness", {}), TRIES_A_WITNESS)
                    start = len(calls)
                    for call in islice((call for call in tries if claim.predict(call).is_made), CALLS_A_WITNESS):
                        calls += [call, call._replace(is_first=False)]
                    failures.append((claim, slice(start, len(calls))))
    runs = program.run(calls)
    for run in runs:
        comparison.check_run(run)
    for claim, own in failures:
        comparison.check_witness(claim, runs[own])
    return comparison


def outcomes(results: Json, left_out: set[str]) -> set[str]:
    keys = ("file", "line", "outcome", "unproved", "ceilings", "floors", "assumes", "witness")
    return {f"{kernel['name']} on {kernel['target']}: {[launch.get(key) for key in keys]}"
            for kernel in results["kernels"] if kernel["symbol"] not in left_out for launch in kernel["launches"]}


def faults_of_results(program: Program) -> Iterator[str]:
    # A compile does not see what another file sets on its kernels.
    set_elsewhere = {record["symbol"] for results in program.saved for record in results.get("attributes", [])
                     if all(kernel["symbol"] != record["symbol"] for kernel in results["kernels"])}
    compiled = set().union(*(outcomes(results, set_elsewhere) for results in program.saved))
    for outcome in sorted(compiled - outcomes(program.checked, set())):
        yield f"saved formulas are judged otherwise: {outcome}"
    # The comparison goes by launches, so a kernel must count as its worst one.
    for summary in program.checked["summary"]:
        found = [{launch["outcome"] for launch in kernel["launches"]} for kernel in program.checked["kernels"]
                 if kernel["target"] == summary["target"]]
        proved, bounded = found.count({"proved"}), sum("ceiling" in each and each <= {"proved", "ceiling"} for each in found)
        if (summary["proved"], summary["with_ceilings"]) != (proved, bounded):
            yield f"{proved} kernels are proved and {bounded} have ceilings, but the summary is {summary}"


def report(program: Program, comparison: Comparison) -> None:
    for index in sorted({index for index, _ in comparison.faults}):
        case = program.cases[index]
        print(f"== seed {case.seed}: {case.title}")
        for file, lines in case.files.items():
            print(f"// {file}", *(line.text for line in lines), sep="\n")
        for (own, kind), detail in comparison.faults.items():
            if own == index:
                print(f"FAILED: seed {case.seed}: {kind}, {detail}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--cases", type=int, default=CASES_A_PROGRAM)
    parser.add_argument("--keep", type=Path, help="a folder for the last program's sources and results")
    settings, options = parser.parse_known_args()
    # A formula may be 400 terms deep.
    sys.setrecursionlimit(5000)
    for name in [name for name in os.environ if name.startswith("NVCC_GUARD_")]:
        del os.environ[name]
    seeds = range(settings.first, settings.first + settings.cases)
    counts = Counter({"cases": len(seeds)})
    for start in range(0, len(seeds), CASES_A_PROGRAM):
        with tempfile.TemporaryDirectory() as scratch:
            folder = settings.keep or Path(scratch)
            folder.mkdir(exist_ok=True)
            program = Program(folder, [generate(seed) for seed in seeds[start:start + CASES_A_PROGRAM]], options)
            comparison = compare(program)
        report(program, comparison)
        others = list(faults_of_results(program))
        for fault in others:
            print(f"FAILED: with --first {seeds[start]}, {fault}")
        counts.update(comparison.counts, faults=len(comparison.faults) + len(others))
    for part, whole, share in FLOORS:
        if len(seeds) >= CASES_FOR_FLOORS and counts[part] < share * counts[whole]:
            print(f"FAILED: {part} are under {share:.0%} of {whole}")
            counts["faults"] += 1
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    return int(counts["faults"] > 0)


if __name__ == "__main__":
    sys.exit(main())
