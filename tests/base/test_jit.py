import shutil
import subprocess
import sys
from pathlib import Path

import numba

import flyby.base
from flyby.base.jit import part

CALLER = """
from flyby.base.jit import jit
from flyby.callee import (
    twice,
)

@jit
def answer():
    return twice()
"""
CALLEE = """
from flyby import numbers
from flyby.base.jit import part

@part
def twice():
    return 2 * numbers.NUMBER
"""
ASK = "from flyby.caller import answer; print(answer(), sum(answer.stats.cache_hits.values()))"


def test_a_kernel_is_kept_until_anything_that_it_draws_on_changes(tmp_path):
    package = tmp_path / "flyby"
    shutil.copytree(Path(flyby.base.__file__).parent, package / "base")
    for name, source in {"__init__": "", "caller": CALLER, "callee": CALLEE}.items():
        (package / f"{name}.py").write_text(source)

    def ask(number):
        (package / "numbers.py").write_text(f"NUMBER = {number}")
        command = [sys.executable, "-B", "-c", ASK]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    assert [ask(1), ask(1), ask(2)] == [["2", "0"], ["2", "1"], ["4", "0"]]


def test_a_part_is_compiled_once_whatever_constants_it_is_given():
    @part
    def double(number):
        return 2 * number

    @numba.njit
    def total():
        return double(1) + double(2) + double(3)

    assert (total(), len(double.signatures)) == (12, 1)


def test_a_warm_start_does_not_load_the_compiler():
    code = (
        "import sys; from flyby.render.warmup import warm_up; warm_up();"
        "print('numba.np.arraymath' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
