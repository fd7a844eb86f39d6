"""The checker against the CPU, and against text that it must refuse."""

import ctypes
import dataclasses
import itertools
import random
import re
import subprocess

import pytest

import source
from contracts import arguments, paths, prove
from facts import WORD, Facts, Unproved
from machine import Machine
from polynomial import lift
from run import Run

TEXT = source.KERNELS.read_text()
KERNELS = source.read(TEXT)
BLOCKS = {
    tuple(statement.instructions)
    for kernel in KERNELS
    for statement in kernel.statements
    if isinstance(statement, source.Block)
}
EDGES = [0, 1, 2, 0x1FF, 0x200, 2**32 - 1, 2**32, 2**63, WORD - 2**32, WORD - 2, WORD - 1]
FLAG_BITS = {"CF": 0, "ZF": 6, "OF": 11}


def names(program):
    return list(
        dict.fromkeys(re.findall(r"(?<=\{)\w+|rdx", " ".join(program).replace("mulx", "rdx")))
    )


def shape(instruction):
    """The instruction with its registers named by their order."""
    order = [name for name in names([instruction]) if name != "rdx" and "pointer" not in name]
    renamed = {name: f"r{i}" for i, name in enumerate(order)}
    return re.sub(r"(?<=\{)\w+", lambda name: renamed.get(name[0], "a_pointer"), instruction)


SHAPES = sorted({shape(instruction) for block in BLOCKS for instruction in block})


def c_function(number, program):
    """Runs the program on s[0] as the flags, and s[1], s[2], … as its registers."""
    lines = ["push %[flags]", "popfq", *program, "pushfq", "pop %[flags]"]
    text = re.sub(r"\{(\w+)\}", r"%[\1]", re.sub(r"\{(\w+):e\}", r"%k[\1]", "; ".join(lines)))
    operands = (
        f'[{name}] "+{"d" if name == "rdx" else "r"}" (s[{i}])'
        for i, name in enumerate(["flags", *names(program)])
    )
    return (
        f'void f{number}(unsigned long *s) {{ asm("{text}" : {", ".join(operands)} :: "memory"); }}'
    )


@pytest.fixture(scope="session")
def cpu(tmp_path_factory):
    programs = [*BLOCKS, *((instruction,) for instruction in SHAPES)]
    library = tmp_path_factory.mktemp("cpu") / "programs.so"
    code = "\n".join(itertools.starmap(c_function, enumerate(programs)))
    command = ["cc", "-O1", "-masm=intel", "-mno-red-zone", "-shared", "-o", library, "-xc", "-"]
    subprocess.run(command, input=code, text=True, check=True)
    loaded = ctypes.CDLL(library)
    functions = {program: loaded[f"f{i}"] for i, program in enumerate(programs)}

    def execute(machine, program):
        """Updates a machine that holds constants, and returns the flags."""
        arrays = {name: c_array(map(evaluate, words)) for name, words in machine.arrays.items()}
        flags = sum(evaluate(bit) << FLAG_BITS[name] for name, bit in machine.flags.items())
        registers = [
            ctypes.addressof(arrays[name]) if name in arrays else evaluate(machine.registers[name])
            for name in names(program)
        ]
        state = c_array([flags, *registers])
        functions[tuple(program)](state)
        for name, word in zip(names(program), state[1:], strict=True):
            if name not in arrays:
                machine.registers[name] = lift(word)
        return {name: state[0] >> bit & 1 for name, bit in FLAG_BITS.items()}

    return execute


def c_array(words):
    words = list(words)
    return (ctypes.c_uint64 * len(words))(*words)


def evaluate(polynomial, values=None):
    """A variable without a value is an output register that nothing has written yet."""
    known = {v: lift((values or {}).get(v, 0xBAD)) for v in polynomial.variables()}
    return polynomial.substitute(known).terms.get((), 0)


def test_the_kernels_are_all_read():
    assert (len(KERNELS), len({instruction.split()[0] for instruction in SHAPES})) == (54, 23)


@pytest.mark.parametrize("instruction", SHAPES)
def test_an_instruction_does_what_the_cpu_does(cpu, instruction):
    checked = 0
    for a, b, carry, overflow in itertools.product(EDGES, EDGES, [0, 1], [0, 1]):
        model, real = Machine(Facts([])), Machine(Facts([]))
        for machine in model, real:
            machine.registers = {"r0": lift(a), "r1": lift(b), "r2": lift(b), "rdx": lift(a ^ 1)}
            machine.writable = set(machine.registers)
            machine.arrays = {"a_pointer": [lift(b ^ i) for i in range(9)]}
            machine.flags = {"CF": lift(carry), "OF": lift(overflow), "ZF": lift(carry ^ overflow)}
        # The model holds ZF as a word that is 0 when it is set.
        model.flags["ZF"] = lift(1) - model.flags["ZF"]
        try:
            model.execute(instruction)
        except Unproved:
            assert instruction.split()[0] in ("and", "or")
            continue
        flags = cpu(real, [instruction])
        assert model.registers == real.registers
        for name, value in model.flags.items():
            assert flags[name] == (value == 0 if name == "ZF" else evaluate(value))
        checked += 1
    assert checked >= 100


def solve(facts, values):
    """Gives the other variables their values, and says whether this is the path that is taken."""
    for (value, bits), halves in facts.splits.items():
        for half, number in zip(halves, divmod(evaluate(value, values), 1 << bits), strict=True):
            if len(half.variables()) == 1:
                values.setdefault(half.variables()[0], number)
    return all(evaluate(assumption, values) >= 0 for assumption in facts.assumptions)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
def test_the_facts_are_true_of_a_run_on_the_cpu(cpu, kernel):
    """False facts would prove anything."""
    symbolic = []
    for facts in paths():
        run = Run(facts)
        arguments(kernel, run)
        inputs = {name: list(words) for name, words in run.arrays.items()}
        symbolic.append((facts, inputs, dict(run.words), run.result(kernel)))

    rng = random.Random(kernel.name)
    for _ in range(12):
        numbers = {}
        for name in "abp":
            words = (rng.choice([*EDGES, rng.getrandbits(64)]) for _ in range(kernel.words))
            number = sum(word << 64 * i for i, word in enumerate(words))
            numbers[name] = number % kernel.prime.p if kernel.prime else number | (name == "p")
        inverse = -pow(numbers["p"] | 1, -1, WORD) % WORD
        real = Run(Facts([]))
        real.execute = cpu
        real.words["negated_inverse"] = lift(inverse)
        for name, number in numbers.items():
            real.arrays[name] = [lift(number >> 64 * i & WORD - 1) for i in range(kernel.words)]
        expected = [evaluate(word) for word in real.result(kernel)]

        taken = 0
        for facts, arrays, words, result in symbolic:
            values = {word.variables()[0]: inverse for word in words.values()}
            for name, array in arrays.items():
                for word, given in zip(array, real.arrays[name], strict=True):
                    values[word.variables()[0]] = evaluate(given)
            if solve(facts, values):
                taken += 1
                assert all(evaluate(equation.zero, values) == 0 for equation in facts.equations)
                assert all(facts.bounds[v][0] <= x <= facts.bounds[v][1] for v, x in values.items())
                assert [evaluate(word, values) for word in result] == expected
        assert taken == 1


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
def test_no_instruction_only_adds_a_carry_that_is_plainly_zero(kernel: source.Kernel) -> None:
    """Such a carry gets no mutant, so the sweep would not show that it is idle."""
    assert not idle_on_every_path(kernel)


@pytest.mark.parametrize("planted", ['"adc {low}, 0"', '"mov {low:e}, 0", "adox {low}, {low}"'])
def test_a_planted_idle_carry_is_found(planted: str) -> None:
    clearing = '"xor {low:e}, {low:e}",'
    kernel = edited("P256 mul", clearing, f"{clearing} {planted},")
    assert len(idle_on_every_path(kernel)) == 1


def idle_on_every_path(kernel):
    idle = []
    for facts in paths():
        run = Run(facts)
        arguments(kernel, run)
        run.result(kernel)
        idle.append(run.idle)
    return set.intersection(*idle)


def edited(name, old, new):
    """The kernel, with the first such text of the file replaced."""
    before = next(kernel for kernel in KERNELS if kernel.name == name)
    start = TEXT.index(f"fn {before.operation}(", TEXT.index(f"for {name.split()[0]} {{"))
    text = TEXT[:start] + TEXT[start:].replace(old, new, 1)
    return next(kernel for kernel in source.read(text) if kernel.name == name)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"sbb {mask}, 0"', '"imul {mask}, {mask}"'),
        ('"add {a0}, {b0}"', '"adc {a0}, {b0}"'),
        ('"add {a0}, {b0}"', '"add {b0}, {a0}"'),
        ('"sbb {mask}, 0"', '"sbb {mask}, 0x80000000"'),
        ("= out(reg)", "= lateout(reg)"),
        ("unsafe {", "a0 ^= 1;\n        unsafe {"),
        ("a: &[u64; 4], b: &[u64; 4]", "b: &[u64; 4], a: &[u64; 4]"),
    ],
)
def test_text_without_a_meaning_is_an_error(old, new):
    with pytest.raises(source.Unknown):
        prove(edited("P256 add", old, new))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("P256 mul", "shl {low}, 32", "shl {low}, 31"),
        ("P256 mul", "b[3]", "b[2]"),
        ("P256 add", '"cmovnz {a2}, {d2}",', ""),
        ("P256 add", "{d0}, 0x1", "{d0}, 0x0"),
        ("P521 add", '"stc", "adc', '"add'),
        ("P384 mul", "wrapping_mul(0x100000001)", "wrapping_mul(0x100000003)"),
        ("Secp256k1 square", '"inc {top}",', ""),
    ],
)
def test_faults_other_than_carries_are_rejected(name, old, new):
    with pytest.raises(Unproved):
        prove(edited(name, old, new))


def test_a_result_that_is_congruent_but_not_reduced_is_rejected():
    add = next(kernel for kernel in KERNELS if kernel.name == "P224 add")
    blocks = [statement for statement in add.statements if isinstance(statement, source.Block)]
    with pytest.raises(Unproved, match="out of range"):
        prove(
            dataclasses.replace(add, statements=add.statements[: add.statements.index(blocks[1])])
        )
