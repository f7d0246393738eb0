"""What `check` says of a program's kernels, against what its runs did.

Each launch that ran must be one that the results give to its kernel. If a GPU refuses it, that launch must be failing,
unchecked, beyond a ceiling or a floor, or against an assumption that it lists, and then so is its kernel. Each exception quotes its reason from the manual."""
from __future__ import annotations

import re
from collections import Counter, defaultdict

from evaluate import Gap, Overflow
from generate import PLAIN_FILE
from gpus import DEFAULT_SMEM, GPUS, NO_OPT_IN, Record, is_empty, refused_parts
from predict import Claim
from program import Call, Json, Program, Run

ASSUMPTIONS = ("no-overflow", "not-empty", "grid-x", "opt-in-ran-first")
PART_OF_RULE = {"registers": "block", "block-size": "block", "launch-bounds": "block", "grid-size": "grid",
                "cooperative": "grid", "cluster": "cluster", "shared-memory": "dynamic_smem"}


def is_later_call(run: Run, record: Record) -> bool:
    """By the manual "a first call has the default limit". This one has the opt-in of a call that came to the same launch before it."""
    first = next((each for _, each in run.records if (each.site, each.symbol) == (record.site, record.symbol)), record)
    return first is not record and record.dynamic_smem > DEFAULT_SMEM and first.opt_in == record.opt_in


class Comparison:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.counts: Counter[str] = Counter()
        self.faults: dict[tuple[int, str], str] = {}  # the first of each kind in each case
        self.claims: dict[tuple[int, str], list[Claim]] = defaultdict(list)  # by case and target
        self.case_of_place = {site.place: site.case for site in program.sites}
        self.case_of_seed = {case.seed: index for index, case in enumerate(program.cases)}
        for kernel in program.checked["kernels"]:
            for launch in kernel["launches"]:
                self.add(Claim(launch, kernel["symbol"]), kernel["target"])
            if re.search(r"(plain|bounded)_[sfo]\d", kernel["name"]):
                self.counts["kernels"] += 1
                self.counts["kernels proved"] += {launch["outcome"] for launch in kernel["launches"]} == {"proved"}
        for launch in (launch for results in program.saved for launch in results.get("inferred", []) if not launch["symbol"]):
            for gpu in GPUS:
                self.add(Claim(launch, None), gpu.name)

    def add(self, claim: Claim, target: str) -> None:
        """A launch on a library's line belongs to the case whose kernel it has."""
        seed = re.search(r"(?:plain|bounded)_[sfo](\d+)", claim.symbol or "")
        case = self.case_of_place.get(claim.place, self.case_of_seed[int(seed[1])] if seed else None)
        why = claim.launch.get("why", [])
        if claim.launch.get("outcome") == "unchecked" and not (why and all(each.get("file") and each.get("line") for each in why)):
            self.faults.setdefault((case or 0, "an unchecked launch does not say why"), f"at {claim.place}: {why}")
        if case is not None:
            self.claims[case, target].append(claim)

    def fault(self, kind: str, call: Call, place: tuple[str, int], detail: object) -> None:
        if (call.case, kind) not in self.faults:
            text = next((site.line.text for site in self.program.sites if site.place == place), "")
            self.faults[call.case, kind] = (f"with {call.inputs}, unseen {call.unseen} (spread {call.spread}), on "
                                            f"{call.gpu.name}, at {place[0]}:{place[1]}\n{text}\n  {detail}")

    def matches(self, claim: Claim, call: Call, record: Record) -> bool:
        if claim.place != self.program.sites[record.site].place or claim.symbol not in (None, record.symbol):
            return False
        prediction = claim.predict(call)
        return bool(prediction.is_made) and prediction.agrees(record)

    def check_run(self, run: Run) -> None:
        self.counts["runs"] += 1
        if run.is_undefined:
            self.counts["undefined runs"] += 1
            return
        claims = self.claims[run.call.case, run.call.gpu.name]
        unmatched = set(claims)
        for call, record in run.records:
            fitting = [claim for claim in claims if self.matches(claim, call, record)]
            unmatched.difference_update(claim for claim in fitting if claim.is_alike_in(call, run.call))
            self.check_record(call, record, claims, fitting)
        for claim in claims:
            if claim in unmatched and self.must_be_made(claim, run):
                self.fault("a formula gives a launch that did not run", run.call, claim.place,
                           f"{claim.symbol} {claim.predict(run.call).figures}")

    def must_be_made(self, claim: Claim, run: Run) -> bool:
        # "A program that gives up when [its opt-in] is refused has failed", so the guard does not follow it there.
        return (not claim.is_blank and claim.predict(run.call).is_made == 1 and not run.has_refusal
                and all(self.bears_on(stop, claim, call) for call, stop in run.stops))

    def bears_on(self, stop: Record, claim: Claim, call: Call) -> bool:
        """`assumed` is that "no assert or throw that bears on it has stopped it": one whose test has the launch's inputs."""
        tests = [each for each in self.claims[call.case, call.gpu.name] if self.matches(each, call, stop)]
        return bool(tests) and all(not each.predict(call).has_lost and each.own_inputs <= claim.own_inputs for each in tests)

    def check_record(self, call: Call, record: Record, claims: list[Claim], fitting: list[Claim]) -> None:
        _, place, line = self.program.sites[record.site]
        judged = [claim for claim in fitting if claim.symbol]
        refused = refused_parts(call.gpu, record)
        is_known = any(not claim.predict(call).has_lost for claim in judged)
        is_read = any(not claim.is_blank for claim in judged)
        if place[0] != PLAIN_FILE and ((line.is_followed and not is_known) or (line.is_plain and not is_read)):
            self.fault("a launch that must be followed is not", call, place, record)
        if "tested" not in record.symbol:
            self.count(line.is_plain, is_known, judged, record)
        if not judged:
            self.check_unread(call, record, claims, bool(fitting), refused)
        else:
            if not any(claim.has_numbers_of(record) for claim in judged):
                self.fault("a figure that is given as a number differs", call, place, f"{record}, but {judged[0].stated.figures}")
            for part in refused:
                if not any(self.admits(claim, part, call, record) for claim in judged):
                    said = {key: judged[0].launch.get(key) for key in ("outcome", "unproved", "ceilings", "floors", "assumes")}
                    self.fault("a proof or a ceiling has a counterexample", call, place, f"{record}, but {said}")

    def count(self, is_plain: bool, is_known: bool, judged: list[Claim], record: Record) -> None:
        self.counts["launches"] += 1
        self.counts["plain launches"] += is_plain
        self.counts["plain launches fully known"] += is_plain and is_known
        self.counts["launches under a proof"] += any(claim.launch["outcome"] == "proved" for claim in judged)
        self.counts["launches under a ceiling"] += any(claim.launch.get("ceilings") for claim in judged)
        self.counts["launches above a floor"] += any(claim.launch.get("floors") for claim in judged)
        self.counts["launches proved by an opt-in"] += record.dynamic_smem > DEFAULT_SMEM and any(
            claim.launch["outcome"] == "proved" for claim in judged)

    def check_unread(self, call: Call, record: Record, claims: list[Claim], has_nameless: bool, refused: set[str]) -> None:
        """No launch of its kernel gives the record. An unchecked one may stand for it, unless its line was misread."""
        place = self.program.sites[record.site].place
        own = [claim for claim in claims if claim.symbol == record.symbol]
        here = [claim.predict(call)[:2] for claim in claims if claim.place == place and claim.symbol in (None, record.symbol)]
        if (has_nameless or not here) and any(claim.is_blank and claim.launch["outcome"] == "unchecked" for claim in own):
            return
        is_proved = all(claim.launch["outcome"] == "proved" for claim in own)
        self.fault("a proved kernel has a launch that is refused" if refused and is_proved
                   else "no launch in the results gives one that ran", call, place, f"{record}, but {here}")

    def admits(self, claim: Claim, part: str, call: Call, record: Record) -> bool:
        """Whether the results allow for this part of the launch to be refused."""
        launch = claim.launch
        ceilings = [ceiling for ceiling in launch.get("ceilings", []) if PART_OF_RULE[ceiling["rule"]] == part]
        is_unchecked = launch["outcome"] == "unchecked"
        if launch["outcome"] == "fails" or (is_unchecked and part in launch.get("unproved", []) and not ceilings):
            return True
        # An unchecked launch claims no proof, and so lists no assumptions.
        assumes = ASSUMPTIONS if is_unchecked else launch["assumes"]
        has_empty = part in ("grid", "block") and is_empty(getattr(record, part))
        if (any(self.is_beyond(claim, edge, call, record) for edge in ceilings + launch.get("floors", []))
                or (part == "dynamic_smem" and record.opt_in == NO_OPT_IN and "opt-in-ran-first" in assumes)):
            return True
        # Where these leave the inputs out, the proof needs no floor for them, and no assumption that they do not overflow.
        is_left_out = (("not-empty" in assumes and is_empty(record.grid + record.block))
                       or ("grid-x" in assumes and (record.grid[0] >= 2**31 or claim.overflow_in_grid_x(call)))
                       or any(self.is_beyond(claim, edge, call, record) for edge in launch.get("ceilings", [])))
        # An input that overflows into an empty dimension is left out of the launch's other bounds too.
        is_left_out |= "no-overflow" in assumes and any(
            is_empty(getattr(record, each)) and claim.overflow(each, call) for each in ("grid", "block"))
        # Shared memory that is negative "has overflowed, and so has a block's dimension from 2^31". The driver takes a size in
        # 32 bits, and where that size is not known, the only sign of its wrap is a size far beyond any in the programs.
        is_negative = record.dynamic_smem >= (2**24 if Gap.ANY in claim.predict(call).figures[-2:-1] else 2**63)
        if ("no-overflow" in assumes or is_left_out) and (is_negative or claim.has_block_past_int(call, record)):
            return True
        # A ceiling or a floor on a formula is shown without its conversions, and holds only where they change nothing.
        is_on_formula = any(edge["of"] not in claim.inputs for edge in launch.get("ceilings", []) + launch.get("floors", []))
        if "no-overflow" in assumes and is_on_formula and claim.is_converted(call):
            return True
        # No bound is proved for a launch that has an empty dimension anyway.
        if is_left_out and is_empty(record.grid + record.block):
            return True
        # An input with which a value wraps on its way to the figure is left out of a ceiling, and out of a proof unless
        # the program then caps that value. A cluster's limit rests on the grid too, and a cooperative grid's on the rest.
        others = ("grid",) if part == "cluster" else ("block", "dynamic_smem") if part == "grid" and record.cooperative else ()
        overflow = max(claim.overflow(each, call) for each in (part, *others))
        # Shared memory "too large for its opt-in's `int` has overflowed".
        is_beyond_int = part == "dynamic_smem" and launch["opt_in"] and record.dynamic_smem >= 2**31
        return ("no-overflow" in assumes or is_left_out) and (
            is_beyond_int or overflow >= (Overflow.CAPPED if ceilings or has_empty else Overflow.OPEN))

    def is_beyond(self, claim: Claim, edge: Json, call: Call, record: Record) -> bool:
        try:
            values = claim.values_of(edge["of"], call, record)
        except ValueError as error:
            self.fault("a ceiling or a floor is on something that is not in its formulas", call, claim.place, f"{edge}: {error}")
            return True
        # An unsteady call does not know its inputs from out of sight. The steady ones test those edges.
        return any(call.spread > 1 if value is Gap.ANY else value is Gap.NONE
                   or not edge.get("least", value) <= value <= edge.get("most", value) for value in values)

    def check_witness(self, claim: Claim, runs: list[Run]) -> None:
        """The runs have the witness's inputs, and values of the others with which `when` may hold. They come in pairs, each
        a process's first call and its second, since an opt-in in another function is taken to have been made."""
        self.counts["failures"] += 1
        is_shown = False
        for pair in zip(runs[::2], runs[1::2]):
            first = pair[0]
            made = [record for run in pair for call, record in run.records
                    if claim.is_alike_in(call, run.call) and self.matches(claim, call, record)]
            # "A program that gives up when it is refused has failed."
            if claim.symbol in first.refused or any(refused_parts(first.call.gpu, record) for record in made):
                is_shown = True
            # "A condition that is lost may hold". If it did not, the record is another launch's on the same line.
            elif made and claim.predict(first.call).is_made == 1 and not first.is_undefined and not is_later_call(first, made[0]):
                self.fault("a witness does not fail", first.call, claim.place, f"{claim.launch.get('witness')} gives {made[0]}")
        self.counts["failures shown"] += is_shown
