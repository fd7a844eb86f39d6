"""What is known on one path through a kernel: bounded integers, and equations between them."""

from dataclasses import dataclass
from math import prod

from polynomial import Monomial, Polynomial, lift, variable

WORD = 1 << 64


class Unproved(Exception):
    """A claim that does not follow from the facts."""


@dataclass(frozen=True)
class Equation:
    """`zero` is 0. It is solved for `pivot`, whose coefficient is a power of two."""

    zero: Polynomial
    pivot: int
    block: int


class Facts:
    def __init__(self, choices: list[int]) -> None:
        self.bounds: list[tuple[int, int]] = []
        self.equations: list[Equation] = []
        # Each of these is 0 or more.
        self.assumptions: list[Polynomial] = []
        # Two variables whose product is -1 modulo 2^64.
        self.negated_inverses: Monomial = ()
        # The discarded carries that may not be 0, once `prove_zero` has found them.
        self.discarded: list[int] = []
        # Which value each call of `decide` takes. Calls past the end take 0, and add it here.
        self.choices = choices
        self.splits: dict[tuple[Polynomial, int], tuple[Polynomial, Polynomial]] = {}
        self._decided = 0
        self._block = 0
        # The low words of this block's results, modulo 2^64, in terms of what came before it.
        self._residues: dict[int, Polynomial] = {}

    def new(self, least: int = 0, most: int = WORD - 1) -> Polynomial:
        self.bounds.append((least, most))
        return variable(len(self.bounds) - 1)

    def start_block(self) -> None:
        self._block += 1
        self._residues = {}

    def range(self, value: Polynomial) -> tuple[int, int]:
        least = most = 0
        for monomial, coefficient in value.terms.items():
            ends = sorted(coefficient * end for end in self.monomial_range(monomial))
            least, most = least + ends[0], most + ends[1]
        return least, most

    def monomial_range(self, monomial: Monomial) -> tuple[int, int]:
        lows, highs = ([self.bounds[v][end] for v in monomial] for end in (0, 1))
        assert len(monomial) < 2 or min(lows) >= 0
        return prod(lows), prod(highs)

    def split(self, value: Polynomial, bits: int = 64) -> tuple[Polynomial, Polynomial]:
        """The quotient and remainder by 2^bits, rounding down."""
        if (value, bits) not in self.splits:
            self.splits[value, bits] = self._split(value, bits)
        return self.splits[value, bits]

    def _split(self, value: Polynomial, bits: int) -> tuple[Polynomial, Polynomial]:
        least, most = self.range(value)
        if least >> bits == most >> bits:
            return lift(least >> bits), value - (least >> bits << bits)
        if most - least == 1:
            # A mask is being made.
            return self._split(lift(self.decide(value)), bits)
        high = self.new(least >> bits, most >> bits)
        residue = self._residue(value)
        if bits == 64 and self._is_word(residue):
            # Two words that are congruent are equal. So a Montgomery round clears its lowest word.
            low, [pivot] = residue, high.variables()
        else:
            # A square is 0 or 1 modulo 4.
            low = self.new(0, (1 << bits) - (3 if bits > 1 and _is_square(value) else 1))
            # What elimination leaves must be the part that may be discarded.
            [pivot] = (high if bits == 1 else low).variables()
            if bits == 64:
                self._residues[pivot] = residue
        self.equations.append(Equation(high * (1 << bits) + low - value, pivot, self._block))
        return high, low

    def _residue(self, value: Polynomial) -> Polynomial:
        terms = []
        for monomial, coefficient in value.substitute(self._residues).terms.items():
            if self.negated_inverses and set(self.negated_inverses) <= set(monomial):
                rest = list(monomial)
                for factor in self.negated_inverses:
                    rest.remove(factor)
                terms.append((tuple(rest), -coefficient))
            else:
                terms.append((monomial, coefficient))
        return Polynomial(terms) % WORD

    def _is_word(self, value: Polynomial) -> bool:
        least, most = self.range(value)
        return least >= 0 and most < WORD

    def decide(self, value: Polynomial) -> int:
        """Follows one of two values. Another path takes the other."""
        least, most = self.range(value)
        if least == most:
            return least
        if most - least > 1:
            raise Unproved("a condition has more than two values")
        if self._decided == len(self.choices):
            self.choices.append(0)
        chosen = least + self.choices[self._decided]
        self._decided += 1
        self.assumptions += [value - chosen, lift(chosen) - value]
        return chosen

    def eliminate(self, value: Polynomial) -> Polynomial:
        """The value times a power of two, with no pivot left but in products.

        The carries that were passed on cancel, and those that were discarded remain.
        """
        for equation in reversed(self.equations):
            if coefficient := value.terms.get((equation.pivot,)):
                scale = equation.zero.terms[(equation.pivot,)]
                if coefficient % scale:
                    value, coefficient = value * scale, coefficient * scale
                value -= equation.zero * (coefficient // scale)
        return value


def _is_square(value: Polynomial) -> bool:
    return any(value == variable(v) * variable(v) for v in value.variables())
