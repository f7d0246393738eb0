"""Reads what a ceiling or a floor is on, such as `rows * max(cols, 4)`, into terms that evaluate.py takes.
It is taken as a user would take it: in whole numbers of any size, with only the casts that it shows."""
from __future__ import annotations

import re
from typing import Any, Iterable

# From the loosest. The guard brackets the operands of the operators on bits, so their order does not matter.
LEVELS = (("||",), ("&&",), ("<", ">=", "==", "!="), ("<<", ">>", "&", "|", "^"), ("+", "-"), ("*", "/", "%"))
OPPOSITES = {">=": "<", "!=": "=="}


class Subject:
    """Each name becomes a fact, since those are of any size. A text that it cannot read raises ValueError."""

    def __init__(self, text: str, names: Iterable[str]) -> None:
        known = "".join(rf"{re.escape(name)}(?!\w)|" for name in sorted(names, key=len, reverse=True))
        self.tokens = ["", *reversed(re.findall(known + r"\w+|<<|>>|>=|==|!=|&&|\|\||\S", text))]
        self.names = set(names) & set(self.tokens)
        self.terms: list[Any] = [0, 1]
        self.whole = self.choice()
        self.expect("")

    def add(self, term: Any) -> int:
        self.terms.append(term)
        return len(self.terms) - 1

    def expect(self, token: str) -> None:
        if self.tokens.pop() != token:
            raise ValueError(f"no '{token}'")

    def choice(self) -> int:
        test = self.infix(0)
        if self.tokens[-1] != "?":
            return test
        self.expect("?")
        first = self.choice()
        self.expect(":")
        return self.add(["if", test, first, self.choice()])

    def infix(self, level: int) -> int:
        if level == len(LEVELS):
            return self.operand()
        left = self.infix(level + 1)
        while self.tokens[-1] in LEVELS[level]:
            sign, right = self.tokens.pop(), self.infix(level + 1)
            logic = {"||": ["if", left, 1, right], "&&": ["if", left, right, 0]}
            left = self.add(logic.get(sign, [OPPOSITES.get(sign, sign), left, right]))
            left = self.add(["==", left, 0]) if sign in OPPOSITES else left
        return left

    def operand(self) -> int:
        token = self.tokens.pop()
        if token in self.names:
            return self.add(["fact", token])
        if token in ("-", "!"):
            return self.add(["-" if token == "-" else "==", 0, self.operand()])
        if token == "(":
            inner = self.choice()
        elif cast := re.fullmatch(r"(u?)int(\d+)_t", token):
            return self.add(["wrap", (cast[1] or "s") + cast[2], self.operand()])
        elif token in ("min", "max"):
            self.expect("(")
            first = self.choice()
            self.expect(",")
            inner = self.add([token, first, self.choice()])
        else:
            return self.add(int(token))
        self.expect(")")
        return inner
