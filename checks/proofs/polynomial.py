"""Polynomials with integer coefficients, in variables that are numbered."""

from __future__ import annotations

from collections.abc import Iterable

# Its variables in rising order, with repeats for powers. The empty one is 1.
Monomial = tuple[int, ...]


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        sums: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            sums[monomial] = sums.get(monomial, 0) + coefficient
        self.terms = {monomial: total for monomial, total in sums.items() if total}

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return Polynomial([*self.terms.items(), *lift(other).terms.items()])

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        return Polynomial(
            (tuple(sorted(left + right)), a * b)
            for right, b in lift(other).terms.items()
            for left, a in self.terms.items()
        )

    def __mod__(self, modulus: int) -> Polynomial:
        return Polynomial((monomial, c % modulus) for monomial, c in self.terms.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial | int) and self.terms == lift(other).terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def variables(self) -> list[int]:
        return sorted({variable for monomial in self.terms for variable in monomial})

    def substitute(self, values: dict[int, Polynomial]) -> Polynomial:
        terms: list[tuple[Monomial, int]] = []
        for monomial, coefficient in self.terms.items():
            term = Polynomial([(tuple(v for v in monomial if v not in values), coefficient)])
            for variable in monomial:
                if variable in values:
                    term *= values[variable]
            terms += term.terms.items()
        return Polynomial(terms)


def lift(value: Polynomial | int) -> Polynomial:
    return value if isinstance(value, Polynomial) else Polynomial([((), value)])


def variable(number: int) -> Polynomial:
    return Polynomial([((number,), 1)])
