"""The list of samples, in the form that tests/io/expectations.h reads."""

import json

import numpy as np


class Samples:
    def __init__(self, folder):
        self.folder = folder
        (folder / "values").mkdir(parents=True, exist_ok=True)
        self.records = []
        self.generator = np.random.default_rng(4)

    def random(self, shape, dtype="f4"):
        dtype = np.dtype(dtype)
        if dtype.kind in "iu":
            limits = np.iinfo(dtype)
            return self.generator.integers(max(limits.min, -(2**50)), min(limits.max, 2**50), shape).astype(
                dtype
            )
        values = self.generator.normal(size=shape)
        if dtype.kind == "c":
            values = values + 1j * self.generator.normal(size=shape)
        return np.asarray(values > 0 if dtype.kind == "b" else values).astype(dtype)

    def path(self, name):
        return str(self.folder / name)

    def put(self, name, content):
        (self.folder / name).write_bytes(content)

    def expect(self, name, values, **facts):
        sidecar = f"values/{len(self.records)}"
        np.ascontiguousarray(values, dtype="<c16").tofile(self.folder / sidecar)
        dtype = "uint8" if values.dtype.kind == "b" else values.dtype.name
        self.records.append({"file": name, "shape": values.shape, "dtype": dtype, "values": sidecar, **facts})

    def refuse(self, name, message, **facts):
        self.records.append({"file": name, "error": message, **facts})

    def finish(self):
        (self.folder / "expected.json").write_text(json.dumps(self.records))


def luminance(rgb):
    return rgb[..., :3] @ [0.2126, 0.7152, 0.0722]
