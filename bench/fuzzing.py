"""Damaged documents against our own parsers. Run: python -m bench.fuzzing [--seconds N]

An input is accepted if all of it is read, and refused if any of it gets one of the product's own sentences.
Anything else is a crash: another exception, an answer that can't be stored or shown, or a hang.
"""

import argparse
import reprlib
import signal
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from bench.fuzz_targets import TARGETS, Target
from bench.report import print_machine, print_table

LONGEST = 200_000  # characters that a repeat adds: enough for quadratic work to show
HANG_SECONDS = 10


class Hang(BaseException):
    """Not an `Exception`, which a parser might catch."""


def input_of(name: str, seed: int, number: int) -> Any:
    return TARGETS[name].make(Random(f"{name} {seed} {number}"), LONGEST)


def _interrupt(*_: object) -> None:
    raise Hang


def _outcome(target: Target, given: Any) -> str:
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        return "accepted" if target.accepts(given) else "refused"
    except (Exception, Hang) as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
        return f"{type(error).__name__} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def fuzz(name: str, seed: int, seconds: float) -> list[object]:
    outcomes, slowest, end = Counter[str](), (0.0, 0), time.thread_time() + seconds
    while time.thread_time() < end:
        given = input_of(name, seed, number := outcomes.total())
        start = time.thread_time()
        outcome = _outcome(TARGETS[name], given)
        slowest = max(slowest, (time.thread_time() - start, number))
        if outcome not in ("accepted", "refused", *outcomes):
            print(f"input_of({name!r}, {seed}, {number}): {outcome}: {reprlib.repr(given)}", flush=True)
        outcomes[outcome] += 1
    tried, accepted, refused = outcomes.total(), outcomes["accepted"], outcomes["refused"]
    counts = (f"{each:,}" for each in (tried, accepted, refused, tried - accepted - refused))
    return [name, *counts, f"{slowest[0] * 1000:,.0f} ms (no. {slowest[1]})"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of CPU time for each parser")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=TARGETS, action="append")
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, _interrupt)
    warnings.filterwarnings("ignore", module="openpyxl")
    print_machine()
    rows = [fuzz(name, options.seed, options.seconds) for name in options.only or TARGETS]
    print_table(["Parser", "Inputs", "Accepted", "Refused", "Crashes", "Slowest input, CPU"], rows)
    raise SystemExit(any(row[4] != "0" for row in rows))


if __name__ == "__main__":
    main()
