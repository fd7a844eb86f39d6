"""What each kernel promises, as the traits `Kernel` and `Arithmetic` state it."""

from collections.abc import Iterator

from facts import WORD, Facts
from polynomial import Polynomial, lift
from run import Run
from solver import prove_at_most, prove_zero
from source import Kernel, Unknown


def prove(kernel: Kernel, dropped: int | None = None) -> list[Run]:
    """Returns the run of each path, or raises `Unproved`."""
    runs = []
    for facts in paths():
        runs.append(Run(facts, dropped))
        _prove_path(kernel, runs[-1])
    return runs


def paths() -> Iterator[Facts]:
    """Counts through the choices in binary. Each run appends those that it meets."""
    choices: list[int] = []
    yield Facts(choices)
    while 0 in choices:
        while choices.pop():
            pass
        choices.append(1)
        yield Facts(choices)


def arguments(kernel: Kernel, run: Run) -> list[Polynomial]:
    """Gives the run a, b and p, with all that a kernel may assume of them."""

    def argument(name: str, most: int) -> Polynomial:
        tops = (min(WORD - 1, most >> 64 * i) for i in range(kernel.words))
        run.arrays[name] = [run.facts.new(0, top) for top in tops]
        run.facts.assumptions.append(lift(most) - _number(run.arrays[name]))
        return _number(run.arrays[name])

    anything = WORD**kernel.words - 1
    if prime := kernel.prime:
        a_is_free = prime.is_montgomery and kernel.operation == "mul"
        a = argument("a", anything if a_is_free else prime.p - 1)
        return [a, argument("b", prime.p - 1), lift(prime.p)]
    numbers = [argument(name, anything) for name in "abp"]
    inverse = run.words["negated_inverse"] = run.facts.new()
    run.facts.negated_inverses = (*run.arrays["p"][0].variables(), *inverse.variables())
    return numbers


def _prove_path(kernel: Kernel, run: Run) -> None:
    a, b, p = arguments(kernel, run)
    result, r = _number(run.result(kernel)), WORD**kernel.words
    if prime := kernel.prime:
        r = r if prime.is_montgomery else 1
        errors = {
            "mul": result * r - a * b,
            "square": result * r - a * a,
            "add": result - (a + b),
            "sub": result - (a - b),
            "half": result * 2 - a,
        }
    else:
        errors = {
            "product": result - a * b,
            "square": result - a * a,
            "reduce": result * r - (a + _number(run.factors) * p),
        }
    if kernel.operation not in errors:
        raise Unknown(f"{kernel.name} has no contract")
    prove_zero(run.facts, errors[kernel.operation], prime.p if prime else None)
    if prime or kernel.operation == "reduce":
        prove_at_most(run.facts, result, p - 1 if prime else p)


def _number(words: list[Polynomial]) -> Polynomial:
    return sum((word * WORD**i for i, word in enumerate(words)), lift(0))
