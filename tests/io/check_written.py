"""Opens the files that writing_test.cpp wrote with NumPy, tifffile and mrcfile.

usage: check_written.py FOLDER
"""

import sys
from pathlib import Path

import mrcfile
import numpy as np
import tifffile
from numpy.testing import assert_allclose, assert_array_equal

folder = Path(sys.argv[1])
for shape in ((6,), (5, 6), (4, 5, 6), (3, 4, 5, 6)):
    for dtype in ("float32", "float64", "complex64"):
        stem = folder / f"{len(shape)}-{dtype}"
        expected = (np.arange(np.prod(shape)).reshape(shape) / 4 - 3).astype(dtype)

        array = np.load(stem.with_suffix(".npy"))
        assert array.dtype == dtype
        assert_array_equal(array, expected)

        with tifffile.TiffFile(stem.with_suffix(".tif")) as file:
            assert file.series[0].dtype == dtype
            assert_array_equal(file.asarray().squeeze(), expected)
            assert_array_equal(np.reshape([page.asarray() for page in file.pages], shape), expected)
            assert file.series[0].dataoffset is not None, "ImageJ needs the pixels in one run"
            assert file.imagej_metadata["unit"] == "nm"
            pixels, length = file.pages[0].tags["XResolution"].value
            assert_allclose(length / pixels, 0.0235, rtol=1e-12)
            if len(shape) > 2:
                assert file.imagej_metadata["spacing"] == 2.5

        assert mrcfile.validate(str(stem.with_suffix(".mrc")))
        with mrcfile.open(stem.with_suffix(".mrc")) as file:
            assert_array_equal(file.data.squeeze(), expected)
            assert_allclose(file.voxel_size.x, 0.235, rtol=1e-6)
            if len(shape) > 2:
                assert_allclose([file.voxel_size.z, file.voxel_size.y], [25, 5], rtol=1e-6)
