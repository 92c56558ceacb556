import sys
import tomllib
from functools import partial
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from PIL import Image

from tests.sound.helpers import run_flyby


@pytest.mark.parametrize(
    ("machine", "system", "wanted"),
    [
        ("arm64", "Darwin Kernel Version 20.6.0: Thu Jul  6 22:12:47 PDT 2023", False),
        ("arm64", "Darwin Kernel Version 21.6.0: Mon Jun 24 00:56:10 PDT 2024", False),
        ("arm64", "Darwin Kernel Version 22.1.0: Sun Oct  9 20:15:09 PDT 2022", True),
        ("x86_64", "Darwin Kernel Version 21.6.0: Mon Jun 24 00:56:10 PDT 2024", True),
        ("x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1 (2024-02-01)", True),
    ],
)
def test_pyav_is_asked_for_only_where_it_has_a_wheel(request, machine, system, wanted):
    project = tomllib.loads((request.config.rootpath / "pyproject.toml").read_text("utf-8"))
    (av,) = (r for r in map(Requirement, project["project"]["dependencies"]) if r.name == "av")
    assert av.marker.evaluate({"platform_machine": machine, "platform_version": system}) == wanted


@pytest.fixture
def flyby(monkeypatch, capfd, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "flyby.video.movie", raising=False)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return partial(run_flyby, monkeypatch, capfd)


def test_a_video_says_what_it_needs_and_what_works_instead(flyby):
    status, _, complaint = flyby("render", "-o", "a.mp4")
    assert (status, complaint.count("\n"), list(Path().iterdir())) == (1, 1, [])
    assert ".mp4 needs PyAV" in complaint and ".gif" in complaint


def test_with_no_display_either_the_flight_becomes_a_gif(flyby, monkeypatch):
    monkeypatch.setattr("flyby.cli.commands.fly._FILM_SECONDS", 0.2)
    status, printed, _ = flyby("--size", "32x18", "--mode", "wireframe", "--seed", 1, "--wrap")
    with Image.open(printed.strip()) as film:
        assert (status, film.format, film.n_frames) == (0, "GIF", 5)
