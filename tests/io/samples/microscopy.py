"""MRC, NIfTI and DigitalMicrograph."""

import gzip
import struct

import mrcfile
import numpy as np


def mrc(shape, mode, content, words=()):
    """A header as old programs wrote it, with no signature."""
    header = np.zeros(256, "<i4")
    header[:4] = [*shape[::-1], mode]
    header[16:19] = [1, 2, 3]
    for index, value in words:
        header[index] = value
    return header.tobytes() + content.tobytes()


def write_mrc(s):
    for code in ["i1", ">i2", "u2", "f2", "f4", ">f4", ">c8"]:
        values, name = s.random((3, 4, 5), code), f"{code.replace('>', 'big-')}.mrc"
        with mrcfile.new(
            s.path(name), values, overwrite=True, compression="gzip" if code == "u2" else None
        ) as file:
            file.set_extended_header(np.zeros(24, "V1"))
            file.voxel_size = (1.5, 2, 3)
        s.expect(name, values, spacing=[3, 2, 1.5], unit="angstrom")
    volumes = s.random((2, 3, 4, 5))
    mrcfile.new(s.path("volumes.mrc"), volumes, overwrite=True).close()
    s.expect("volumes.mrc", volumes, stack=[0])
    with mrcfile.new(s.path("images.mrc"), volumes[0], overwrite=True) as file:
        file.set_image_stack()
    s.expect("images.mrc", volumes[0], stack=[0])
    pairs, rgb = s.random((4, 5, 2), "i2"), s.random((4, 5, 3), "u1")
    s.put("mode3.mrc", mrc((1, 4, 5), 3, pairs))
    s.expect("mode3.mrc", (pairs @ [1, 1j]).astype("c8"))
    s.put("mode16.mrc", mrc((1, 4, 5), 16, rgb))
    s.expect("mode16.mrc", rgb[..., 1], channels=3, channel=1)
    nibbles = s.random((4, 6), "u1") % 16
    s.put("mode101.mrc", mrc((1, 4, 5), 101, nibbles[:, ::2] + 16 * nibbles[:, 1::2]))
    s.expect("mode101.mrc", nibbles[:, :5])
    for flag, code in enumerate(("u1", "i1")):
        s.put(f"imod-{code}.mrc", mrc(rgb.shape, 0, rgb, [(38, 1146047817), (39, flag)]))
        s.expect(f"imod-{code}.mrc", rgb.view(code))
    s.put("mode9.mrc", mrc(rgb.shape, 9, rgb))
    s.refuse("mode9.mrc", "mode 9")


def nifti(shape, code, magic, order="<", scaling=(0, 0)):
    header = bytearray(352 if magic == b"n+1" else 348)
    struct.pack_into(order + "i", header, 0, 348)
    struct.pack_into(order + "8h", header, 40, len(shape), *shape[::-1], *[1] * (7 - len(shape)))
    struct.pack_into(order + "h", header, 70, code)
    struct.pack_into(
        order + "11f", header, 76, 1, 0.5, 2, 3, 40, 0, 0, 0, 352 if magic == b"n+1" else 0, *scaling
    )
    header[123] = 3 + 16  # Micrometres and milliseconds.
    header[344:347] = magic
    return bytes(header)


def write_nifti(s):
    values = s.random((2, 3, 4, 5), ">i2")
    s.put("scaled.nii.gz", gzip.compress(nifti(values.shape, 4, b"n+1", ">", (0.5, 7)) + values.tobytes()))
    s.expect(
        "scaled.nii.gz",
        values * 0.5 + 7,
        dtype="int16",
        spacing=[40, 3, 2, 0.5],
        axis_units=["ms", "um", "um", "um"],
        stack=[0],
    )
    values = s.random((3, 4, 5))
    values[1, 2, 3] = np.nan
    for name, magic, unit in (("pair", b"ni1", "um"), ("analyze", bytes(3), "mm")):
        s.put(f"{name}.hdr", nifti(values.shape, 16, magic))
        s.put(f"{name}.img", values.tobytes())
        for extension in ("hdr", "img"):
            s.expect(f"{name}.{extension}", values, spacing=[3, 2, 0.5], unit=unit)
    s.put("alone.hdr", nifti(values.shape, 16, b"ni1"))
    s.refuse("alone.hdr", ".img file")
    rgb = s.random((4, 5, 3), "u1")
    s.put("rgb.nii", nifti((4, 5), 128, b"n+1") + rgb.tobytes())
    s.expect("rgb.nii", rgb[..., 2], channels=3, channel=2, spacing=[2, 0.5], unit="um")


def dm(version, *images):
    """Each image is a type code, a shape and the stored array. A thumbnail goes before them."""

    def words(*numbers):
        return struct.pack(f">{len(numbers)}{'I' if version == 3 else 'Q'}", *numbers)

    def tag(name, value):
        if isinstance(value, (dict, list)):
            mark, body = 20, group(value)
        else:
            if isinstance(value, str):
                info, data = (20, 4, len(value)), value.encode("utf-16-le")
            elif isinstance(value, np.ndarray):
                info, data = (20, 10, value.nbytes), value.tobytes()
            elif isinstance(value, tuple):
                info, data = (15, 0, 2, 0, 3, 0, 7), struct.pack("<id", *value)
            else:
                info, data = (
                    ((5,), struct.pack("<I", value))
                    if isinstance(value, int)
                    else ((6,), struct.pack("<f", value))
                )
            mark, body = 21, b"%%%%" + words(len(info), *info) + data
        return (
            struct.pack(">BH", mark, len(name))
            + name.encode()
            + (words(len(body)) if version == 4 else b"")
            + body
        )

    def group(tags):
        entries = tags.items() if isinstance(tags, dict) else [("", value) for value in tags]
        return b"\0\1" + words(len(entries)) + b"".join(tag(*entry) for entry in entries)

    def image(code, shape, stored):
        scales = [{"Scale": 0.25 * (i + 1), "Units": "µm"} for i in range(len(shape))]
        data = {
            "Calibrations": {"Dimension": scales},
            "Data": stored,
            "DataType": code,
            "Dimensions": list(shape[::-1]),
        }
        return {"ImageData": data, "ImageTags": {"Pair": (1, 2.0)}, "Name": "grain"}

    listed = [image(*each) for each in ((23, (2, 2), np.zeros(4, "u4")), *images)]
    body = group({"ImageList": listed, "Thumbnails": [{"ImageIndex": 0}]})
    return struct.pack(">I", version) + words(len(body)) + struct.pack(">I", 1) + body + bytes(8)


def write_dm(s):
    facts = {"spacing": [0.5, 0.25], "unit": "um"}
    for code, name in ((1, "i2"), (2, "f4"), (3, "c8"), (9, "i1"), (11, "u4"), (13, "c16")):
        values, version = s.random((4, 6), name), 3 + code % 2
        s.put(f"{name}.dm{version}", dm(version, (code, values.shape, values)))
        s.expect(f"{name}.dm{version}", values, **facts)
    bgra = s.random((4, 6, 4), "u1")
    s.put("colour.dm3", dm(3, (23, (4, 6), bgra)))
    for channel, stored in enumerate((2, 1, 0, 3)):
        s.expect("colour.dm3", bgra[..., stored], channels=4, channel=channel, **facts)
    spectrum = np.fft.fftshift(np.fft.fft2(s.random((6, 6)))).astype("c8")
    folded = spectrum[:, 3:].copy()
    folded[1:3, 0] = spectrum[4:, 0]
    folded[[0, 3], 0] = spectrum[3, [0, 3]].real + 1j * spectrum[0, [0, 3]].real
    s.put("packed.dm4", dm(4, (27, (6, 6), spectrum[:, 3::-1]), (5, (6, 6), folded)))
    for name in ("image0", "image1"):
        s.expect("packed.dm4", spectrum, dataset=name, **facts)
    s.put("short.dm3", dm(3, (2, (9, 9), bgra)))
    s.refuse("short.dm3", "cannot take 96 bytes")


def write(samples):
    for part in (write_mrc, write_nifti, write_dm):
        part(samples)
