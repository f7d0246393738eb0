"""The value of a saved formula. It shares no code with the guard."""
from __future__ import annotations

import enum
import operator
from typing import Any, Callable, Mapping, Union


class Gap(enum.Enum):
    ANY = "any value"
    NONE = "no value"

    def __repr__(self) -> str:
        return self.value


Value = Union[int, Gap]


class Overflow(enum.IntEnum):
    """Whether a value wrapped on its way to a term."""
    NONE = 0
    CAPPED = 1  # and then went through a `min` or a `%`
    OPEN = 2


def wrap(value: int, kind: str) -> int:
    """`kind` is a sign and a width, as in "u32". A width of 0 is not known."""
    bits = int(kind[1:]) or 64
    least = 0 if kind[0] == "u" else -(2 ** (bits - 1))
    return (value - least) % 2**bits + least


def divide(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


BINARY: dict[str, Callable[[int, int], Value]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_, "|": operator.or_,
    "^": operator.xor, "min": min, "max": max,
    "<": lambda a, b: int(a < b),
    "==": lambda a, b: int(a == b),
    "/": lambda a, b: divide(a, b) if b else Gap.NONE,
    "%": lambda a, b: a - divide(a, b) * b if b else Gap.NONE,
    "<<": lambda a, b: a << b if 0 <= b < 64 else Gap.NONE,
    ">>": lambda a, b: a >> b if 0 <= b < 64 else Gap.NONE,
}


def inputs_under(terms: list[Any], positions: list[int]) -> set[str]:
    """A term names only earlier ones, so one pass from the end finds them all."""
    reached, names = set(positions), set()
    for position, term in reversed(list(enumerate(terms))):
        if position in reached and isinstance(term, list):
            if term[0] == "input":
                names.add(term[3])
            elif term[0] not in ("unsigned", "lost"):
                reached.update(operand for operand in term[1:] if isinstance(operand, int))
    return names


class Evaluator:
    """One list of terms, under one value for each input and fact."""

    def __init__(self, terms: list[Any], leaves: Mapping[str, Value]) -> None:
        self.terms = terms
        self.leaves = leaves
        self.values: dict[int, Value] = {}
        self.overflows: dict[int, Overflow] = {}
        self.has_lost = False

    def value(self, index: int) -> Value:
        if index not in self.values:
            term = self.terms[index]
            self.values[index] = term if isinstance(term, int) else self.compute(*term)
        return self.values[index]

    def compute(self, op: str, *operands: Any) -> Value:
        if op == "unsigned":
            return wrap(operands[0], "u64")
        if op == "fact":
            return self.leaves[operands[0]]
        if op == "input":
            # Clang's IR has no signs, so the guard may take the same bits for a value of the other sign.
            given = self.leaves.get(operands[2], Gap.ANY)
            return given if isinstance(given, Gap) else wrap(given, operands[0])
        if op == "lost":
            self.has_lost = True
            return Gap.ANY
        if op == "if":
            return self.choose(*operands)
        if op in ("wrap", "fit"):
            return self.convert(op, operands[0], self.value(operands[1]))
        a, b = self.value(operands[0]), self.value(operands[1])
        if (a, op, b) == (Gap.ANY, "%", 1):
            return 0
        if isinstance(a, Gap) or isinstance(b, Gap):
            return Gap.NONE if Gap.NONE in (a, b) else Gap.ANY
        return BINARY[op](a, b)

    def choose(self, condition: int, first: int, second: int) -> Value:
        test = self.value(condition)
        if test is Gap.ANY:
            return self.value(first) if self.value(first) == self.value(second) else Gap.ANY
        return test if test is Gap.NONE else self.value(first if test else second)

    def convert(self, op: str, kind: str, value: Value) -> Value:
        if isinstance(value, Gap):
            return value
        wrapped = wrap(value, kind)
        return wrapped if op == "wrap" or wrapped == value else Gap.NONE

    def overflow(self, index: int) -> Overflow:
        if index not in self.overflows:
            term = self.terms[index]
            self.overflows[index] = Overflow.NONE if isinstance(term, int) else self.find_overflow(index, *term)
        return self.overflows[index]

    def find_overflow(self, index: int, op: str, *operands: Any) -> Overflow:
        """By the manual, a wrap does not count if it only feeds a test, or a mask or a cast of 16 bits or fewer."""
        # Where the guard takes an input to have the other sign, that stands for the program's conversion of it.
        if op == "input":
            return Overflow.NONE if self.value(index) == self.leaves.get(operands[2], Gap.ANY) else Overflow.OPEN
        if op in ("wrap", "fit"):
            if op == "wrap" and int(operands[0][1:]) <= 16:
                return Overflow.NONE
            # A conversion that gives an input back its true sign is the guard's own, and none of the program's.
            source = self.terms[operands[1]]
            if isinstance(source, list) and source[0] == "input" and self.value(index) == self.leaves.get(source[3]):
                return Overflow.NONE
            return Overflow.OPEN if self.value(index) != self.value(operands[1]) else self.overflow(operands[1])
        if op == "if":
            test = self.value(operands[0])
            return max(map(self.overflow, operands[1:] if isinstance(test, Gap) else [operands[1 if test else 2]]))
        is_mask = op == "&" and any(isinstance(self.terms[each], int) and 0 <= self.terms[each] < 2**16 for each in operands)
        if op not in BINARY or op in ("<", "==") or is_mask:
            return Overflow.NONE
        return min(max(map(self.overflow, operands)), Overflow.CAPPED if op in ("min", "%") else Overflow.OPEN)
