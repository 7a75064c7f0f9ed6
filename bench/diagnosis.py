"""Measures how often and how fast `fftscope explain` names faults that NumPy programs plant.

python3 bench/diagnosis.py accuracy [--cases 200] [--size 600] [--verbose]
python3 bench/diagnosis.py speed [--sides 512,4096]
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, Callable

import numpy as np
import scipy.fft
from planter import Case, fitted, plant, spoil


def explain(program: str, case: Case, folder: Path) -> tuple[Any, float, float, float]:
    """The result, the wall and CPU seconds, and the peak memory in bytes."""
    np.save(folder / "in.npy", case.input)
    np.save(folder / "out.npy", case.output)
    command = [program, "explain", str(folder / "in.npy"), str(folder / "out.npy"), "--json", *case.options]
    start = time.perf_counter()
    memory = 0
    with open(folder / "result.json", "wb") as result:
        process = subprocess.Popen(command, stdout=result)
    # The peak that wait4 reports starts from this script's own.
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
            memory = int(peak[1]) * 1024
        time.sleep(0.01)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode not in (0, 1):
        raise SystemExit(f"status {process.returncode} for {case.story}")
    return (
        json.loads((folder / "result.json").read_bytes()),
        wall,
        ended[2].ru_utime + ended[2].ru_stime,
        memory,
    )


def named(result: Any) -> list[frozenset[str]]:
    return [frozenset(cause["id"] for cause in e["causes"]) for e in result["explanations"]]


def grade(case: Case, result: Any, is_correct: bool) -> str:
    if result["verdict"] == "match":
        return "right" if is_correct else "wrong"
    if result["verdict"] == "unexplained":
        return "wrong" if is_correct else "missed" if case.causes else "right"
    if named(result)[0] == case.causes:
        return "right"
    if case.causes in named(result):
        return "tied"
    # Two planted faults can together be one other.
    return "simpler" if len(named(result)[0]) < len(case.causes) else "wrong"


def accuracy(arguments: argparse.Namespace, folder: Path) -> None:
    grades = ["right", "tied", "simpler", "missed", "wrong"]
    print("| Planted | " + " | ".join(grades) + " | CPU s a case |\n" + "|---" * (len(grades) + 2) + "|")
    for count, title in [
        (0, "nothing"),
        (1, "1 cause"),
        (2, "2 causes"),
        (3, "3 causes"),
        (-1, "no known cause"),
    ]:
        if arguments.only is not None and count not in arguments.only:
            continue
        tally: Counter[str] = Counter()
        seconds = 0.0
        for seed in range(arguments.seed, arguments.seed + arguments.cases):
            rng = np.random.default_rng([seed, count + 1])
            size = int(arguments.size * 4 ** rng.uniform(-1, 1))
            case = spoil(rng, size) if count < 0 else plant(rng, count, size)
            result, _, cpu, _ = explain(arguments.program, case, folder)
            mark = grade(case, result, count == 0)
            tally[mark] += 1
            seconds += cpu
            if arguments.verbose and mark != "right":
                answer = [sorted(ids) for ids in named(result)] or result["verdict"]
                print(f"  {mark} {seed}: {case.story} => {answer}")
        cells = [title, *(str(tally[mark]) for mark in grades), f"{seconds / arguments.cases:.2f}"]
        print("| " + " | ".join(cells) + " |", flush=True)


def speed(arguments: argparse.Namespace, folder: Path) -> None:
    print("| Side | Output | Named | Wall s | CPU s | Memory / complex array |\n|---|---|---|---|---|---|")
    rng = np.random.default_rng(0)
    for side in arguments.sides:
        x = rng.standard_normal((side, 2 * side), np.float32).view(np.complex64)
        outputs: dict[str, Callable[[Any], Any]] = {
            "right": lambda x: scipy.fft.fft2(x),
            "scaled": lambda x: scipy.fft.fft2(x, norm="ortho"),
            "short copy, centred, scaled": lambda x: np.fft.fftshift(
                scipy.fft.fft2(fitted(x.ravel()[: x.size // 3], x.shape), norm="forward")
            ),
            "short copy, centred, magnitude": lambda x: np.abs(
                np.fft.fftshift(scipy.fft.fft2(fitted(x.ravel()[: x.size // 2], x.shape)))
            ),
            "unrelated": lambda x: scipy.fft.fft2(x * np.abs(x)),
        }
        for title, output in outputs.items():
            case = Case(x, output(x), [], frozenset(), title)
            result, wall, cpu, memory = explain(arguments.program, case, folder)
            answer = " + ".join(sorted(named(result)[0])) if named(result) else result["verdict"]
            print(
                f"| {side} | {title} | {answer} | {wall:.2f} | {cpu:.2f} | {memory / x.nbytes:.1f} |",
                flush=True,
            )


def main() -> None:
    def numbers(text: str) -> list[int]:
        return [int(part) for part in text.split(",")]

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["accuracy", "speed"])
    parser.add_argument("--program", default=str(Path(__file__).parent.parent / "build/bin/fftscope"))
    parser.add_argument("--cases", type=int, default=200, help="in each row")
    parser.add_argument("--size", type=int, default=600, help="typical number of elements")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--only", type=numbers, help="rows, by their number of causes; -1 is the last")
    parser.add_argument("--sides", type=numbers, default=[512, 4096])
    parser.add_argument("--verbose", action="store_true", help="list the cases that are not right")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (accuracy if arguments.measure == "accuracy" else speed)(arguments, Path(folder))


if __name__ == "__main__":
    main()
