"""Reads the kernels from the Rust file that is compiled. A line of no known form is an error."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).parents[2] / "crates/secant-arith/src/prime/adx/kernels.rs"


class Unknown(Exception):
    """Text that the checker has no meaning for."""


@dataclass(frozen=True)
class Operand:
    name: str
    direction: str
    value: ast.expr


@dataclass(frozen=True)
class Block:
    instructions: list[str]
    operands: list[Operand]
    may_read_memory: bool


@dataclass(frozen=True)
class Assignment:
    target: ast.expr
    value: ast.expr


@dataclass(frozen=True)
class Prime:
    p: int
    is_montgomery: bool


@dataclass(frozen=True)
class Kernel:
    name: str
    operation: str
    words: int
    # None where the modulus is data.
    prime: Prime | None
    statements: list[Block | Assignment]
    result: ast.expr


def read(text: str) -> list[Kernel]:
    kernels = []
    impls = r"^impl (?:Kernel|Arithmetic)<(\d+)> for (\w+) \{\n(.*?)^\}"
    # The contracts know the parameters by name, so their order is fixed here.
    parameters = r"a: [^,]+?(?:, b: [^,]+?|, p: [^,]+, negated_inverse: u64)?"
    functions = rf"^    fn (\w+)\(&?self, {parameters}\) -> [^\n]* \{{\n(.*?)^    \}}"
    for words, owner, items in re.findall(impls, text, re.M | re.S):
        prime = None if owner == "Adx" else _prime(text, owner, items)
        for operation, body in re.findall(functions, items, re.M | re.S):
            *lines, result = (line.strip() for line in body.splitlines())
            name = f"{owner if prime else words + '-word'} {operation}"
            statements = list(_statements(iter(lines)))
            kernels.append(
                Kernel(name, operation, int(words), prime, statements, _expression(result))
            )
    blocks = sum(isinstance(s, Block) for kernel in kernels for s in kernel.statements)
    if blocks != text.count("asm!"):
        raise Unknown("assembly outside the kernels")
    return kernels


def _prime(text: str, name: str, items: str) -> Prime:
    [words] = re.findall(rf"impl SpecialPrime<\d+> for {name} \{{\n +const P: .* = (.*);", text)
    [form] = re.findall(r"const IS_MONTGOMERY: bool = (true|false);", items)
    p = sum(word << 64 * i for i, word in enumerate(ast.literal_eval(words)))
    return Prime(p, form == "true")


def _statements(lines: Iterator[str]) -> Iterator[Block | Assignment]:
    for line in lines:
        if line == "asm!(":
            yield _block(" ".join(iter(lines.__next__, ");")))
        elif match := re.fullmatch(r"let mut (\w+) = \[0u64; (\d+)\];", line):
            yield Assignment(_expression(match[1]), _expression(str([0] * int(match[2]))))
        elif match := re.fullmatch(r"let (\[[\w, ]+\]) = \*?(\w+);", line):
            yield Assignment(_expression(match[1].replace("mut ", "")), _expression(match[2]))
        elif match := re.fullmatch(r"(\w+\[\d+\]) = (\w+);", line):
            yield Assignment(_expression(match[1]), _expression(match[2]))
        elif not re.fullmatch(r"let \([\w, ]+\): \((u64, ?)+\);|//.*|unsafe \{|\}", line):
            raise Unknown(line)


def _block(text: str) -> Block:
    match = re.fullmatch(r'((?:"[^"]*", )+)(.*), options\(pure, (nomem|readonly), nostack\),', text)
    if not match:
        raise Unknown(text)
    operands = [_operand(operand) for operand in match[2].split(", ")]
    return Block(re.findall(r'"([^"]*)"', match[1]), operands, match[3] == "readonly")


def _operand(text: str) -> Operand:
    # `lateout` and `inlateout` may share a register with an input, and are left out on purpose.
    if match := re.fullmatch(r"(\w+) = (in|out|inout)\(reg\) (.+)", text):
        return Operand(match[1], match[2], _expression(match[3]))
    if match := re.fullmatch(r'(in|out)\("rdx"\) (.+)', text):
        return Operand("rdx", match[1], _expression(match[2]))
    raise Unknown(text)


def _expression(text: str) -> ast.expr:
    """The few Rust expressions between the blocks are Python's too, but for a literal's suffix."""
    return ast.parse(re.sub(r"(?<=[0-9a-f])u64\b", "", text), mode="eval").body
