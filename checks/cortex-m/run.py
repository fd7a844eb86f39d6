"""Runs the checks on emulated microcontrollers. `.ci/steps/cortex-m.sh` sets up the toolchain."""

import argparse
import sys
from collections.abc import Callable

import answers
import footprint
import leaks
from board import PROFILES, TARGETS, Build, Failed


def check_answers(core: str) -> None:
    answers.check(*Build(core, "s").programs("everything"))


def check_footprint(core: str) -> None:
    footprint.check(Build(core, "s"))


def check_traces(core: str) -> None:
    for build in (Build(core, level) for level in PROFILES):
        [program] = build.programs("leaks")
        leaks.check_traces(program, str(build))


def check_wiping(core: str) -> None:
    leaks.check_wiping(*Build(core, "s").programs("everything"))


CHECKS: dict[str, Callable[[str], None]] = {
    "answers": check_answers,
    "footprint": check_footprint,
    "traces": check_traces,
    "wiping": check_wiping,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--core", action="append", choices=TARGETS, help="by default, each")
    parser.add_argument("--check", action="append", choices=CHECKS, help="by default, each")
    arguments = parser.parse_args()
    status = 0
    for core in arguments.core or TARGETS:
        for name in arguments.check or CHECKS:
            try:
                CHECKS[name](core)
            except Failed as reason:
                print(f"FAILED: {reason}")
                status = 1
            sys.stdout.flush()
    return status


if __name__ == "__main__":
    sys.exit(main())
