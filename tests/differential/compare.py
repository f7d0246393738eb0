"""What the guard says of a program, against what its runs did."""
from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from evaluate import Evaluator, Gap, Value, wrap
from generate import is_misleading
from gpus import NO_OPT_IN, Record, facts_of, failing_parts, is_valid
from program import Call, Json, Program, Run

PART_OF_RULE = {"registers": "block", "block-size": "block", "launch-bounds": "block", "grid-size": "grid",
                "shared-memory": "dynamic_smem"}


class Prediction(NamedTuple):
    launch: Json
    is_made: Value
    figures: list[Value]  # the grid, the block, the dynamic shared memory and the opt-in
    wrapped: list[str]  # the parts on whose way a conversion changed a value
    inputs: set[str]  # those that the figures rest on

    def is_known(self) -> bool:
        return Gap.ANY not in (self.is_made, *self.figures[:-1])


def stated_figures(launch: Json) -> list[Value]:
    grid, block = (launch[key] or launch.get(f"{key}_axes", [None] * 3) for key in ("grid", "block"))
    figures = [*grid, *block, launch["dynamic_smem"], launch.get("opt_in_bytes") if launch["opt_in"] else NO_OPT_IN]
    # A saved number stops at the largest that JSON's readers can hold.
    return [Gap.ANY if figure in (None, 2**63 - 1) else figure for figure in figures]


def inputs_of(launch: Json, call: Call) -> dict[str, int]:
    """Clang's IR has no signs, so the guard may take the same bits for a value of the other sign."""
    terms = launch.get("formulas", {}).get("terms", [])
    return {term[3]: wrap(call.inputs[term[3]], term[1]) for term in terms
            if isinstance(term, list) and term[0] == "input" and term[3] in call.inputs}


def predict(launch: Json, call: Call) -> Prediction:
    formulas = launch.get("formulas")
    if not formulas:
        return Prediction(launch, 1, stated_figures(launch), [], set())
    leaves = {**inputs_of(launch, call), **facts_of(call.gpu, launch["symbol"] or "")}
    evaluator = Evaluator(formulas["terms"], leaves)
    tests = [evaluator.value(formulas[key]) for key in ("when", "assumed")]
    if 0 in tests or Gap.NONE in tests:
        return Prediction(launch, 0, [], [], set())
    prediction = Prediction(launch, Gap.ANY if Gap.ANY in tests else 1, [], [], set())
    for part, kind in (("grid", "u32"), ("block", "u32"), ("dynamic_smem", "u64"), ("opt_in", "s64")):
        evaluator = Evaluator(formulas["terms"], leaves)
        positions = formulas[part] if isinstance(formulas[part], list) else [formulas[part]]
        prediction.figures.extend(evaluator.convert("wrap", kind, evaluator.value(each)) for each in positions)
        prediction.inputs.update(evaluator.inputs_read if part != "opt_in" else ())
        if evaluator.has_wrapped:
            prediction.wrapped.append(part)
    return prediction


def agree(figures: list[Value], record: Record) -> bool:
    """An opt-in outlasts its call, so the guard gives the largest that any call asks for."""
    *shape, opt_in = figures
    return (all(said in (Gap.ANY, found) for said, found in zip(shape, (*record.grid, *record.block, record.dynamic_smem)))
            and opt_in is not Gap.NONE and (opt_in is Gap.ANY or max(opt_in, NO_OPT_IN) >= record.opt_in))


def matches(prediction: Prediction, record: Record) -> bool:
    return (bool(prediction.is_made) and prediction.launch["line"] == record.line
            and prediction.launch["symbol"] in (None, record.symbol) and agree(prediction.figures, record))


def value_of(subject: str, launch: Json, call: Call, record: Record) -> Value:
    """A ceiling is on an input, a local or a figure, or on a product of those. Any other formula is not followed."""
    inputs = inputs_of(launch, call)
    evaluator = Evaluator(launch["formulas"]["terms"], {**inputs, **facts_of(call.gpu, record.symbol)})
    values = {"block": math.prod(record.block), "block.z": record.block[2], "grid.y": record.grid[1],
              "grid.z": record.grid[2], "dynamic_smem": record.dynamic_smem, **inputs}
    factors: list[Value] = []
    for word in subject.split(" * "):
        # A local names two terms if it is assigned twice, or becomes an input after a call out of sight.
        own = [evaluator.value(position) for name, position in launch["formulas"].get("locals", []) if name == word]
        own += [Gap.ANY for term in evaluator.terms if isinstance(term, list) and term[::3] == ["input", word]]
        factors.append(int(word) if word.isdigit() else values.get(word, own[0] if len(own) == 1 else Gap.ANY))
    return Gap.ANY if any(isinstance(factor, Gap) for factor in factors) else math.prod(factors)


def admits_failure(prediction: Prediction, part: str, call: Call, record: Record) -> bool:
    launch = prediction.launch
    ceilings = [ceiling for ceiling in launch.get("ceilings", []) if PART_OF_RULE[ceiling["rule"]] == part]
    values = [value_of(ceiling["of"], launch, call, record) for ceiling in ceilings]
    is_beyond = any(value is Gap.ANY or value > ceiling["most"] for value, ceiling in zip(values, ceilings))
    # Proofs leave out the values that overflow on their way to a figure, or to the int that its opt-in takes.
    overflows = part in prediction.wrapped or (part == "dynamic_smem" and launch["opt_in"] and record.dynamic_smem >= 2**31)
    return overflows or (part in launch.get("unproved", []) and (not ceilings or is_beyond))


def must_be_made(prediction: Prediction, run: Run, has_lost_values: bool) -> bool:
    """A program that gives up on a refused opt-in has failed. `assumed` has only the checks that share a leaf with
    the launch, so it lacks those of other inputs, and those of a value that is rightly lost."""
    has_every_check = prediction.inputs >= run.call.inputs.keys() and not has_lost_values
    return not run.refused and (run.ending == "returned" or has_every_check)


class Comparison:
    def __init__(self, program: Program) -> None:
        self.counts: Counter[str] = Counter()
        self.faults: dict[tuple[int, str], str] = {}  # the first of each kind in each case
        self.program = program
        self.launches: dict[tuple[int, str], list[Json]] = defaultdict(list)  # by case and target
        unnamed = [launch for launch in program.results.get("inferred", []) if not launch.get("symbol")]
        for kernel in program.results["kernels"]:
            for launch in kernel["launches"]:
                self.add({**launch, "symbol": kernel["symbol"]}, kernel["target"])
        for target in {kernel["target"] for kernel in program.results["kernels"]}:
            for launch in unnamed:
                self.add({**launch, "symbol": None, "verdict": None}, target)

    def add(self, launch: Json, target: str) -> None:
        self.launches[self.program.case_of_line[launch["line"]], target].append(launch)

    def fault(self, kind: str, call: Call, line: int, detail: object) -> None:
        text = self.program.cases[call.case].lines[line - min(
            number for number, case in self.program.case_of_line.items() if case == call.case)]
        self.faults.setdefault((call.case, kind), f"with {call.inputs} on {call.gpu.name}, at\n{text}\n  {detail}")

    def check_run(self, run: Run) -> None:
        self.counts["runs"] += 1
        if run.ending == "undefined":
            self.counts["undefined runs"] += 1
            return
        predictions = [predict(launch, run.call) for launch in self.launches[run.call.case, run.call.gpu.name]]
        for prediction in predictions:
            line = prediction.launch["line"]
            if (prediction.is_made == 1 and not any(matches(prediction, record) for record in run.records)
                    and must_be_made(prediction, run, is_misleading(self.program.cases[run.call.case].seed))):
                self.fault("a formula gives a launch that did not run", run.call, line,
                           f"{prediction.launch['symbol']} {prediction.figures}")
        for record in run.records:
            if fitting := [prediction for prediction in predictions if matches(prediction, record)]:
                self.check_record(run.call, record, fitting)
            else:
                said = [each[1:3] for each in predictions if each.launch["line"] == record.line]
                self.fault("no formula gives a launch that ran", run.call, record.line, f"{record}, but {said}")

    def check_record(self, call: Call, record: Record, fitting: list[Prediction]) -> None:
        self.counts["launches"] += 1
        if not is_misleading(self.program.cases[call.case].seed):
            self.counts["plain launches"] += 1
            self.counts["plain launches fully known"] += any(
                each.launch["symbol"] and each.is_known() for each in fitting)
        judged = [each.launch for each in fitting if each.launch["symbol"]]
        if not is_valid(record) or len(judged) < len(fitting):
            return
        if not any(agree(stated_figures(launch), record) for launch in judged):
            self.fault("a figure that is given as a number differs", call, record.line,
                       f"{record}, but {stated_figures(judged[0])}")
        self.counts["launches under a proof"] += any(launch["outcome"] == "proved" for launch in judged)
        self.counts["launches under a ceiling"] += any(launch.get("ceilings") for launch in judged)
        if any(launch["verdict"] == "fails" for launch in judged):
            return
        for part in failing_parts(record):
            if not any(admits_failure(each, part, call, record) for each in fitting):
                said = {key: judged[0].get(key) for key in ("outcome", "unproved", "ceilings")}
                self.fault("a proof or a ceiling has a counterexample", call, record.line, f"{record}, but {said}")

    def check_witness(self, launch: Json, runs: list[Run]) -> None:
        """The runs have the witness's inputs, and values of the others with which `when` may hold."""
        self.counts["failures"] += 1
        is_shown = False
        for run in runs:
            prediction = predict(launch, run.call)
            made = [record for record in run.records if matches(prediction, record)]
            is_empty = any(0 in record.grid + record.block for record in made)
            if launch["symbol"] in run.refused or is_empty or any(map(failing_parts, made)):
                is_shown = True
            elif made and prediction.is_known() and all(map(is_valid, made)):
                self.fault("a witness does not fail", run.call, launch["line"], f"{launch.get('witness')} gives {made[0]}")
        self.counts["failures shown"] += is_shown
