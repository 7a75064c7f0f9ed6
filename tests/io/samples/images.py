"""PNG and TIFF."""

import struct
import zlib

import numpy as np
import tifffile
from record import luminance


def pack_rows(values, bits):
    """Rows of samples, the most significant bit first, each padded to a byte."""
    digits = (values[..., None].astype("i8") >> np.arange(bits - 1, -1, -1)) & 1
    return np.packbits(digits.reshape(len(values), -1).astype("u1"), axis=1)


def png(values, bits, kind, *chunks):
    rows = b"".join(b"\0" + row.tobytes() for row in pack_rows(values, bits))
    header = b"IHDR" + struct.pack(">IIBBBBB", values.shape[1], values.shape[0], bits, kind, 0, 0, 0)
    parts = (header, b"gAMA" + struct.pack(">I", 100000), *chunks, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in parts)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def one_strip_tiff(shape, pixels, tags):
    """For what tifffile cannot write without codecs. `tags` maps numbers to one or two short values."""
    tags = {256: [shape[1]], 257: [shape[0]], 262: [1], 273: [8], 279: [len(pixels)], **tags}
    entries = (struct.pack("<HHIHH", tag, 3, len(v), *(v + [0])[:2]) for tag, v in sorted(tags.items()))
    return (
        b"II*\0"
        + struct.pack("<I", 8 + len(pixels))
        + pixels
        + struct.pack("<H", len(tags))
        + b"".join(entries)
        + bytes(4)
    )


def write_png(s):
    for bits in (1, 2, 4, 8, 16):
        values = (s.random((5, 7), "u2").astype(int) % 2**bits).astype("u2" if bits == 16 else "u1")
        s.put(f"grey{bits}.png", png(values, bits, 0))
        s.expect(f"grey{bits}.png", values)
    rgba = s.random((5, 7, 4), "u2")
    s.put("rgba.png", png(rgba, 16, 6))
    s.expect("rgba.png", rgba[..., 3], channels=4, channel=3)
    s.expect("rgba.png", luminance(rgba), channels=4, luminance=True, dtype="uint16")
    s.refuse("rgba.png", "no channel 4", channel=4)
    s.put("grey-alpha.png", png(rgba[..., :2], 16, 4))
    s.expect("grey-alpha.png", rgba[..., 0], channels=2, luminance=True)
    palette, indices = s.random((16, 3), "u1"), s.random((5, 7), "u1") % 16
    s.put("palette.png", png(indices, 4, 3, b"PLTE" + palette.tobytes(), b"tRNS\x10"))
    s.expect("palette.png", palette[indices, 1], channels=3, channel=1)


def write_tiff_samples(s):
    for code in ["i1", "u2", "i4", "u8", "f2", "f4", "f8", "c8", "c16"]:
        values = s.random((2, 21, 35), code)
        tifffile.imwrite(
            s.path(f"{code}.tif"), values, byteorder=">", tile=(16, 16), compression="zlib", bigtiff=True
        )
        s.expect(f"{code}.tif", values)
    values = s.random((3, 500, 700))
    tifffile.imwrite(s.path("large.tif"), values, photometric="minisblack", rowsperstrip=37)
    s.expect("large.tif", values)
    for bits, code in ((1, "u1"), (2, "u1"), (4, "u1"), (12, "u2"), (12, "i2")):
        values = s.random((6, 7), code) >> (8 * int(code[1]) - bits)
        tags = {258: [bits], 262: [0], 339: [2 if code == "i2" else 1]}
        s.put(
            f"packed{bits}{code}.tif", one_strip_tiff(values.shape, pack_rows(values, bits).tobytes(), tags)
        )
        s.expect(f"packed{bits}{code}.tif", values)
    grey = s.random((4, 6), "u1")
    blocks = grey.reshape(2, 2, 3, 2).transpose(0, 2, 1, 3).reshape(6, 4)
    pixels = np.hstack([blocks, np.full((6, 2), 128, "u1")]).tobytes()
    s.put("ycbcr.tif", one_strip_tiff(grey.shape, pixels, {258: [8], 262: [6], 277: [3], 530: [2, 2]}))
    s.expect("ycbcr.tif", grey, channels=3, channel=2)
    rgb = s.random((2, 3, 20, 18), "u2")
    tifffile.imwrite(s.path("planar.tif"), rgb, photometric="rgb", planarconfig="separate", rowsperstrip=7)
    s.expect("planar.tif", luminance(np.moveaxis(rgb, 1, -1)), channels=3, luminance=True, dtype="uint16")
    colours = s.random((3, 256), "u1").astype("u2") * 257
    tifffile.imwrite(s.path("palette.tif"), grey, colormap=colours)
    s.expect("palette.tif", (colours[2, grey] >> 8).astype("u1"), channels=3, channel=2)
    tifffile.imwrite(s.path("lut.tif"), grey, colormap=colours, imagej=True)
    s.expect("lut.tif", grey)


def write_tiff_stacks(s):
    five = s.random((2, 3, 2, 5, 6), "u2")
    imagej = {"imagej": True, "resolution": (10, 5)}
    facts = {"spacing": [1.5, 2, 0.2, 0.1], "axis_units": ["s", "um", "um", "um"], "stack": [0]}
    metadata = {"axes": "TZYX", "unit": "\\u00B5m", "spacing": 2, "finterval": 1.5}
    for name, truncate in (("hyperstack.tif", False), ("one-directory.tif", True)):
        tifffile.imwrite(
            s.path(name), five[:, :, 0], metadata=metadata, truncate=truncate, byteorder=">", **imagej
        )
        s.expect(name, five[:, :, 0], **facts)
    tifffile.imwrite(s.path("five.tif"), five, metadata={**metadata, "axes": "TZCYX"}, **imagej)
    s.expect("five.tif", five[:, :, 1], channels=2, channel=1, **facts)
    ome = {
        "axes": "ZCYX",
        "PhysicalSizeX": 0.5,
        "PhysicalSizeY": 0.25,
        "PhysicalSizeZ": 30,
        "PhysicalSizeZUnit": "nm",
    }
    with tifffile.TiffWriter(s.path("two.ome.tif"), ome=True) as file:
        file.write(five[0], metadata=ome)
        file.write(five[1], metadata=ome)
    s.expect(
        "two.ome.tif",
        five[1],
        dataset="series1",
        spacing=[30, None, 0.25, 0.5],
        axis_units=["nm", "", "um", "um"],
        stack=[1],
    )
    s.refuse("two.ome.tif", "series0 (3×2×5×6 uint16)")
    tifffile.imwrite(s.path("shaped.tif"), five[0], resolution=(300, 300), resolutionunit="INCH")
    s.expect("shaped.tif", five[0])
    image = s.random((40, 50), "u1")
    with tifffile.TiffWriter(s.path("thumbnails.tif")) as file:
        file.write(image[::2], subfiletype=1, metadata=None)
        file.write(image, metadata=None)
        file.write(image[::5, ::5], metadata=None)
    s.expect("thumbnails.tif", image)
    for name, options, step, unit in (
        ("fine.tif", {"resolution": (20000, 20000), "resolutionunit": "CENTIMETER"}, 0.5, "um"),
        (
            "fei.tif",
            {"extratags": [(34682, "s", 0, "[Scan]\r\nPixelWidth=2e-009\r\nPixelHeight=2e-009\r\n")]},
            2,
            "nm",
        ),
        (
            "gatan.tif",
            {
                "extratags": [
                    (65003, "s", 0, "nm"),
                    (65004, "s", 0, "nm"),
                    (65009, "d", 1, 0.3),
                    (65010, "d", 1, 0.3),
                ]
            },
            0.3,
            "nm",
        ),
    ):
        tifffile.imwrite(s.path(name), image, **options)
        s.expect(name, image, spacing=[step, step], unit=unit)
    for name, options in (("noted.tif", {"metadata": {"note": "a"}}), ("short.tif", {"truncate": True})):
        tifffile.imwrite(s.path(name), five[:, :, 0], photometric="minisblack", **options)
        s.expect(name, five[:, :, 0])
    colour = s.random((2, 3, 4, 5), "u1")
    tifffile.imwrite(s.path("short-planar.tif"), colour, photometric="rgb", planarconfig=2, truncate=True)
    s.refuse("short-planar.tif", "describes 2 planes")
    planes = (33629, "2I", 3, (1,) * 6)
    tifffile.imwrite(
        s.path("planes.stk"), five[0, :, 0], photometric="minisblack", truncate=True, extratags=[planes]
    )
    path = s.folder / "planes.stk"
    path.write_bytes(path.read_bytes().replace(b'{"shape"', b" " * 8).replace(b"truncated", b" " * 9))
    s.expect("planes.stk", five[0, :, 0])


def write(samples):
    for part in (write_png, write_tiff_samples, write_tiff_stacks):
        part(samples)
