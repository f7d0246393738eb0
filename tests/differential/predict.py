"""What one launch in the results says that a call will do."""
from __future__ import annotations

import math
from itertools import product
from typing import NamedTuple

from evaluate import Evaluator, Gap, Overflow, Value, inputs_under, wrap
from gpus import Record, facts_of
from program import Call, Json
from subject import Subject

PARTS = (("grid", "u32"), ("block", "u32"), ("cluster", "u32"), ("dynamic_smem", "u64"), ("opt_in", "s64"))
OPT_IN_MADE = 2


class Prediction(NamedTuple):
    is_made: Value
    figures: list[Value]  # those of PARTS
    has_lost: bool

    def agrees(self, record: Record) -> bool:
        """The opt-in is a number only where the launch's own call has set it, and the GPU has granted that. One for
        the launch's own size is saved as enough."""
        *shape, opt_in = self.figures
        found = (*record.grid, *record.block, *record.cluster, record.dynamic_smem)
        return (all(said is Gap.ANY or said == size for said, size in zip(shape, found))
                and (opt_in in (Gap.ANY, record.opt_in) or record.opt_in == record.dynamic_smem))


NOT_MADE = Prediction(0, [], False)


def unsaturated(figure: Value) -> Value:
    """A saved number stops at the largest that JSON's readers can hold."""
    return Gap.ANY if figure == 2**63 - 1 else figure


def axes_of(launch: Json, key: str) -> list[int | None]:
    return [0] * 3 if launch[key] == 0 else launch[key] or launch.get(f"{key}_axes", [None] * 3)


class Claim:
    """A launch of one kernel on one target. Its `symbol` is None if the guard does not know the kernel."""

    def __init__(self, launch: Json, symbol: str | None) -> None:
        self.launch = launch
        self.symbol = symbol
        self.place = (launch["file"].split("/")[-1], launch["line"])
        self.formulas: Json = launch.get("formulas", {})
        self.inputs = sorted({term[3] for term in self.formulas.get("terms", []) if isinstance(term, list) and term[0] == "input"})
        # These leave out the inputs that only `assumed` has.
        self.own_inputs = inputs_under(self.formulas.get("terms", []), [
            position for part in ("when", "grid", "block", "cluster", "dynamic_smem") for position in self.positions(part)])
        # These leave out the inputs of other calls, which an opt-in that is still in force may have.
        self.call_inputs = self.own_inputs | inputs_under(self.formulas.get("terms", []), self.positions("assumed"))
        numbers = [*(size for key in ("grid", "block", "cluster") for size in axes_of(launch, key)), launch["dynamic_smem"], None]
        figures = [Gap.ANY if number is None else unsaturated(number) for number in numbers]
        self.stated = Prediction(1, figures, Gap.ANY in figures[:-1])
        # It stands for launches that were not read, such as those of a kernel whose address went out of sight.
        self.is_blank = not self.inputs and all(figure is Gap.ANY for figure in figures[:6])
        self.predictions: dict[tuple[int | None, ...], Prediction] = {}

    def has_numbers_of(self, record: Record) -> bool:
        """The results have no way to say that it may or may not be cooperative, but to leave it unchecked."""
        return self.stated.agrees(record) and (self.launch["cooperative"] == record.cooperative
                                               or self.launch["outcome"] in ("unchecked", "fails"))

    def is_alike_in(self, first: Call, second: Call) -> bool:
        return all(first.inputs.get(name) == second.inputs.get(name) for name in self.call_inputs)

    def leaves(self, call: Call) -> dict[str, int]:
        """An input that is no parameter came from out of sight, and only a steady call knows its value."""
        unseen = dict.fromkeys(self.inputs, call.unseen) if call.spread == 1 else {}
        # An input of this name is an address, and it is never null.
        return {**unseen, "kernel": 1, **call.inputs, **facts_of(call.gpu, self.symbol or "")}

    def predict(self, call: Call) -> Prediction:
        if not self.formulas:
            return self.stated
        key = tuple(call.inputs.get(name, call.unseen if call.spread == 1 else None) for name in self.inputs)
        if key not in self.predictions:
            self.predictions[key] = self.evaluate(self.leaves(call))
        return self.predictions[key]

    def evaluate(self, leaves: dict[str, int]) -> Prediction:
        evaluator = Evaluator(self.formulas["terms"], leaves)
        tests = [evaluator.value(self.formulas[key]) for key in ("when", "assumed")]
        if 0 in tests or Gap.NONE in tests:
            return NOT_MADE
        figures: list[Value] = []
        for part, kind in PARTS:
            # The opt-in is the last, and may be lost in a launch that is known.
            has_lost = evaluator.has_lost
            figures += [unsaturated(evaluator.convert("wrap", kind, evaluator.value(each))) for each in self.positions(part)]
        stage = evaluator.value(self.formulas["opt_in_stage"]) if "opt_in_stage" in self.formulas else OPT_IN_MADE
        least = evaluator.value(self.formulas.get("opt_in_least", self.formulas["opt_in"]))
        is_set = stage == OPT_IN_MADE and figures[-1] == least
        if not is_set or isinstance(figures[-1], Gap) or not 0 <= figures[-1] <= leaves["device.sharedMemPerBlockOptin"]:
            figures[-1] = Gap.ANY
        return Prediction(Gap.ANY if Gap.ANY in tests else 1, figures, has_lost)

    def positions(self, part: str) -> list[int]:
        positions = self.formulas.get(part, [])
        return positions if isinstance(positions, list) else [positions]

    def overflow(self, part: str, call: Call) -> Overflow:
        evaluator = Evaluator(self.formulas.get("terms", []), self.leaves(call))
        return max(map(evaluator.overflow, self.positions(part)), default=Overflow.NONE)

    def has_block_past_int(self, call: Call, record: Record) -> bool:
        """A negative dimension does not count: its conversion to unsigned is what makes it large. But where the dimension
        is not known, a wrap on its way looks the same."""
        evaluator = Evaluator(self.formulas.get("terms", []), self.leaves(call))
        return any(size >= 2**31 and not evaluator.overflow(each) for each, size in zip(self.positions("block"), record.block))

    def is_converted(self, call: Call) -> bool:
        """Whether a conversion to more than 16 bits changes a value. That of a negative int to a dimension does not count."""
        evaluator = Evaluator(self.formulas["terms"], self.leaves(call))
        tops = self.positions("grid") + self.positions("block")
        changed = [(position, evaluator.value(term[2])) for position, term in enumerate(evaluator.terms)
                   if isinstance(term, list) and term[0] in ("wrap", "fit") and int(term[1][1:]) > 16
                   and evaluator.value(position) != evaluator.value(term[2])]
        return any(position not in tops or isinstance(value, Gap) or not -2**31 <= value < 0 for position, value in changed)

    def overflow_in_grid_x(self, call: Call) -> Overflow:
        return Evaluator(self.formulas["terms"], self.leaves(call)).overflow(self.formulas["grid"][0])

    def values_of(self, subject: str, call: Call, record: Record) -> list[Value]:
        """What a ceiling or a floor is on. It may have several values, since a name may stand for several locals."""
        figures = {"grid": math.prod(record.grid), "block": math.prod(record.block), "dynamic_smem": record.dynamic_smem,
                   **{f"{part}.{axis}": size for part in ("grid", "block") for axis, size in zip("xyz", getattr(record, part))}}
        # A figure with a long formula is written as `block(rows, cols)`.
        if "(" in subject and subject.split("(")[0] in figures:
            size = figures[subject.split("(")[0]]
            # A dimension that is negative is below its floor.
            return [size, wrap(size, "s32")] if "." in subject.split("(")[0] else [size]
        evaluator = Evaluator(self.formulas["terms"], self.leaves(call))
        named = [(term[3] if term[0] == "input" else term[1], position) for position, term in enumerate(evaluator.terms)
                 if isinstance(term, list) and term[0] in ("input", "fact")]
        parameters = {position for name, position in named if name in call.inputs}
        named += [] if subject in self.inputs else self.formulas.get("locals", [])
        parsed = Subject(subject, {name for name, _ in named})
        # A user knows a parameter by its own sign, whichever the guard took it to have.
        readings = [{call.inputs[name] if name in call.inputs and position in parameters
                     else evaluator.value(position) for each, position in named if each == name} for name in parsed.names]
        return [Evaluator(parsed.terms, dict(zip(parsed.names, values))).value(parsed.whole) for values in product(*readings)]
