"""Which protocol repeats best at equal budget? (The main paper's RQ3, by experiment.)

Each protocol measures the verification of the paper's twelve schemes in several separate processes,
on an idle machine and beside a load that this script starts and stops. The protocols take turns, so
that they meet the same moods of the host.
"""

import argparse
import json
import multiprocessing
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "pqledger"
BASELINE = "ECDSA-secp256k1"


class Ratio(NamedTuple):
    value: float
    low: float | None
    high: float | None
    kept_percent: float
    quiet: bool


def burn(cpu: int, seconds: float) -> None:
    """Vector work, memory traffic or arithmetic on one core, in spells of up to a second."""
    os.sched_setaffinity(0, {cpu})
    rng = random.Random(cpu)
    memory = bytearray(64 << 20)
    left, right = bytearray(12 << 10), bytearray(12 << 10)
    kinds: list[Callable[[], object]] = [
        # The C library compares with its widest vectors, and these buffers stay in the first cache.
        lambda: [left == right for _ in range(1000)],
        lambda: bytes(memory),
        lambda: pow(3, 1 << 2000, (1 << 2203) - 1),
    ]
    parent = os.getppid()
    stop = time.monotonic() + seconds
    while time.monotonic() < stop and os.getppid() == parent:
        work, spell_end = rng.choice(kinds), time.monotonic() + rng.uniform(0.1, 1)
        while time.monotonic() < spell_end:
            work()
        time.sleep(rng.uniform(0.1, 1))


@contextmanager
def load(seconds: float) -> Iterator[None]:
    """Runs on every core, the measuring one too, and ends by itself if this script is killed."""
    cpus = os.sched_getaffinity(0)
    workers = [multiprocessing.Process(target=burn, args=(cpu, seconds)) for cpu in cpus]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()
            worker.join()


def ratios(program: Path, *arguments: str) -> dict[str, Ratio]:
    done = subprocess.run([program, *arguments, "--format", "json"], capture_output=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr.decode())
    return {
        row["scheme"]: Ratio(
            row["ratio"], row["ratio_ci_low"], row["ratio_ci_high"], row["kept_percent"], row["figure"] == "quiet"
        )
        for row in json.loads(done.stdout)["rows"]
        if row["operation"] == "verify" and row["scheme"] != BASELINE
    }


def summary(processes: list[dict[str, Ratio]], pooled: dict[str, Ratio]) -> list[str]:
    """The cells of one row, under the headings that main() prints."""
    variations, covered, half_widths, kept, quiet_errors = [], [], [], [], []
    for scheme, truth in pooled.items():
        values = [process[scheme].value for process in processes]
        variations.append(statistics.stdev(values) / statistics.mean(values))
        for value, low, high, kept_percent, quiet in (process[scheme] for process in processes):
            kept.append(kept_percent / 100)
            # A missing interval covers nothing.
            covered.append(low is not None and high is not None and low <= truth.value <= high)
            if low is not None and high is not None:
                half_widths.append((high - low) / 2 / value)
            if quiet:
                quiet_errors.append(abs(value / truth.value - 1))
    intervals = ["none", "none"]
    if half_widths:
        intervals = [f"{statistics.mean(covered):.0%}", f"{statistics.mean(half_widths):.2%}"]
    return [
        f"{statistics.mean(variations):.2%}",
        *intervals,
        f"{statistics.mean(kept):.0%}",
        f"{len(quiet_errors)} of {len(kept)}",
        f"{max(quiet_errors):.1%}" if quiet_errors else "none",
    ]


def experiment(options: argparse.Namespace, condition: str, folder: Path) -> None:
    files: dict[str, list[str]] = {protocol: [] for protocol in options.protocols}
    results: dict[str, list[dict[str, Ratio]]] = {protocol: [] for protocol in options.protocols}
    longest = 3 * options.processes * len(options.protocols) * (options.seconds + 1)
    with load(longest) if condition == "loaded" else nullcontext():
        for number in range(options.processes):
            for protocol in options.protocols:
                files[protocol].append(str(folder / f"{condition}-{protocol}-{number}.jsonl"))
                flags = f"--protocol {protocol} --seconds {options.seconds} --runs 1 --seed {number}"
                flags += f" --operations {options.operations} --out"
                results[protocol].append(
                    ratios(options.program, "measure", *flags.split(), files[protocol][-1])
                )
    for protocol in options.protocols:
        pooled = ratios(options.program, "analyze", *files[protocol])
        cells = [condition, protocol, *summary(results[protocol], pooled)]
        print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    protocols, conditions = ["sequential", "paper", "quiet"], ["idle", "loaded"]
    parser.add_argument("--processes", type=int, default=10, choices=range(2, 101), metavar="N")
    parser.add_argument("--seconds", type=float, default=10, help="of each process")
    parser.add_argument("--operations", default="verify", help="that share the budget")
    parser.add_argument("--protocols", nargs="+", default=protocols, choices=protocols)
    parser.add_argument("--conditions", nargs="+", default=conditions, choices=conditions)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the run files")
    options = parser.parse_args()
    if not options.program.exists():
        parser.error(f"{options.program} is missing; `scripts/run --version` builds it")

    print("| Machine | Protocol | Mean CV | Coverage | Mean half-width | Kept | Quiet ratios | Worst of those |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        for condition in options.conditions:
            experiment(options, condition, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
