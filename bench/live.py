"""Times frames from Python's `viewer.update` to a drawn spectrum, in the whole window at 1366x768.

python3 bench/live.py cpu     # 1024², with no X server
python3 bench/live.py gpu     # 4096² uint16; needs CuPy, PyTorch, and a display on the GPU
"""

from __future__ import annotations

import argparse
import importlib
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "packaging/python"))
fftscope = importlib.import_module("fftscope")

# A prime, so that skipping frames at a steady pace cannot show the same one twice running.
DISTINCT_FRAMES = 7
WARM_UP_SECONDS = 3
PATIENCE_SECONDS = 30
MEBIBYTE = 1 << 20


def noise(size: int, dtype: str) -> list[Any]:
    random = np.random.default_rng(1)
    return [random.integers(0, 4096, (size, size)).astype(dtype) for _ in range(DISTINCT_FRAMES)]


def run(title: str, frames: Sequence[Any], rate: float, seconds: float, least: int = 1) -> None:
    """Offers frames at `rate` for `seconds`, and until `least` have been drawn."""
    with tempfile.NamedTemporaryFile("r") as log, open(log.name, "a") as output:
        # The window prints to the standard output that it inherits.
        usual = os.dup(1)
        os.dup2(output.fileno(), 1)
        viewer = fftscope.show(frames[0], block=False)
        os.dup2(usual, 1)
        os.close(usual)
        text = ""
        drawn = 0
        costs: list[float] = []
        start = due = None
        # Ctrl+C ends a long run early, with the figures so far.
        with suppress(KeyboardInterrupt):
            while start is None or time.monotonic() < start + seconds or drawn < least:
                before = time.monotonic()
                if not viewer.update(frames[len(costs) % len(frames)]):
                    sys.exit("the window has closed")
                costs.append(time.monotonic() - before)
                due = max((due or before) + 1 / rate, before)
                time.sleep(max(0, due - time.monotonic()))
                more = log.read()
                text += more
                drawn += more.count("\n") if start is not None and before > start else 0
                if start is None and not text and len(costs) > PATIENCE_SECONDS * rate:
                    viewer.close()
                    sys.exit("no spectrum was drawn")
                if start is None and text:
                    start = time.monotonic() + WARM_UP_SECONDS
        viewer.close()
    rows = np.loadtxt(text.splitlines()[:-1], ndmin=2)
    when, cpu, host, free = rows[rows[:, 0] > (start or 0)].T
    steps = len(when) - 1
    print(
        f"{title}: {steps / (when[-1] - when[0]):.1f} drawn a second of {rate:g} offered;"
        f" window {1000 * (cpu[-1] - cpu[0]) / steps:.1f} ms of CPU a frame;"
        f" update {1000 * np.median(costs):.2f} ms",
        flush=True,
    )
    if least > 1:
        for name, used in (("host", host), ("GPU, from the start", free[0] - free)):
            tenths = [f"{np.median(part) / MEBIBYTE:.0f}" for part in np.array_split(used, 10)]
            if name == "host" or free.any():
                print(f"  MiB in each tenth of {len(when)} frames, {name}: {' '.join(tenths)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("machine", choices=["cpu", "gpu"])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument(
        "--frames", type=int, default=10_000, help="for the run that watches memory; 0 for none"
    )
    options = parser.parse_args()
    os.environ["FFTSCOPE"] = str(options.build / "bench/fftscope-live")
    if options.machine == "cpu":
        os.environ.update(LIVE_ENGINE="auto", QT_QPA_PLATFORM="offscreen", FFTSCOPE_DISPLAY="raster")
        frames, rate = noise(1024, "float32"), 60
        run("1024² float32", frames, 30, options.seconds)
        run("1024² float32", frames, rate, options.seconds)
    else:
        os.environ["LIVE_ENGINE"] = "fused"
        frames, rate = noise(4096, "uint16"), 120
        cupy, torch = importlib.import_module("cupy"), importlib.import_module("torch")
        run("4096² uint16, NumPy, with the X server's repaint", frames, rate, options.seconds)
        os.environ["LIVE_WITHOUT_REPAINT"] = "1"
        run("4096² uint16, NumPy", frames, rate, options.seconds)
        run("4096² uint16, CuPy", [cupy.asarray(each) for each in frames], rate, options.seconds)
        run(
            "4096² uint16, PyTorch", [torch.from_numpy(each).cuda() for each in frames], rate, options.seconds
        )
    os.environ["LIVE_AVERAGE"] = "1"
    run("The same from NumPy, averaged", frames, rate, options.seconds, max(1, options.frames))


if __name__ == "__main__":
    main()
