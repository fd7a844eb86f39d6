"""Runs a kernel on polynomials: its `asm!` blocks, and the Rust between them."""

import ast

from facts import Facts
from machine import Machine, shift_left
from polynomial import Polynomial, lift
from source import Assignment, Block, Kernel, Unknown

# The flag that each instruction takes as a carry.
CARRIES = {"adc": "CF", "adcx": "CF", "adox": "OF", "sbb": "CF", "rcr": "CF"}


class Run:
    """With `dropped`, the instruction of that number loses the carry that it should take."""

    def __init__(self, facts: Facts, dropped: int | None = None) -> None:
        self.facts = facts
        self.dropped = dropped
        self.words: dict[str, Polynomial] = {}
        self.arrays: dict[str, list[Polynomial]] = {}
        self.instructions: list[str] = []
        # The numbers of the instructions that took a carry which was not plainly 0.
        self.carries: list[int] = []
        # Those that took such a 0, and only added or subtracted another.
        self.idle: set[int] = set()
        # What RDX held on entry to each block that sets it.
        self.factors: list[Polynomial] = []

    def result(self, kernel: Kernel) -> list[Polynomial]:
        for statement in kernel.statements:
            if isinstance(statement, Block):
                self._block(statement)
            else:
                self._assign(statement)
        return self._array(kernel.result)

    def _block(self, block: Block) -> None:
        self.facts.start_block()
        machine = Machine(self.facts)
        for operand in block.operands:
            match operand.direction, operand.value:
                case "in", ast.Call(ast.Attribute(array, "as_ptr"), []) if block.may_read_memory:
                    machine.arrays[operand.name] = self._array(array)
                case "out", _:
                    machine.registers[operand.name] = self.facts.new()
                case _, value:
                    machine.registers[operand.name] = self._word(value)
        outputs = [operand for operand in block.operands if operand.direction != "in"]
        machine.writable = {operand.name for operand in outputs}
        if "rdx" in machine.registers.keys() - machine.writable:
            self.factors.append(machine.registers["rdx"])

        self.execute(machine, block.instructions)
        for operand in outputs:
            self._store(operand.value, machine.registers[operand.name])

    def execute(self, machine: Machine, instructions: list[str]) -> None:
        for instruction in instructions:
            if flag := CARRIES.get(instruction.split()[0]):
                if machine.flag(flag) != 0:
                    self.carries.append(len(self.instructions))
                elif machine.read(instruction.split(", ")[1]) == 0:
                    self.idle.add(len(self.instructions))
                if self.dropped == len(self.instructions):
                    machine.flags[flag] = lift(0)
            self.instructions.append(instruction)
            machine.execute(instruction)

    def _assign(self, assignment: Assignment) -> None:
        match assignment.target, assignment.value:
            case ast.List(targets), array:
                for target, word in zip(targets, self._array(array), strict=True):
                    self._store(target, word)
            case ast.Name(name), ast.List() as array:
                self.arrays[name] = self._array(array)
            case target, value:
                self._store(target, self._word(value))

    def _store(self, target: ast.expr, word: Polynomial) -> None:
        match target:
            case ast.Name(name):
                self.words[name] = word
            case ast.Subscript(ast.Name(name), ast.Constant(int(index))):
                self.arrays[name][index] = word
            case _:
                raise Unknown(ast.unparse(target))

    def _array(self, expression: ast.expr) -> list[Polynomial]:
        match expression:
            case ast.Name(name) if name in self.arrays:
                return list(self.arrays[name])
            case ast.List([ast.List() as low, ast.List() as high]):
                return self._array(low) + self._array(high)
            case ast.List(elements):
                return [self._word(element) for element in elements]
        raise Unknown(ast.unparse(expression))

    def _word(self, expression: ast.expr) -> Polynomial:
        match expression:
            case ast.Constant(int(value)):
                return lift(value)
            case ast.Name(name) if name in self.words:
                return self.words[name]
            case ast.Subscript(array, ast.Constant(int(index))):
                return self._array(array)[index]
            case ast.BinOp(a, ast.LShift(), ast.Constant(int(count))):
                return shift_left(self.facts, self._word(a), count)
            case ast.Call(ast.Attribute(a, "wrapping_add"), [b]):
                return self.facts.split(self._word(a) + self._word(b))[1]
            case ast.Call(ast.Attribute(a, "wrapping_mul"), [b]):
                return self.facts.split(self._word(a) * self._word(b))[1]
        raise Unknown(ast.unparse(expression))
