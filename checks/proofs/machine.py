"""What the instructions do, after Intel's Software Developer's Manual, volume 2.

A word is a polynomial whose value is from 0 to 2^64 - 1. A flag that an instruction leaves
undefined, or sets in a way that no kernel uses, is dropped, and reading it is an error.
"""

import re

from facts import WORD, Facts, Unproved
from polynomial import Polynomial, lift
from source import Unknown


class Machine:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.registers: dict[str, Polynomial] = {}
        self.writable: set[str] = set()
        self.arrays: dict[str, list[Polynomial]] = {}
        # CF and OF are 0 or 1. ZF is held as the word that it tests.
        self.flags: dict[str, Polynomial] = {}

    def execute(self, instruction: str) -> None:
        split, decide, read, write = self.facts.split, self.facts.decide, self.read, self.write
        mnemonic, _, operands = instruction.partition(" ")
        if ":e}" in operands and mnemonic not in ("mov", "xor"):
            raise Unknown(instruction)
        match [mnemonic, *operands.split(", ")]:
            case ["mov", a, b] if a.endswith(":e}"):
                write(a, split(read(b, immediate_bits=33), 32)[1])
            case ["mov", a, b]:
                write(a, read(b, immediate_bits=65))
            case ["lea", a, b] if match := re.fullmatch(r"\[(\{\w+\}) \+ (\{\w+\})\]", b):
                write(a, split(read(match[1]) + read(match[2]))[1])
            case ["mulx", high, low, b]:
                halves = split(read("rdx") * read(b))
                write(low, halves[1])
                write(high, halves[0])
            case ["add" | "adc", a, b]:
                carry, total = split(read(a) + read(b) + self._carry_if(mnemonic == "adc"))
                write(a, total)
                self.flags = {"CF": carry, "ZF": total}
            case ["adcx" | "adox", a, b]:
                flag = "CF" if mnemonic == "adcx" else "OF"
                self.flags[flag], total = split(read(a) + read(b) + self.flag(flag))
                write(a, total)
            case ["sub" | "sbb", a, b]:
                write(a, self._subtract(read(a) - read(b) - self._carry_if(mnemonic == "sbb")))
            case ["cmp", a, b]:
                self._subtract(read(a) - read(b))
            case ["neg", a]:
                write(a, self._subtract(read(a) * -1))
            case ["inc", a]:
                write(a, split(read(a) + 1)[1])
                self.flags = {}
            case ["stc", ""]:
                self.flags["CF"] = lift(1)
            case ["xor", a, b] if a == b:
                write(a, lift(0))
                self.flags = {"CF": lift(0), "OF": lift(0)}
            case ["and", a, b]:
                write(a, self._and(read(a), read(b)))
                self.flags = {}
            case ["or", a, b]:
                write(a, self._or(read(a), read(b)))
                self.flags = {}
            case ["shl", a, count]:
                write(a, shift_left(self.facts, read(a), _count(count)))
                self.flags = {}
            case ["shr", a, count]:
                rest, lost = split(read(a), _count(count))
                write(a, rest)
                self.flags = {"CF": lost} if count == "1" else {}
            case ["shrd", a, b, count]:
                entering = shift_left(self.facts, read(b), 64 - _count(count))
                write(a, split(read(a), _count(count))[0] + entering)
                self.flags = {}
            case ["rcr", a, "1"]:
                rest, lowest = split(read(a), 1)
                write(a, rest + self.flag("CF") * (WORD // 2))
                self.flags = {"CF": lowest}
            case ["bt", a, "0"]:
                self.flags = {"CF": split(read(a), 1)[1]}
            case ["cmovnc", a, b]:
                write(a, read(a if decide(self.flag("CF")) else b))
            case ["cmovnz", a, b]:
                tested = self.flag("ZF")
                write(a, read(b if self.facts.range(tested)[0] > 0 or decide(tested) else a))
            case _:
                raise Unknown(instruction)

    def read(self, operand: str, immediate_bits: int = 32) -> Polynomial:
        if re.fullmatch(r"-?(0x[0-9a-f]+|\d+)", operand):
            # Only MOV has a wide immediate. The others extend the sign of 32 bits.
            if int(operand, 0).bit_length() < immediate_bits:
                return lift(int(operand, 0) % WORD)
        elif match := re.fullmatch(r"\[\{(\w+)\} \+ (\d+)\]", operand):
            array, (index, misaligned) = self.arrays.get(match[1], []), divmod(int(match[2]), 8)
            if index < len(array) and not misaligned:
                return array[index]
        elif _register(operand) in self.registers:
            return self.registers[_register(operand)]
        raise Unknown(f"cannot read {operand}")

    def write(self, operand: str, word: Polynomial) -> None:
        if _register(operand) not in self.writable:
            raise Unknown(f"cannot write {operand}")
        self.registers[_register(operand)] = word

    def flag(self, name: str) -> Polynomial:
        if name not in self.flags:
            raise Unknown(f"{name} has no known value")
        return self.flags[name]

    def _carry_if(self, is_used: bool) -> Polynomial:
        return self.flag("CF") if is_used else lift(0)

    def _subtract(self, difference: Polynomial) -> Polynomial:
        negated_borrow, word = self.facts.split(difference)
        self.flags = {"CF": negated_borrow * -1, "ZF": word}
        return word

    def _and(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """For a mask of low bits, which may be none or all."""
        mask = self.facts.decide(b)
        if mask & (mask + 1):
            raise Unproved("AND with bits that are not the lowest")
        return self.facts.split(a, mask.bit_length())[1] if mask else lift(0)

    def _or(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """For a b whose bits are all above those of a."""
        if b % (1 << self.facts.range(a)[1].bit_length()) != 0:
            raise Unproved("OR of bits that may overlap")
        return a + b


def shift_left(facts: Facts, word: Polynomial, count: int) -> Polynomial:
    return facts.split(word, 64 - count)[1] * (1 << count)


def _register(operand: str) -> str:
    match = re.fullmatch(r"\{(\w+)(:e)?\}|(rdx)", operand)
    if not match:
        raise Unknown(operand)
    return match[1] or match[3]


def _count(operand: str) -> int:
    if not (operand.isdecimal() and 0 < int(operand) < 64):
        raise Unknown(f"a shift by {operand}")
    return int(operand)
