"""Asks Z3 for the range facts.

Z3 gets a relaxation: each product is a variable of its own, and most variables are real. So what it
refutes is false, but what it cannot refute may be false too.
"""

from collections.abc import Iterable
from functools import cache

import z3  # type: ignore[import-untyped]

from facts import Equation, Facts, Unproved
from polynomial import Monomial, Polynomial, lift

# Z3's count of its own steps, which unlike a time limit gives the same verdict on any machine.
EFFORT = 2_000_000
# Its simplex wanders on some problems, which another seed then solves at once.
SEEDS = range(10)
# Discarded carries take one set of values, or two around a conditional subtraction.
MOST_CASES = 4


class Problem:
    """Equations and inequalities in SMT-LIB. Names go by first use, so like blocks read alike."""

    def __init__(self, facts: Facts, integers: Iterable[int]) -> None:
        self.facts = facts
        self.integers = {(variable,) for variable in integers}
        self.names: dict[Monomial, str] = {}
        self.lines: list[str] = []

    def term(self, value: Polynomial) -> str:
        terms = (f"(* {_number(c)} {self._name(m)})" for m, c in value.terms.items())
        return f"(+ 0 {' '.join(terms)})"

    def require(self, claim: str) -> None:
        self.lines.append(f"(assert {claim})")

    def add(self, equations: Iterable[Equation], assumptions: Iterable[Polynomial] = ()) -> None:
        for equation in equations:
            self.require(f"(= {self.term(equation.zero)} 0)")
        for assumption in assumptions:
            self.require(f"(>= {self.term(assumption)} 0)")

    def bound_products(self) -> None:
        """x·y is at most x times the largest y. Summed, that bounds a whole product."""
        for product in [monomial for monomial in self.names if len(monomial) == 2]:
            for x, y in {product, product[::-1]}:
                slack = Polynomial([((x,), self.facts.bounds[y][1]), (product, -1)])
                self.add([], [slack])

    def text(self) -> str:
        return "\n".join(self.lines)

    def _name(self, monomial: Monomial) -> str:
        if not monomial:
            return "1"
        if monomial not in self.names:
            name = self.names[monomial] = f"x{len(self.names)}"
            least, most = map(_number, self.facts.monomial_range(monomial))
            sort = "Int" if monomial in self.integers else "Real"
            self.lines.append(f"(declare-const {name} {sort})")
            self.require(f"(<= {least} {name} {most})")
        return self.names[monomial]


def prove_zero(facts: Facts, value: Polynomial, modulus: int | None) -> None:
    """That the value is 0, or a multiple of an odd modulus."""

    def reduced(rest: Polynomial) -> Polynomial:
        return rest % modulus if modulus else rest

    rest = reduced(facts.eliminate(value))
    for carry in rest.variables():
        if _is_zero_by_its_block(facts, carry):
            facts.bounds[carry] = (0, 0)
            rest = rest.substitute({carry: lift(0)})
    if rest == 0:
        return
    # The other carries depend on the whole kernel. Go through the values that they can take.
    carries = facts.discarded = rest.variables()
    problem = _whole(facts)
    names = [problem.term(Polynomial([((carry,), 1)])) for carry in carries]
    for _ in range(MOST_CASES + 1):
        model = _model(problem.text())
        if model is None:
            return
        values = [model.get(problem.names[carry,], 0) for carry in carries]
        if reduced(rest.substitute(dict(zip(carries, map(lift, values), strict=True)))) != 0:
            raise Unproved("the result may be wrong")
        case = (f"(= {name} {_number(v)})" for name, v in zip(names, values, strict=True))
        problem.require(f"(not (and true {' '.join(case)}))")
    raise Unproved("the discarded words take too many values")


def prove_at_most(facts: Facts, value: Polynomial, limit: Polynomial) -> None:
    problem = _whole(facts)
    problem.add([], [value - limit - 1])
    if _model(problem.text()) is not None:
        raise Unproved("the result may be out of range")


def _is_zero_by_its_block(facts: Facts, carry: int) -> bool:
    block = next((e.block for e in facts.equations if (carry,) in e.zero.terms), None)
    problem = Problem(facts, [carry])
    problem.add(equation for equation in facts.equations if equation.block == block)
    problem.require(f"(distinct {problem.term(Polynomial([((carry,), 1)]))} 0)")
    return _model(problem.text()) is None


def _whole(facts: Facts) -> Problem:
    is_linear = all(len(m) < 2 for equation in facts.equations for m in equation.zero.terms)
    problem = Problem(facts, range(len(facts.bounds)) if is_linear else facts.discarded)
    problem.add(facts.equations, facts.assumptions)
    problem.bound_products()
    return problem


@cache
def _model(text: str) -> dict[str, int] | None:
    """The integers of a solution, or None if there is none."""
    for seed in SEEDS:
        solver = z3.SimpleSolver(ctx=z3.Context())
        solver.set(rlimit=EFFORT, random_seed=seed)
        solver.from_string(text)
        verdict = solver.check()
        if verdict == z3.unsat:
            return None
        if verdict == z3.sat:
            model = solver.model()
            return {x.name(): model[x].as_long() for x in model if z3.is_int_value(model[x])}
    raise Unproved("Z3 gave up")


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"
