"""Plants faults in FFT programs written with NumPy and SciPy. It shares no code with fftscope."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field, replace
from typing import Any, Callable

import numpy as np
import scipy.fft
import scipy.signal

Array = Any
INPUT_BYTES, INPUT, INPUT_LAYOUT, PLAN, SPECTRUM, LAYOUT, PARTS, SAVED = range(8)


class Unsuitable(Exception):
    """The fault cannot happen in this program."""


def need(condition: object) -> None:
    if not condition:
        raise Unsuitable


@dataclass
class Program:
    """The state of a program that transforms `data`."""

    data: Array
    kind: str  # fft, ifft, rfft or irfft
    axes: tuple[int, ...]
    norm: str
    shape: tuple[int, ...]  # Of the real side, for irfft.
    original: Array = None
    transformed: bool = False
    intact: bool = True  # The bins are still where the transform put them.
    after: list[Callable[[Array], Array]] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.kind} {self.data.dtype}{self.shape} axes {self.axes}"

    def transform(self) -> None:
        x, axes, norm = self.data, self.axes, self.norm
        if self.kind == "irfft":
            y = scipy.fft.irfftn(x, s=[self.shape[a] for a in axes], axes=axes, norm=norm)
        elif self.kind == "rfft" and np.iscomplexobj(x):
            y = scipy.fft.fftn(x, axes=axes, norm=norm).take(range(x.shape[axes[-1]] // 2 + 1), axes[-1])
        else:
            y = getattr(scipy.fft, self.kind + "n")(x, axes=axes, norm=norm)
        for step in self.after:
            y = step(y)
        self.data, self.transformed = y, True


Rng = np.random.Generator
Fault = Callable[[Program, Rng], None]
FAULTS: dict[str, list[tuple[int, Fault]]] = {}


def fault(cause: str, *stages: int) -> Callable[[Fault], Fault]:
    def register(function: Fault) -> Fault:
        FAULTS.setdefault(cause, []).extend((stage, function) for stage in stages)
        return function

    return register


def pick(rng: Rng, options: Any) -> Any:
    options = list(options)
    need(options)
    return options[rng.integers(len(options))]


def fitted(values: Array, shape: tuple[int, ...]) -> Array:
    """Reads a buffer under another shape, with zeros past its end."""
    result = np.zeros(int(np.prod(shape)), values.dtype)
    count = min(result.size, values.size)
    result[:count] = values.ravel()[:count]
    return result.reshape(shape)


def some_axes(p: Program, rng: Rng) -> tuple[int, ...]:
    need(max(p.axes) < p.data.ndim)
    return tuple(pick(rng, [p.axes, p.axes, (pick(rng, p.axes),)]))


@fault("scale", SPECTRUM, SPECTRUM, SAVED)
def scale(p: Program, rng: Rng) -> None:
    n = float(np.prod([p.shape[a] for a in p.axes]))
    factor = pick(rng, [n, n**0.5, 2.0, n / 2, float(pick(rng, p.shape)), float(rng.uniform(1.1, 300))])
    p.data = p.data * p.data.real.dtype.type(factor ** pick(rng, [1, -1]))


@fault("sign", SPECTRUM, INPUT)
def conjugate(p: Program, rng: Rng) -> None:
    p.data = p.data.conj()


@fault("sign", SPECTRUM)
def reversed_bins(p: Program, rng: Rng) -> None:
    need(p.kind != "rfft" and max(p.axes) < p.data.ndim)
    p.data = np.roll(np.flip(p.data, p.axes), 1, p.axes)


@fault("shift", INPUT, SPECTRUM, SPECTRUM)
def centre(p: Program, rng: Rng) -> None:
    p.data = pick(rng, [np.fft.fftshift, np.fft.ifftshift])(p.data, some_axes(p, rng))


@fault("shift", INPUT, SPECTRUM)
def roll(p: Program, rng: Rng) -> None:
    axes = some_axes(p, rng)
    p.data = np.roll(p.data, [rng.integers(p.data.shape[a]) for a in axes], axes)


@fault("shift", INPUT)
def centre_both_sides(p: Program, rng: Rng) -> None:
    p.data = np.fft.ifftshift(p.data, p.axes)
    p.after.append(lambda y: np.fft.fftshift(y, p.axes))


@fault("axes", PLAN)
def other_axes(p: Program, rng: Rng) -> None:
    rank = p.data.ndim
    subsets = [s for k in range(1, rank + 1) for s in itertools.combinations(range(rank), k)]
    p.axes = pick(rng, [s for s in subsets if p.kind != "irfft" or s[-1] == p.axes[-1]])


@fault("memory-order", PLAN, PLAN)
def swapped_sizes(p: Program, rng: Rng) -> None:
    need(p.kind != "irfft")
    shape = p.data.shape
    result = list(shape)
    if p.kind == "rfft":
        result[p.axes[-1]] = shape[p.axes[-1]] // 2 + 1
    p.data = p.data.reshape(shape[::-1])
    if p.kind != "rfft" or rng.random() < 0.5:
        p.after.insert(0, lambda y: fitted(y, tuple(result)))
    p.intact = False


@fault("memory-order", LAYOUT)
def transposed(p: Program, rng: Rng) -> None:
    p.data, p.intact = p.data.T.copy(), False


@fault("memory-order", INPUT_LAYOUT, LAYOUT)
def column_major(p: Program, rng: Rng) -> None:
    p.data = p.data.ravel(order="F").reshape(p.data.shape)
    p.intact = p.intact and not p.transformed


def half_axis(p: Program) -> tuple[int, int]:
    """The halved axis of an untouched R2C result, and its real length."""
    need(p.kind == "rfft" and p.intact and np.iscomplexobj(p.data))
    p.intact = False
    return p.axes[-1], p.shape[p.axes[-1]]


@fault("half-spectrum", LAYOUT)
def half_in_full_rows(p: Program, rng: Rng) -> None:
    half_axis(p)
    p.data = np.pad(p.data, [(0, n - m) for n, m in zip(p.shape, p.data.shape)])


@fault("half-spectrum", LAYOUT)
def half_read_as_full(p: Program, rng: Rng) -> None:
    half_axis(p)
    p.data = fitted(p.data, p.shape)


@fault("row-pitch", INPUT_LAYOUT)
def unpadded_in_place(p: Program, rng: Rng) -> None:
    need(p.kind == "rfft" and p.data.ndim > 1)
    width = p.data.shape[-1]
    p.data = fitted(p.data, (*p.data.shape[:-1], 2 * (width // 2 + 1)))[..., :width]


@fault("row-pitch", INPUT_LAYOUT, LAYOUT)
def pitched(p: Program, rng: Rng) -> None:
    need(p.data.ndim > 1)
    *rows, width = p.data.shape
    pitch = pick(
        rng, [width + 2, -(-width // 16) * 16, -(-width // 32) * 32, width + int(rng.integers(1, 9))]
    )
    need(pitch != p.shape[-1])
    if rng.random() < 0.5:
        p.data = fitted(p.data, (*rows, pitch))[..., :width]
    else:
        padded = np.pad(p.data, [(0, 0)] * len(rows) + [(0, pitch - width)])
        p.data = padded if p.transformed and rng.random() < 0.3 else fitted(padded, p.data.shape)
    p.intact = p.intact and not p.transformed


@fault("row-pitch", INPUT_LAYOUT)
def strided(p: Program, rng: Rng) -> None:
    p.data = fitted(p.data.ravel()[:: pick(rng, [2, 2, 3])], p.data.shape)


@fault("packed", LAYOUT)
def nyquist_in_dc(p: Program, rng: Rng) -> None:
    axis, n = half_axis(p)
    need(n % 2 == 0)
    y = np.moveaxis(p.data, axis, -1).copy()
    y[..., 0] = y[..., 0] + 1j * y[..., -1]
    p.data = np.moveaxis(y[..., :-1], -1, axis)


@fault("packed", LAYOUT, LAYOUT)
def real_packed(p: Program, rng: Rng) -> None:
    axis, n = half_axis(p)
    y = np.moveaxis(p.data, axis, -1)
    pairs = np.stack([y.real, y.imag], -1).reshape(*y.shape[:-1], -1)
    fftpack = np.delete(pairs, 1, -1)[..., :n]
    halfcomplex = np.concatenate([y.real, y.imag[..., (n + 1) // 2 - 1 : 0 : -1]], -1)
    p.data = np.moveaxis(pick(rng, [fftpack, halfcomplex] + [pairs] * (axis == y.ndim - 1)), -1, axis)


@fault("bin-order", LAYOUT)
def digit_reversed(p: Program, rng: Rng) -> None:
    radix = pick(rng, [2, 2, 2, 4, 3])
    for axis in some_axes(p, rng):
        n = p.data.shape[axis]
        digits = round(np.log(n) / np.log(radix))
        need(radix**digits == n and p.intact)
        p.data = p.data.take(np.arange(n).reshape([radix] * digits).T.ravel(), axis)
    p.intact = False


@fault("element-type", INPUT_BYTES)
def misread_input(p: Program, rng: Rng) -> None:
    x = np.ascontiguousarray(p.data)
    others = {"int32": "float32", "float32": "int32", "uint16": "int16", "uint8": "int8"}
    if x.dtype.name in others:
        p.data = x.view(others[x.dtype.name]).astype(np.float64)
    else:
        need(x.dtype == np.complex64 and x.size % 2 == 0)
        p.data = fitted(x.ravel().view(np.complex128), x.shape)


@fault("element-type", SAVED)
def misread_output(p: Program, rng: Rng) -> None:
    y = np.ascontiguousarray(p.data)
    need(y.dtype == np.complex128)
    p.data = pick(rng, [y.byteswap(), fitted(y.ravel().view(np.complex64), y.shape)])


@fault("real-imag", INPUT_LAYOUT)
def real_read_as_complex(p: Program, rng: Rng) -> None:
    need(p.kind == "fft" and p.data.dtype.kind == "f")
    pairs = fitted(p.data, (*p.data.shape, 2))
    p.data = pairs[..., 0] + 1j * pairs[..., 1]


@fault("real-imag", INPUT_LAYOUT, PARTS)
def mixed_parts(p: Program, rng: Rng) -> None:
    z = p.data
    need(np.iscomplexobj(z))
    planar = np.concatenate([z.real.ravel(), z.imag.ravel()])
    pairs = np.stack([z.real, z.imag], -1).ravel()
    p.data = pick(
        rng,
        [
            z.real + 0j * z,
            z.imag + 1j * z.real,
            (planar[::2] + 1j * planar[1::2]).reshape(z.shape),
            (pairs[: z.size] + 1j * pairs[z.size :]).reshape(z.shape),
            z.real if p.transformed else z.real + 0j * z,
        ],
    )


@fault("magnitude", PARTS)
def magnitudes(p: Program, rng: Rng) -> None:
    need(np.iscomplexobj(p.data) and np.all(p.data != 0))
    m = np.abs(p.data)
    p.data = pick(rng, [m, m, m.astype(p.data.dtype), m**2, np.log(m), 20 * np.log10(m), np.log1p(m)])


def blank(p: Program, rng: Rng, fill: Array) -> None:
    z = p.data.copy()
    n = z.size
    form = rng.integers(4)
    if form == 3 and z.ndim > 1:
        part = np.s_[..., z.shape[-1] // 2 :]
        z[part] = np.broadcast_to(fill, z.shape)[part]
    else:
        start = pick(
            rng, [n // 2, n // 4, n - z.shape[-1] * (z.ndim > 1) - (z.ndim == 1), rng.integers(n // 4, n)]
        )
        end = n if form else rng.integers(start + 1, n + 1)
        z.flat[start:end] = np.broadcast_to(fill, z.shape).flat[start:end]
    p.data = z


@fault("partial-input", INPUT)
def short_copy(p: Program, rng: Rng) -> None:
    blank(p, rng, 0)


@fault("partial-output", SAVED)
def unfinished(p: Program, rng: Rng) -> None:
    same = p.original.shape == p.data.shape and p.original.dtype == p.data.dtype
    blank(p, rng, pick(rng, [0, 0, np.nan, -431602080.0] + [p.original] * 3 * same))


@fault("input-differs", INPUT)
def offset(p: Program, rng: Rng) -> None:
    x = p.data.astype(np.result_type(p.data, np.float32))
    p.data = x + x.dtype.type(pick(rng, [1, -0.5, 128, -x.mean(), -x.mean()]))


@fault("input-differs", INPUT)
def window(p: Program, rng: Rng) -> None:
    need(p.kind in ("fft", "rfft"))
    name, periodic = pick(rng, ["hann", "hann", "hamming", "blackman"]), rng.random() < 0.4
    x = p.data.astype(np.result_type(p.data, np.float32))
    for axis in p.axes:
        need(x.shape[axis] > 3)
        heights = scipy.signal.get_window(name, x.shape[axis], periodic).astype(x.real.dtype)
        x = x * heights.reshape([-1] + [1] * (x.ndim - axis - 1))
    p.data = x


@fault("non-hermitian", PLAN)
def leaking_c2r(p: Program, rng: Rng) -> None:
    axis = p.axes[-1]
    n = p.shape[axis]
    need(p.kind == "irfft" and n % 2 == 0 and p.norm == "backward")
    lines = np.moveaxis(scipy.fft.ifftn(p.data, axes=p.axes[:-1]) if p.axes[:-1] else p.data, axis, -1)
    leak = np.moveaxis(lines[..., -1:].imag - (-1) ** np.arange(n) * lines[..., :1].imag, -1, axis) / n

    def add_leak(y: Array) -> Array:
        need(y.shape == leak.shape)
        return y + leak.astype(y.dtype)

    p.after.insert(0, add_leak)


@fault("odd-length", PLAN)
def even_length(p: Program, rng: Rng) -> None:
    need(p.kind == "irfft" and p.shape[p.axes[-1]] % 2 == 1)
    p.shape = tuple(n - (a == p.axes[-1]) for a, n in enumerate(p.shape))


def rounded(z: Array, dtype: Any) -> Array:
    if np.iscomplexobj(z):
        result = np.empty_like(z)
        result.real, result.imag = rounded(z.real, dtype), rounded(z.imag, dtype)
        return result
    need(z.dtype.kind == "f")
    return z.astype(dtype).astype(z.dtype)


@fault("precision", INPUT, SAVED)
def narrowed(p: Program, rng: Rng) -> None:
    double = p.original.real.dtype == np.float64
    p.data = rounded(p.data, np.float32 if double and rng.random() < 0.7 else np.float16)


@fault("non-finite", PLAN)
def nan_in_input(p: Program, rng: Rng) -> None:
    """The case puts the NaN in the input itself."""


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


def run(program: Program, faults: list[tuple[int, int, Fault]]) -> Array:
    p = replace(program, after=[])
    for stage, seed, function in faults:
        if stage > PLAN and not p.transformed:
            p.transform()
        function(p, np.random.default_rng(seed))
    if not p.transformed:
        p.transform()
    return np.ascontiguousarray(p.data)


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
