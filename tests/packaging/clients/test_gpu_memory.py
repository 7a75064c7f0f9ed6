"""A measuring command that runs out of GPU memory after `auto` has chosen the GPU."""

import json
import os
import subprocess

import numpy as np

PROGRAM = os.environ.get("FFTSCOPE", "fftscope")


def test_a_measurement_is_done_again_on_the_cpu(tmp_path, lacks_gpu):
    np.save(tmp_path / "small.npy", np.ones(8, np.float32))
    tried = subprocess.run(
        [PROGRAM, "peaks", "small.npy", "--engine", "cufft"], cwd=tmp_path, capture_output=True
    )
    if b"cannot run" in tried.stderr:
        lacks_gpu(tried.stderr.decode().strip())

    # With one thread, `auto` starts the GPU from this size on.
    # One transform fits the limit, and a correlation does not.
    image = np.random.default_rng(1).integers(0, 256, (8192, 8192), np.uint8)
    np.save(tmp_path / "a.npy", image)
    np.save(tmp_path / "b.npy", np.roll(image, (3, -5), (0, 1)))

    def correlate(engine):
        return subprocess.run(
            [PROGRAM, "correlate", "a.npy", "b.npy", "--json", "--engine", engine],
            cwd=tmp_path,
            env={**os.environ, "OMP_NUM_THREADS": "1", "FFTSCOPE_GPU_MEMORY_LIMIT_MB": "800"},
            capture_output=True,
            text=True,
        )

    named = correlate("cufft")
    assert named.returncode == 2 and "not enough GPU memory" in named.stderr, named.stderr
    rescued = correlate("auto")
    assert "an array needs" in rescued.stderr and "using the CPU" in rescued.stderr, rescued.stderr
    np.testing.assert_allclose(json.loads(rescued.stdout)["shift"], [3, -5], atol=0.1)
