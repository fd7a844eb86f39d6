"""Checks that imports point down, and that the group layer names no protocol."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CRATES = Path(__file__).parent.parent / "crates"

# From the bottom up. The modules of one string share a room.
ROOMS = {
    "secant": [
        "error",
        "bytes held held_bare_metal memory names random secret_bytes wipe",
        "hash",
        "curve",
        "key",
        "protocol",
        "format",
        "interop",
    ],
    "secant-group": [
        "basis",
        "parameters coordinates shared wiped",
        "law",
        "recode",
        "multiply",
        "erased",
    ],
}

PROTOCOL_WORDS = re.compile(
    r"ecdsa|ecdh|ecies|ecmqv|diffie|\bpace\b|signature|sign(?:ing|er)|(?-i:Key)|verif|digest|crypt(?!ograph)"
    r"|(?<![a-z])(?:nonce|(?<!by_)keys?(?![a-z]))",
    re.IGNORECASE,
)


def code_of(path: Path) -> str:
    """The text without comments and without its tests, which may use anything."""
    text = re.split(r"#\[cfg\((?:all\()?test\b.*\]\s*mod \w+ \{", path.read_text())[0]
    return re.sub(r"//.*", "", text)


def first_segments(prefix: str, code: str) -> Iterator[str]:
    """The name that follows the prefix in each path, also in each branch of a `use` tree."""
    for match in re.finditer(rf"(?<![\w:]){prefix}([\w*]+|\{{[^;]*\}})", code):
        tree = match[1].removeprefix("{").removesuffix("}")
        while "{" in tree:
            tree = re.sub(r"\{[^{}]*\}", "", tree)
        yield from re.findall(r"(?:^|,)\s*([\w*]+)", tree)


def homes(root: str) -> dict[str, str]:
    """The module behind each name that the crate's root exports."""
    exports = re.findall(r"^pub use (\w+)::([^;]*);", root, re.MULTILINE)
    return {name: module for module, names in exports for name in re.findall(r"\w+", names)}


def upward_imports(crate: str) -> Iterator[str]:
    source = CRATES / crate / "src"
    level = {module: i for i, room in enumerate(ROOMS[crate]) for module in room.split()}
    home = homes(code_of(source / "lib.rs"))
    for path in sorted(source.rglob("*.rs")):
        parts = path.relative_to(source).with_suffix("").parts
        if parts[0] == "lib" or "tests" in parts:
            continue
        if parts[0] not in level:
            yield f"{path} is in no room"
            continue
        to_root = f"(?:crate::|{'super::' * len(parts)})"
        for name in first_segments(to_root, code_of(path)):
            module = name if name in level else home.get(name)
            if module is None or level[module] > level[parts[0]]:
                yield f"{path} imports {name}, which is not in its room or below"


def protocol_words() -> Iterator[str]:
    for path in sorted((CRATES / "secant-group" / "src").rglob("*.*")):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if word := PROTOCOL_WORDS.search(line):
                yield f"{path}:{number} speaks of a protocol: {word[0]}"


if __name__ == "__main__":
    faults = [fault for crate in ROOMS for fault in upward_imports(crate)]
    sys.exit("\n".join([*faults, *protocol_words()]) or None)
