"""Random programs with planted faults, and wrong outputs that have no known cause."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace

import numpy as np
import scipy.fft

from .faults import FAULTS, nan_in_input, narrowed
from .program import Array, Program, Rng, Unsuitable, need, pick, run


@dataclass
class Case:
    input: Array
    output: Array
    options: list[str]
    causes: frozenset[str]
    story: str


def random_program(rng: Rng, causes: list[str], size: int) -> Program:
    rank = pick(rng, [1, 1, 2, 2, 2, 2, 3, 3, 4])
    side = size ** (1 / rank)
    shape = tuple(max(3, round(side * rng.uniform(0.6, 1.5))) for _ in range(rank))
    if "bin-order" in causes or rng.random() < 0.2:
        base = pick(rng, [2, 2, 2, 4, 3])
        shape = tuple(base ** max(2, round(np.log(n) / np.log(base))) for n in shape)
    axes = tuple(range(rank))
    if rng.random() < 0.25:
        axes = pick(rng, itertools.combinations(axes, int(rng.integers(1, rank + 1))))
    kind = pick(rng, ["fft", "fft", "fft", "rfft", "rfft", "ifft", "irfft"])
    real = pick(rng, [np.float32, np.float32, np.float64])

    def noise() -> Array:
        return pick(rng, [rng.normal(size=shape), rng.normal(size=shape), rng.random(shape)]).astype(real)

    x = noise()
    if kind == "irfft":
        x = scipy.fft.rfftn(x, axes=axes)
        if "non-hermitian" in causes:
            x += (1j * rng.normal(size=x.shape)).astype(x.dtype)
    elif kind == "ifft" or (kind == "fft" and rng.random() < 0.5):
        x = x + 1j * noise()
    elif rng.random() < (0.6 if "element-type" in causes else 0.15):
        name = pick(rng, ["uint8", "uint16", "int32"])
        x = rng.integers(0, min(np.iinfo(name).max, 2**30), shape).astype(name)
    if "non-finite" in causes:
        need(x.dtype.kind != "u" and x.dtype.kind != "i")
        x.flat[rng.integers(x.size)] = pick(rng, [np.nan, np.inf])
    return Program(x, kind, axes, pick(rng, ["backward"] * 6 + ["ortho", "forward"]), shape, x)


def same(a: Array, b: Array, tolerance: float) -> bool:
    return a.shape == b.shape and bool(
        np.allclose(a, b, 0, tolerance * np.abs(b[np.isfinite(b)]).max(initial=0), True)
    )


def options_of(p: Program) -> list[str]:
    options = ["--axes", ",".join(map(str, p.axes)), "--norm", p.norm]
    if p.kind == "irfft":
        options += ["--r2c", "--real-shape", ",".join(map(str, p.shape))]
    return options + ["--inverse"] * p.kind.startswith("i")


def plant(rng: Rng, count: int, size: int) -> Case:
    """A case with `count` causes, each of which changes the output, on about `size` elements."""
    while True:
        causes = list(rng.choice(list(FAULTS), count, replace=False))
        if count > 1 and "scale" not in causes and rng.random() < 0.3:
            causes[0] = "scale"
        for _ in range(30):
            try:
                with np.errstate(all="ignore"):
                    program = random_program(rng, causes, size)
                    chosen = [pick(rng, FAULTS[cause]) for cause in causes]
                    faults = sorted((stage, int(rng.integers(2**62)), function) for stage, function in chosen)
                    y = run(program, faults)
                    need(count == 1 or np.isfinite(y).mean() > 0.2)
                    for left_out in faults:
                        tolerance = 1e-13 if left_out[2] is narrowed and y.real.itemsize == 8 else 2e-5
                        fewer = run(program, [f for f in faults if f is not left_out])
                        need(left_out[2] is nan_in_input or not same(y, fewer, tolerance))
            except Unsuitable:
                continue
            steps = ", ".join(f"{function.__name__}@{stage}" for stage, _, function in faults)
            story = f"{program} -> {y.shape}: {steps}"
            return Case(program.data, y, options_of(program), frozenset(causes), story)


def spoil(rng: Rng, size: int) -> Case:
    """A wrong output for which no cause may be named."""
    p = random_program(rng, [], size)
    how = pick(
        rng, ["unrelated", "noise", "one bin", "one bin under DC", "phases", "shuffled", "distorted input"]
    )
    if how == "one bin under DC":
        p.data = p.original = (1000 + rng.normal(size=p.shape)).astype(np.float32)
        p.kind = "rfft"
    y = run(p, [])
    typical = np.median(np.abs(y))
    if how == "unrelated":
        y = run(replace(p, data=rng.permutation(p.data.ravel()).reshape(p.data.shape)), [])
    elif how == "noise":
        y += pick(rng, [1e-3, 1e-2, 0.3]) * typical * rng.normal(size=y.shape).astype(y.real.dtype)
    elif how.startswith("one bin"):
        y[tuple(rng.integers(1, n) for n in y.shape)] += 0.5 * typical
    elif how == "phases":
        y = y * np.exp(2j * np.pi * rng.random(y.shape)).astype(np.complex64)
    elif how == "shuffled":
        y = rng.permutation(y.ravel()).reshape(y.shape)
    else:
        y = run(replace(p, data=p.data * np.abs(p.data.astype(np.complex64)) ** 0.5), [])
    return Case(p.data, y, options_of(p), frozenset(), f"{p}: {how}")
