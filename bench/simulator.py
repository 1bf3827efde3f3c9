"""The simulator against published figures (`validate`), and how its time and memory grow (`speed`).

Both print the Markdown tables of docs/simulation.md.
"""

import argparse
import json
import os
import shlex
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

BASELINE = "--timings paper --schemes ECDSA-secp256k1"
RYZEN = "--timings pqcinblock-ryzen --schemes"


class Check(NamedTuple):
    case: str
    options: str
    published: dict[str, float]


class Usage(NamedTuple):
    cpu_s: float
    wall_s: float
    memory_mb: float


def checks() -> list[Check]:
    mesh = f"{BASELINE} --scenario mesh"
    nine = f"{mesh} --hash-power 30,29,12,11,8,5,3,1,1 --blocks 200000 --runs 100"
    many = f"{mesh} --nodes 1000 --delay 12s --blocks 5000 --runs 40"
    old = f"{BASELINE} --scenario bitcoin-2015"
    found = [
        Check("Nine miners, 10 s delay", nine, {"stale_percent": 1.31}),
        Check("Nine miners, 0.1 s delay", f"{nine} --delay 0.1s", {"stale_percent": 0.0131}),
    ]
    for interval, stale in (("600s", 1.96), ("60s", 16.7), ("12s", 50.0)):
        options = f"{many} --interval {interval}"
        found.append(Check(f"d / (T + d), 12 s in {interval}", options, {"stale_percent": stale}))
    for chain, scheme, milliseconds in (
        ("bitcoin", "P-384", 687.60),
        ("bitcoin", "ML-DSA-65", 63.63),
        ("ethereum", "P-521", 51.80),
        ("ethereum", "ML-DSA-87", 7.65),
    ):
        options = f"{RYZEN} {scheme} --scenario pqcinblock-{chain}"
        found.append(Check(f"PQCinBlock {chain}, {scheme}", options, {"block_verify_ms": milliseconds}))
    for size, interval, relay, median, p90, stale in (
        ("535kB", "600s", "compact", 0.90, 2.15, 0.1),
        ("535kB", "600s", "full", 2.45, 4.55, 0),
        ("8MB", "600s", "compact", 1.29, 5.39, 0),
        ("8MB", "600s", "full", 28.2, 51.3, 3.8),
        ("535kB", "12s", "compact", 0.94, 2.23, 9.6),
        ("8MB", "12s", "compact", 1.33, 5.27, 15.4),
    ):
        options = f"{BASELINE} --scenario simblock --runs 30 --block-size {size} --interval {interval}"
        published = {"arrival_p50_s": median, "arrival_p90_s": p90, "stale_percent": stale}
        found.append(Check(f"SimBlock, {size} in {interval}, {relay}", f"{options} --relay {relay}", published))
    old += " --runs 4 --blocks 500"
    found.append(Check("Bitcoin as reported in 2016", old, {"arrival_p50_s": 8.7, "stale_percent": 0.41}))
    for size, interval, median, stale in (
        ("100kB", "600s", 3.18, 0.32),
        ("1MB", "600s", 27.67, 3.17),
        ("4MB", "600s", 133.3, 11.85),
        ("8MB", "600s", 571.5, 29.97),
        ("100kB", "60s", 3.313, 3.31),
        ("1MB", "60s", 544.2, 48.66),
        ("100kB", "10s", 4.276, 17.38),
        ("1MB", "10s", 2980, 81.74),
    ):
        options = f"{old} --block-size {size} --interval {interval}"
        published = {"arrival_p50_s": median, "stale_percent": stale}
        found.append(Check(f"Gervais et al., {size} in {interval}", options, published))
    return found


def validate(program: str) -> None:
    names = {"arrival_p50_s": "median s", "arrival_p90_s": "90% s", "stale_percent": "stale %", "block_verify_ms": "ms"}
    print("| Case | Figures | Published | Ours |\n| --- | --- | --- | --- |")
    for check in checks():
        command = [program, "simulate", *check.options.split(), "--format", "json"]
        row = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"][0]
        cells = (
            check.case,
            " / ".join(names[field] for field in check.published),
            " / ".join(f"{value:g}" for value in check.published.values()),
            " / ".join(f"{row[field]:.{4 if field.endswith('ms') else 3}g}" for field in check.published),
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def usage_of(command: list[str]) -> Usage:
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{shlex.join(command)} failed")
    return Usage(used.ru_utime + used.ru_stime, time.monotonic() - start, used.ru_maxrss / 1e3)


def speed(program: str, simblock: str | None) -> None:
    one_run = f"{BASELINE} --scenario simblock --runs 1"
    cases = {
        f"{nodes:,} nodes, {blocks:,} blocks": f"{one_run} --nodes {nodes} --blocks {blocks}"
        for nodes, blocks in ((6000, 100), (60_000, 100), (6000, 1000), (10_000, 100), (100_000, 100))
    }
    for chain in ("bitcoin", "ethereum"):
        cases[f"PQCinBlock's {chain} campaign"] = f"--timings pqcinblock-ryzen --scenario pqcinblock-{chain}"
    # The cases take turns, so that they meet the same moods of the host.
    rounds = [
        {case: usage_of([program, "simulate", *options.split()]) for case, options in cases.items()}
        for _ in range(3)
    ]
    usages = {case: sorted(one[case] for one in rounds)[1] for case in cases}
    if simblock:
        usages["SimBlock, 6,000 nodes, 100 blocks"] = usage_of(shlex.split(simblock))
    first = next(iter(usages.values()))
    print("| Work | CPU (s) | Over the first | Wall (s) | Memory (MB) |\n| --- | --- | --- | --- | --- |")
    for case, used in usages.items():
        print(f"| {case} | {used.cpu_s:.3g} | {used.cpu_s / first.cpu_s:.3g} | {used.wall_s:.3g} | {used.memory_mb:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["validate", "speed"])
    parser.add_argument("--program", default=str(Path(__file__).resolve().parent.parent / "build" / "pqledger"))
    parser.add_argument("--simblock", metavar="COMMAND", help="runs SimBlock with 6,000 nodes for 100 blocks")
    arguments = parser.parse_args()
    if arguments.task == "validate":
        validate(arguments.program)
    else:
        speed(arguments.program, arguments.simblock)


if __name__ == "__main__":
    main()
