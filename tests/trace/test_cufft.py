"""What is recorded of cuFFT's calls, and what is found in them. All but two need a GPU."""

import importlib.util
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from conftest import PROGRAMS


def lacks_gpu(reason):
    (pytest.fail if os.environ.get("FFTSCOPE_REQUIRE_GPU") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="module")
def program(build):
    if shutil.which("nvcc") is None:
        lacks_gpu("nvcc is not installed")
    return build("cufft_cases.cu")


@pytest.fixture(scope="module")
def cases(program):
    if subprocess.run([program, "device"], capture_output=True).returncode != 0:
        lacks_gpu("there is no CUDA device")
    return program


def runs_as_alone(trace, *command, **options):
    run = trace(*command, **options)
    assert (run.json["exit_status"], run.found("error")) == (0, []), run.stdout + run.stderr
    assert run.stdout == subprocess.run(command, capture_output=True, text=True, **options).stdout
    return run


def test_a_refused_plan_that_is_used(trace, program):
    run = trace(program, "refusedPlan")
    assert run.found("error") == [(1, "call-failed")] and "cufftPlan1d at cufft_cases.cu" in run.stderr
    assert run.calls[0]["library"] == "cufft" and run.calls[0]["status"] != 0


def test_a_call_that_fails_later_on_the_gpu(trace, build, tmp_path):
    library = tmp_path / "libcuda.so.1"
    library.symlink_to(build("failing_gpu.c", "-DLIBRARY", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1"))
    run = trace(build("failing_gpu.c", library, f"-Wl,--disable-new-dtags,-rpath,{tmp_path}"))
    assert (run.json["exit_status"], run.found("error")) == (0, [(1, "call-failed")]), run.stderr
    assert "CUDA error 700" in run.stderr


def test_every_planner(trace, cases, fftscope, build, tmp_path):
    run = runs_as_alone(trace, cases, "planners")
    assert [(call["kind"], call["precision"], call["shape"], call["batch"]) for call in run.calls] == [
        ("r2c", "f32", [64], 3),
        ("c2r", "f32", [64], 3),
        ("r2c", "f64", [4, 6, 9], 1),
        ("c2r", "f64", [4, 6, 9], 1),
        ("c2c", "f64", [10, 12], 1),
        ("c2c", "f32", [6, 10], 3),
        ("r2c", "f32", [6, 10], 2),
        ("c2c", "f32", [30], 5),
        ("c2c", "f16", [64], 3),
        ("r2c", "f16", [64], 3),
        ("c2c", "bf16", [64], 3),
    ]
    for number, call in enumerate(run.calls, 1):
        name = ("i" if call["inverse"] else "") + ("" if call["kind"] == "c2c" else "r") + "fftn"
        norm = "forward" if call["inverse"] else "backward"
        right = getattr(np.fft, name)(
            run.array(number, "input"), call["shape"], range(-len(call["shape"]), 0), norm
        )
        error = np.linalg.norm(run.array(number, "output") - right) / np.linalg.norm(right)
        assert error < {"f16": 3e-3, "bf16": 3e-2, "f32": 1e-6, "f64": 1e-14}[call["precision"]], number

    for number in 1, 6, 10:
        source = tmp_path / f"call{number}.cu"
        assert fftscope("trace", "-o", "run", "--call", number, "--write-program", source).returncode == 0
        files = [run.folder / run.calls[number - 1][side] for side in ("input", "output")]
        printed = subprocess.run([build(source), *files], check=True, capture_output=True, text=True).stdout
        assert float(printed.split()[-1]) < 1e-6


def test_strides_without_embeds_are_ignored(trace, cases):
    assert runs_as_alone(trace, cases, "missingEmbeds").calls[0]["output"]


def test_a_plan_of_another_type(trace, cases):
    run = trace(cases, "otherType")
    assert run.found("error") == [(1, "call-failed")]
    assert "cufftExecC2R was given a plan for CUFFT_R2C" in run.stderr


def test_the_input_that_was_meant_proves_unpadded_rows(trace, cases, tmp_path):
    np.save(tmp_path / "meant.npy", trace(cases, "padded").array(1, "input"))
    assert trace(cases, "unpadded", options=["--expect", "meant.npy"]).found("error") == [(1, "row-pitch")]


def test_streams_threads_and_kinds_of_memory(trace, cases):
    run = runs_as_alone(trace, cases, "streams")
    np.testing.assert_array_equal(run.array(1, "input"), np.arange(64) + 1j)
    np.testing.assert_allclose(run.array(2, "output"), np.fft.fft(np.fft.fft(np.arange(64) + 1j)), atol=1e-2)


def test_a_graph_is_listed_and_not_spoiled(trace, cases):
    run = runs_as_alone(trace, cases, "graph")
    assert [call.get("not_kept") for call in run.calls] == ["graph", None]
    assert "CUDA graph" in run.calls[0]["reason"]


def test_a_callback_is_listed(trace, cases, build):
    code = build("load_callback.cu", "--generate-code=arch=compute_75,code=lto_75", "-dc", "-fatbin")
    assert runs_as_alone(trace, cases, "callback", code).calls[0]["not_kept"] == "callback"


@pytest.mark.parametrize(
    ("case", "errors", "notes"),
    [
        ("padded", [], []),
        ("unpadded", [], ["unpadded-rows"]),
        ("swapped", [], ["swapped-sizes"]),
        ("neverDivided", [], ["unscaled-round-trip"]),
        ("plansEachTime", [], ["plan-per-call"]),
        ("primeLength", [], ["slow-length"]),
        ("reusedSpectrum", [(3, "input-destroyed")], ["unscaled-round-trip"]),
        ("noRoomForPadding", [(1, "buffer-too-small")], []),
        ("shortOutput", [(1, "buffer-too-small")], []),
        ("oneSidedMask", [(2, "non-hermitian")], []),
        ("notANumber", [(1, "non-finite")], []),
        ("misaligned", [(1, "misaligned"), (1, "call-failed")], []),
        ("nullOutput", [(1, "call-failed")], []),
        ("overlappingOutputs", [(1, "wrong-result")], []),
    ],
)
def test_planted(trace, cases, case, errors, notes):
    run = trace(cases, case)
    assert (run.found("error"), [name for _, name in run.found("note")]) == (errors, notes), run.stderr
    assert run.calls and run.status == bool(errors)


@pytest.mark.parametrize(
    ("library", "allocator"), [("cupy", ""), ("torch", ""), ("torch", "expandable_segments:True")]
)
def test_python_libraries_get_no_error(trace, cases, library, allocator):
    if importlib.util.find_spec(library) is None:
        lacks_gpu(f"{library} is not installed")
    environment = {**os.environ, "PYTORCH_CUDA_ALLOC_CONF": allocator}
    run = runs_as_alone(trace, sys.executable, PROGRAMS / "gpu_library.py", library, env=environment)
    assert len(run.calls) >= 28 and all(call["output"] for call in run.calls), run.stderr
