"""Runs clang-tidy on each unit of the sanitize build, unless the same content has passed before.

That build has one unit a folder. Most of clang-tidy's time goes to the standard headers, so this is
several times quicker than going file by file. Version 22 is the first that runs no checks on them,
which makes it three times quicker again.
Arguments narrow the run to the units whose path holds one of them.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "pqledger" / "tidy"
# The compiler's warnings are the build's concern. At its default depth, the analyzer alone would
# take most of the time that CI has.
EXTRA = ["-w", "-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=10000"]


class Unit(NamedTuple):
    file: str
    directory: str
    command: list[str]


def read_units() -> list[Unit]:
    units = []
    for entry in json.loads((ROOT / "build" / "sanitize" / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        del words[words.index("-o") : words.index("-o") + 2]
        command = [word for word in words if word != "-c"]
        units.append(Unit(entry["file"], entry["directory"], command))
    return units


def relocatable(text: bytes) -> bytes:
    """So that a fresh clone in another folder finds the same results."""
    return text.replace(os.fsencode(ROOT), b"")


@cache
def digest_of(path: str) -> bytes:
    return hashlib.sha256(relocatable(Path(path).read_bytes())).digest()


def inputs_of(unit: Unit) -> list[str]:
    rule = subprocess.check_output([*unit.command, "-M"], cwd=unit.directory, text=True)
    paths = re.findall(r"(?:\\ |[^\s\\])+", rule.partition(": ")[2])
    return [os.path.normpath(Path(unit.directory, path.replace("\\ ", " "))) for path in paths]


@cache
def tool_digest() -> bytes:
    version = subprocess.check_output([TIDY, "--version"]).partition(b"\n")[0]
    return version + digest_of(str(ROOT / ".clang-tidy")) + digest_of(__file__)


def lint(unit: Unit) -> tuple[bool, list[str]]:
    """Whether the unit passes, and the files that it covers."""
    inputs = inputs_of(unit)
    key = hashlib.sha256(tool_digest() + relocatable(shlex.join(unit.command).encode()))
    for path in inputs:
        key.update(digest_of(path))
    stamp = CACHE / key.hexdigest()
    if stamp.exists():
        return True, inputs
    flags = [word for word in unit.command[1:] if word != unit.file]
    # The analyzer follows included .cpp files only from a file with this word in its name.
    source = Path(unit.file)
    if source.parent.name == "Unity":
        lines = [line for line in source.read_text().splitlines() if line.startswith("#include")]
        source = source.with_name("UnifiedSource.cpp")
        source.write_text("".join(f"{line}  // NOLINT(bugprone-suspicious-include)\n" for line in lines))
    result = subprocess.run(
        [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source, "--", *flags, *EXTRA],
        cwd=unit.directory,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0, inputs


def main(filters: list[str]) -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    units = [unit for unit in read_units() if not filters or any(f in unit.file for f in filters)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lint, units))
    covered = {path for _, inputs in results for path in inputs}
    folders = ("src", "tests", "examples")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp")]
    unbuilt = [] if filters else [path for path in sources if str(path) not in covered]
    for path in unbuilt:
        print(f"{path}: no target compiles this file, so nothing checks it")
    failed = sum(not passed for passed, _ in results)
    print(f"clang-tidy: {len(units)} units, {failed} with findings")
    return 1 if failed or unbuilt or not units else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
