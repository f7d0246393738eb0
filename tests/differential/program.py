"""Cases, built through the guard and linked with the stand-in runtime."""
from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from evaluate import wrap
from generate import CUDA_FILES, PLAIN_FILE, Case
from gpus import GPUS, Gpu, Record
from sources import write_sources

HERE = Path(__file__).resolve().parent
ARGUMENTS = 4
# A run with undefined behaviour shows nothing, so it traps and is set aside.
TRAPS = ("-fsanitize=signed-integer-overflow,-fsanitize=shift-exponent,-fsanitize=integer-divide-by-zero,"
         "-fsanitize-undefined-trap-on-error")
Json = dict[str, Any]


class Call(NamedTuple):
    case: int  # its index in the program
    inputs: dict[str, int]
    gpu: Gpu
    # Each value from out of sight is at least `unseen`, and below `unseen + spread`.
    unseen: int
    spread: int
    is_first: bool = True  # it starts a process, which the calls up to the next such one share


class Run(NamedTuple):
    call: Call
    records: list[tuple[Call, Record]]  # each with the inputs that its function was really given
    refused: set[str]  # the kernels whose opt-in failed, and that their entry did not launch after that
    has_refusal: bool  # any opt-in failed
    stops: list[tuple[Call, Record]]  # for each assert or throw that ended an entry, the launch that shows its test
    is_undefined: bool


def read_results(text: str) -> Json:
    """Gives each launch its formulas in their exact form."""
    results: Json = json.loads(text)
    by_id = {formulas["id"]: formulas for formulas in results.get("formulas", [])}
    for launches in [results.get("inferred", []), *(kernel["launches"] for kernel in results["kernels"])]:
        for launch in launches:
            if "formulas" in launch:
                launch["formulas"] = by_id[launch["formulas"]["id"]]
    return results


def read_run(call: Call, text: str, fixed: dict[str, int]) -> Run:
    run = Run(call, [], set(), "refused " in text, [], "undefined\n" in text)
    current = call._replace(inputs=fixed) if fixed else call
    refused: set[str] = set()
    for line in text.splitlines():
        word, *rest = line.split()
        if word == "launch":
            site, *sizes = map(int, rest[1:])
            record = Record(rest[0], site - 1, tuple(sizes[:3]), tuple(sizes[3:6]), tuple(sizes[6:9]), *sizes[9:])
            run.records.append((current, record))
            refused.discard(rest[0])
        elif word == "refused":
            refused.add(rest[0])
        else:
            if word == "stopped":
                run.stops.append(next(each for each in reversed(run.records) if "tested" in each[1].symbol))
            run.refused.update(refused)
            current, refused = call, set()
    return run


class Program:
    def __init__(self, folder: Path, cases: list[Case], options: list[str]) -> None:
        self.folder = folder
        self.cases = cases
        self.sites = write_sources(folder, cases)
        (folder / "manifest.yaml").write_text(f"targets: {json.dumps([gpu.name for gpu in GPUS])}\n")
        codes = ",".join(f"sm_{gpu.major}{gpu.minor}" for gpu in GPUS)
        for file in CUDA_FILES:
            self.execute(os.environ["GUARD"], "--guard-infer=always", "--guard-mode=warn", "--guard-save=saved",
                         "--guard-manifest=manifest.yaml", *options, "-arch=compute_75", f"-code={codes}", "-w",
                         f"-I{HERE}", "-isystem", "system", "-Xcompiler", TRAPS, "-c", file)
        self.execute("nvcc", *options, "-w", "-nodlink", "-cudart=none", "-cudadevrt=none", f"-I{HERE}", "-Xcompiler",
                     "-pthread,-static-libstdc++,-static-libgcc", *(file.replace(".cu", ".o") for file in CUDA_FILES),
                     PLAIN_FILE, str(HERE / "main.cpp"), str(HERE / "runtime.cpp"), "-o", "cases")
        self.saved = [read_results(path.read_text()) for path in sorted((folder / "saved").iterdir())]
        self.checked = read_results(self.execute(
            os.environ["GUARD"], "check", "--mode=warn", "--manifest=manifest.yaml", "--format=json", "saved"))

    def execute(self, *command: str, given: str = "") -> str:
        done = subprocess.run(command, cwd=self.folder, input=given, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"{command[0]} failed with status {done.returncode}, on seeds {self.cases[0].seed} to "
                             f"{self.cases[-1].seed}:\n{done.stderr[-4000:]}")
        return done.stdout

    def run(self, calls: list[Call]) -> list[Run]:
        """What a case's static objects launch, before main or after it, is part of each of its runs."""
        given = []
        for call in calls:
            values = [wrap(call.inputs[name], "s64") for name in self.cases[call.case].parameters]
            given += [call.case, *values, *[0] * (ARGUMENTS - len(values)), call.unseen, call.spread, int(call.is_first), *call.gpu[1:6]]
        before, *texts, after = self.execute("./cases", given=" ".join(map(str, given))).split("end\n")
        assert len(texts) == len(calls)
        static: list[list[Record]] = [[] for _ in self.cases]
        for _, record in read_run(calls[0], before + after, {}).records:
            static[self.sites[record.site].case].append(record)
        runs = [read_run(call, text, self.cases[call.case].fixed) for call, text in zip(calls, texts)]
        for run in runs:
            run.records.extend((run.call, record) for record in static[run.call.case])
        return runs
