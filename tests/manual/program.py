"""Runs command lines as a user would type them, but with measurements cut short."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

PROGRAM = Path(os.environ["PQLEDGER"])

# What makes each command brief, unless the line sets that flag itself.
ONE_SHORT_RUN = {"--seconds": "0.3", "--runs": "1"}
BRIEFLY = {
    "study": ONE_SHORT_RUN,
    "measure": ONE_SHORT_RUN,
    "chain": {"--seconds": "0.05", "--transactions": "10"},
    "certs": {"--seconds": "0.1", "--build-up-to": "8"},
    **dict.fromkeys(("capacity", "advise", "replay", "simulate", "reproduce"), {"--seconds": "0.3"}),
}


def shortened(line):
    words = line.split()
    if "--timings" in words or "--merge" in words:
        return line
    flags = "".join(f" {flag} {value}" for flag, value in BRIEFLY.get(words[1], {}).items() if flag not in words)
    return line.replace(f" {words[1]}", f" {words[1]}{flags}", 1)


def run(line, folder):
    """The standard output of a line that must succeed."""
    path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", line],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"`{line}` ended with {done.returncode}:\n{done.stderr}"
    return done.stdout


@cache
def commands():
    return re.findall(r"^  ([a-z]+) ", run("pqledger --help", "."), re.MULTILINE)


@cache
def flags_of(command):
    return set(re.findall(r"^  (?:-h,)?(--[a-z0-9-]+)", run(f"pqledger {command} --help", "."), re.MULTILINE))
