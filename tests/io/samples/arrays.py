"""npy, npz, raw files and folders of slices."""

import gzip
from pathlib import Path

import numpy as np
import tifffile


def write_npy(s):
    for code in ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16", "b1"]:
        for label, order, memory in (("little", "<", "C"), ("big", ">", "F")):
            values = np.asarray(s.random((3, 1, 4, 5), order + code), order=memory)
            np.save(s.path(f"{code}-{label}.npy"), values)
            s.expect(f"{code}-{label}.npy", values)
    for name, values in (
        ("large-c.npy", s.random((5, 301, 407), ">f8")),
        ("large-f.npy", s.random((407, 301, 5), "f8").T),
    ):
        np.save(s.path(name), values)
        s.expect(name, values)
    values = s.random((6,))
    with open(s.path("version2.NPY"), "wb") as file:
        np.lib.format.write_array(file, values, version=(2, 0))
    s.expect("version2.NPY", values)
    s.put("misnamed.tif", gzip.compress(Path(s.path("version2.NPY")).read_bytes()))
    s.expect("misnamed.tif", values)
    np.save(s.path("scalar.npy"), 2.5)
    s.expect("scalar.npy", np.array([2.5]))
    for name, values, message in (
        ("objects.npy", np.array([{}]), "pickled"),
        ("fields.npy", np.zeros(2, "f4,i2"), "named fields"),
        ("none.npy", np.zeros((0, 3)), "empty"),
    ):
        np.save(s.path(name), values)
        s.refuse(name, message)
    with open(s.path("huge.npy"), "wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "<f8", "fortran_order": False, "shape": (10**5, 10**5)}
        )
    s.refuse("huge.npy", "truncated")


def write_npz(s):
    image, other = s.random((9, 7)), np.asfortranarray(s.random((4, 6), "c16"))
    np.savez(s.path("clear.npz"), x=np.arange(7), image=image, note="text", dose=3.0)
    s.expect("clear.npz", image)
    np.savez_compressed(s.path("two.npz"), image=image, other=other)
    s.expect("two.npz", other, dataset="other")
    s.refuse("two.npz", "image (9×7 float32), other (4×6 complex128)")
    s.refuse("two.npz", 'named "third"', dataset="third")
    content = bytearray(Path(s.path("clear.npz")).read_bytes())
    content[content.index(image.tobytes()) + 9] ^= 1
    s.put("flipped.npz", content)
    s.refuse("flipped.npz", "damaged")


def write_raw(s):
    values = s.random((6, 8), ">i2")
    s.put("plain.raw", bytes(5) + values.tobytes())
    layout = {"dtype": "int16", "byte_order": "big", "shape": [6, 8], "offset": 5}
    s.expect("plain.raw", values, raw=layout)
    s.refuse("plain.raw", "but the file has 101; the shape 6×8 would fit", raw={**layout, "shape": [4, 8]})
    s.refuse("plain.raw", "take 133 bytes", raw={**layout, "shape": [8, 8]})
    s.refuse("plain.raw", "no known format")


def write_folders(s):
    volume = s.random((12, 5, 6), "u2")
    for folder in ("slices", "uneven", "holed"):
        Path(s.path(folder)).mkdir(exist_ok=True)
        for i, plane in enumerate(volume):
            name = f"{folder}/Slice{i}.TIFF" if i % 2 else f"{folder}/slice{i}.tif"
            tifffile.imwrite(s.path(name), plane, imagej=True, resolution=(4, 4), metadata={"unit": "nm"})
            s.put(f"{folder}/slice{i}.txt", b"4 5")
        s.put(f"{folder}/notes.txt", b"1 2 3")
        s.put(f"{folder}/._slice1.tif", b"\0\5")
    s.expect("slices", volume, spacing=[None, 0.25, 0.25], unit="nm")
    tifffile.imwrite(s.path("uneven/slice4.tif"), volume[0, 1:])
    s.refuse("uneven", "slice4.tif is 4×6")
    s.put("holed/slice4.tif", b"")
    s.refuse("holed", "slice4.tif: the file is empty")
    Path(s.path("tables")).mkdir(exist_ok=True)
    for i, plane in enumerate(volume):
        np.savetxt(s.path(f"tables/z{i}.csv"), plane, delimiter=",")
    tifffile.imwrite(s.path("tables/preview.tif"), volume[0])
    s.put("tables/notes.txt", b"1 2 3")
    s.expect("tables", volume.astype("f8"))


def write(samples):
    for part in (write_npy, write_npz, write_raw, write_folders):
        part(samples)
