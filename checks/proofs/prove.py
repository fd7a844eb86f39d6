"""Proves the MULX/ADX kernels, and then fails to prove them with one carry dropped."""

import argparse
import random
import re
import sys
from collections import Counter

import source
from contracts import prove
from facts import Unproved


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="?", default="", help="a pattern, such as 'P224|4-word'")
    parser.add_argument("--mutants", type=int, help="a sample of this size, instead of all")
    arguments = parser.parse_args()
    kernels = source.read(source.KERNELS.read_text())
    kernels = [kernel for kernel in kernels if re.search(arguments.kernels, kernel.name)]
    if not kernels:
        parser.error("no kernel has such a name")

    mutants = []
    for kernel in kernels:
        try:
            runs = prove(kernel)
        except (Unproved, source.Unknown) as reason:
            print(f"{kernel.name} is NOT proved: {reason}")
            return 1
        carries = sorted({number for run in runs for number in run.carries})
        mutants += [(kernel, number, runs[0].instructions[number]) for number in carries]
    print(f"proved {len(kernels)} kernels, which take {len(mutants)} carries", flush=True)

    if arguments.mutants is not None:
        mutants = random.Random(0).sample(mutants, min(arguments.mutants, len(mutants)))
    reasons: Counter[str] = Counter()
    for kernel, number, instruction in mutants:
        try:
            prove(kernel, dropped=number)
            print(f"{kernel.name} needs no carry in `{instruction}`, at {number}", flush=True)
        except Unproved as reason:
            reasons[str(reason)] += 1
    print(f"rejected {reasons.total()} of {len(mutants)} mutants: {dict(reasons)}")
    return int(reasons.total() < len(mutants))


if __name__ == "__main__":
    sys.exit(main())
