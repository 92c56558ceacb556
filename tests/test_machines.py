"""Other people's machines, as far as this one can stand in for them."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import flyby
from tests import processes
from tests.desktop import FLYBY, GL_21, PATIENCE, environment, poses_in, run, until
from tests.video.helpers import pictures_of

SMALL = ("--seed", 7, "--size", "64x36", "--quality", "fast")


def assert_short_failure(result, status, *words):
    assert result.returncode == status, result.stderr
    assert len(result.stderr.strip().splitlines()) <= 2, result.stderr
    assert all(word in result.stderr for word in words), result.stderr


@pytest.mark.parametrize("display", [{}, {"DISPLAY": ":4093"}], ids=["none", "dead"])
def test_without_a_display_it_says_so_and_films_the_flight(tmp_path, display):
    result = run("--terrain", "canyon", *SMALL, cwd=tmp_path, **display)
    assert result.returncode == 0, result.stderr
    assert "display" in result.stderr
    assert result.stdout.startswith("recordings/")
    assert len(pictures_of(tmp_path / result.stdout.strip())) >= 100


def test_opengl_2_1_gets_the_need_and_the_cure(tmp_path, display):
    offscreen = run("render", *SMALL, "-o", "a.png", cwd=tmp_path, **GL_21)
    window = run(*SMALL, cwd=tmp_path, DISPLAY=display, **GL_21)
    for result in (offscreen, window):
        assert_short_failure(result, 1, "OpenGL 3.3", "libgl1-mesa-dri")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def no_egl(tmp_path):
    """A library that will not load, ahead of the real one."""
    for name in ("libEGL.so", "libEGL.so.1"):
        (tmp_path / name).touch()
    return {"LD_LIBRARY_PATH": str(tmp_path)}


def test_without_egl_a_display_still_serves_and_else_the_cure_is_named(tmp_path, display, no_egl):
    arguments = ("render", *SMALL, "-o", "a.png")
    assert_short_failure(run(*arguments, cwd=tmp_path, **no_egl), 1, "apt install libegl1")
    assert "libegl1" in run("doctor", **no_egl).stdout
    assert run(*arguments, cwd=tmp_path, DISPLAY=display, **no_egl).returncode == 0


@pytest.mark.parametrize("scale", [1, 2])
def test_wayland_without_x_and_with_a_framebuffer_twice_the_window(tmp_path_factory, scale):
    folder = tmp_path_factory.mktemp("w")
    folder.chmod(0o700)
    wayland = environment(XDG_RUNTIME_DIR=str(folder))
    command = ["weston", "--backend=headless-backend.so", "--socket=w", f"--scale={scale}"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with processes.Popen([*command, "--use-pixman", "--no-config"], env=wayland, **quiet) as weston:
        try:
            until((folder / "w").exists, "Weston")
            result = processes.run(
                [sys.executable, "-m", "tests.viewer.visit"],
                cwd=Path(__file__).parents[1],
                env=wayland | {"WAYLAND_DISPLAY": "w"},
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )
        finally:
            weston.terminate()
    assert (result.stdout, result.stderr) == (f"{200 * scale}x{150 * scale} filled\n", "")


def test_a_read_only_install_with_no_cache_in_a_read_only_folder(tmp_path):
    """Files stand where the caches would go, which stops root too."""
    package, root = tmp_path / "flyby", Path(flyby.__file__).parents[1]
    shutil.copytree(root / "flyby", package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(root / "shaders", package / "shaders")
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    (tmp_path / "recordings").touch()
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), f"{os.devnull}/none")
    result = run("render", "--terrain", "desert", *SMALL, "-o", "a.png", cwd=tmp_path, **nowhere)
    assert (result.returncode, (tmp_path / "a.png").exists()) == (0, True), result.stderr
    assert "First launch" in result.stderr
    assert not list(tmp_path.rglob("*.nbi"))


def test_with_no_display_and_nowhere_to_write_it_says_both(tmp_path):
    (tmp_path / "recordings").touch()
    assert_short_failure(run(*SMALL, cwd=tmp_path), 2, "no display", "cannot write")


def test_the_c_locale_with_accents_in_names(tmp_path):
    (tmp_path / "planète.toml").write_text('base = "desert"\nname = "Désert 砂"', encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    for arguments in (
        ("render", "--terrain", "planète.toml", *SMALL, "--hud", "-o", "été.png"),
        ("terrains", "planète.toml"),
        ("planet", "--seed", "été", "-o", "été.svg"),
    ):
        result = run(*arguments, cwd=tmp_path, **ascii_only)
        assert result.returncode == 0, result.stderr
    assert (tmp_path / "été.png").exists()


def test_without_a_sound_card_it_flies_after_one_line(desktop):
    no_card = {"FLYBY_AUDIO": "", "ALSA_CONFIG_PATH": os.devnull, "PULSE_SERVER": "unix:/none"}
    desktop.fly(**no_card)
    desktop.later(2)
    assert desktop.finish().count("sound card") == 1
    assert len(poses_in(desktop.log)) > 5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_at_any_moment_of_starting_ends_it_quietly(display, tmp_path, number):
    for delay in (0.25, 0.5, 0.8, 1.2, 1.8):
        with processes.Popen(
            [*FLYBY, *map(str, SMALL)],
            env=environment(DISPLAY=display),
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            time.sleep(delay)
            process.send_signal(number)
            try:
                _, printed = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        assert printed.strip() == ""
        assert process.returncode in (0, 130, -signal.SIGINT, -number)
