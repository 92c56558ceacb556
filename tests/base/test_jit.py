"""Kernels and their cache, in a small package that has flyby's own `base`."""

import os
import resource
import shutil
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import flyby.base
from flyby.base.jit import Kernel, part
from tests import processes

SOURCES = {
    "__init__": "",
    "numbers": "NUMBER = 1",
    "pairs": "import collections; Pair = collections.namedtuple('Pair', 'a b')",
    "callee": """
from flyby import numbers
from flyby.base.jit import part

@part
def twice():
    return 2 * numbers.NUMBER
""",
    "caller": """
from flyby.base.jit import jit
from flyby.callee import (
    twice,
)
from flyby.pairs import Pair

@jit
def answer(pair):
    return twice() + pair.a
""",
}
ASK = """
from flyby.caller import Pair, answer
{}
print(answer(Pair(0, 0.5)), "compiled" if answer.stats.cache_misses else "ready")
"""
IN_A_POOL = """
from flyby.base.jit_pool import Compilation, Job
pair = {"flyby.pairs:Pair": ["int64", "float64"]}
jobs = [Job("flyby.caller:gone", []), Job("flyby.caller:answer", [pair])]
Compilation(jobs).wait(jobs)
"""


def ask(package, first="", **options):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "-c", ASK.format(first)]
    done = processes.run(
        command, cwd=package.parent, env=env, text=True, capture_output=True, **options
    )
    assert done.stderr == ""
    return done.stdout.strip()


def kept(package, suffix):
    (file,) = package.glob(f"__pycache__/*{suffix}")
    return file


def small_disk():
    """Room for an index, and not for machine code."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))


@pytest.fixture(scope="module")
def compiled_package(tmp_path_factory):
    package = tmp_path_factory.mktemp("compiled") / "flyby"
    shutil.copytree(Path(flyby.base.__file__).parent, package / "base")
    for name, source in SOURCES.items():
        (package / f"{name}.py").write_text(source)
    assert ask(package) == "2 compiled"
    return package


@pytest.fixture
def package(compiled_package, tmp_path):
    return shutil.copytree(compiled_package, tmp_path / "flyby")


def test_a_kernel_is_kept_until_anything_that_it_draws_on_changes(package):
    assert ask(package) == "2 ready"
    (package / "numbers.py").write_text("NUMBER = 2")
    assert ask(package) == "4 compiled"


@pytest.mark.parametrize(
    ("suffix", "damaged"),
    [
        (".nbi", lambda data: b""),
        (".nbc", lambda data: data[: len(data) // 2]),
        (".nbc", lambda data: data[:300] + bytes(900) + data[1200:]),
    ],
    ids=["an empty index", "half the code", "zeros in the code"],
)
def test_a_damaged_cache_costs_one_compilation(package, suffix, damaged):
    file = kept(package, suffix)
    file.write_bytes(damaged(file.read_bytes()))
    assert [ask(package), ask(package)] == ["2 compiled", "2 ready"]


def test_a_failed_write_is_no_error_and_leaves_no_stale_code(package):
    index, code = kept(package, ".nbi"), kept(package, ".nbc")
    before = index.read_bytes(), code.read_bytes()
    (package / "numbers.py").write_text("NUMBER = 2")
    assert ask(package, preexec_fn=small_disk) == "4 compiled"
    assert index.read_bytes() != before[0] and code.read_bytes() == before[1]
    assert ask(package) == "4 compiled"


def test_a_new_kernel_can_call_one_from_the_cache(package):
    more = "from flyby.base.jit import Kernel; print(Kernel(lambda p: answer(p) + 5)(Pair(0, 0.5)))"
    assert ask(package, more).split() == ["7", "2", "ready"]


def test_an_index_may_name_a_module_that_has_moved(package):
    (package / "pairs.py").rename(package / "couples.py")
    (package / "caller.py").write_text(SOURCES["caller"].replace("pairs", "couples"))
    assert ask(package) == "2 compiled"


def test_another_process_compiles_and_needs_no_disk_to_hand_over(package):
    shutil.rmtree(package / "__pycache__")
    assert ask(package, IN_A_POOL, preexec_fn=small_disk) == "2 ready"
    assert not list(package.glob("__pycache__/*.nbc"))


@pytest.mark.parametrize("python", ["no-such-python", shutil.which("false")])
def test_a_kernel_still_compiles_if_no_other_process_will(package, python):
    shutil.rmtree(package / "__pycache__")
    assert ask(package, f"import sys; sys.executable = {python!r}{IN_A_POOL}") == "2 compiled"


def test_a_part_is_compiled_once_whatever_constants_it_is_given():
    @part
    def double(number):
        return 2 * number

    @numba.njit
    def total():
        return double(1) + double(2) + double(3)

    assert (total(), len(double.signatures)) == (12, 1)


def test_a_programs_own_numba_works_after_what_a_part_has_compiled():
    @part
    def zeros(count):
        return np.zeros((count, 1, 1, 1, 1), np.int16)

    @numba.njit
    def both(count):
        return zeros(count) + np.zeros((count, 1, 1, 1, 1), np.int16) + 1

    assert both(3).sum() == 3


def test_a_kernels_arrays_are_those_of_numpy():
    def arrays(n):
        return np.zeros(n), np.zeros((2, n, 3), np.int32), np.empty((n, 2), dtype=np.uint8)

    made = Kernel(arrays)(5)
    for ours, theirs in zip(made, arrays(5), strict=True):
        assert (ours.shape, ours.strides, ours.dtype) == (
            theirs.shape,
            theirs.strides,
            theirs.dtype,
        )
    assert not made[0].any() and not made[1].any()
