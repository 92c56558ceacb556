"""`flyby doctor`: what this machine has, and a cure for each thing that it lacks."""

import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import click

from flyby.base.errors import FlybyError, MachineError

_REINSTALL = "Install flyby again, in a fresh virtual environment."


def _libraries() -> str:
    needs = [need for need in metadata.requires("flyby") or [] if "extra ==" not in need]
    names = dict.fromkeys(re.split(r"[^\w-]", need)[0] for need in needs)
    for name in ("av", "slimgui"):  # which not every platform has, and flying does not need
        if not find_spec(name):
            names.pop(name, None)
    return ", ".join(f"{name} {metadata.version(name)}" for name in names)


def _opengl() -> str:
    from flyby.render.gl.context import open_context
    from flyby.render.visibility.finder import drawing_path

    ctx = open_context()
    try:
        info = ctx.info
        return f"{info['GL_RENDERER']}, {info['GL_VERSION']}\ndrawing path: {drawing_path(ctx)}"
    finally:
        ctx.release()


def _picture() -> str:
    import flyby
    from flyby.model.look import MODES

    world = flyby.World("canyon", wraps=True)
    camera = flyby.autopilot(world)[0]
    with flyby.Renderer((160, 90), "fast") as renderer:
        for mode in MODES:
            if not renderer.render(world, camera, mode).any():
                raise MachineError(f"{mode} came out black. Update the graphics driver.")
    return f"{', '.join(MODES)} all draw"


def _window() -> str:
    # In a process of its own: under Wayland a window cannot follow a context without one.
    code = "import flyby.viewer.window as w; w.probe()"
    probe = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    if probe.returncode:
        raise MachineError(
            f"{probe.stdout.strip() or 'opening one failed.'}\nRun flyby from a desktop. `flyby"
            " render` needs no window."
        )
    return probe.stdout.strip()


def _sound() -> str:
    from flyby.sound.device import describe

    try:
        return describe()
    except MachineError as error:
        raise MachineError(
            f"{error} Connect speakers, or start PipeWire or PulseAudio; flyby flies silently"
            " until then."
        ) from None


def _video() -> str:
    """Writes real films: an encoder that PyAV lists may still refuse flyby's settings."""
    from flyby.ground.world import World
    from flyby.model.look import FAST, WIREFRAME, Look
    from flyby.video.clips import AutopilotClip
    from flyby.video.filming import film_take
    from flyby.video.outputs import OUTPUTS

    clip = AutopilotClip(World("canyon", wraps=True), Look(WIREFRAME), 0.05)
    suffixes = [suffix for suffix, output in OUTPUTS.items() if output.sounds]
    with tempfile.TemporaryDirectory() as folder:
        for suffix in suffixes:
            path = Path(folder, f"test{suffix}")
            try:
                film_take(clip, path, size=(64, 36), quality=FAST, progress=False)
            except (TypeError, ValueError, AttributeError) as error:
                raise MachineError(f"PyAV cannot write {suffix}: {error}. {_REINSTALL}") from error
    return f"{', '.join(suffixes)} all encode, with sound"


# The name, the check, and whether flyby is useless without it.
_CHECKS: tuple[tuple[str, Callable[[], str], bool], ...] = (
    ("flyby", lambda: metadata.version("flyby"), True),
    ("Python", lambda: f"{platform.python_version()} on {platform.platform()}", True),
    ("libraries", _libraries, True),
    ("OpenGL", _opengl, True),
    ("picture", _picture, True),
    ("window", _window, False),
    ("sound", _sound, False),
    ("video", _video, False),
)


@click.command()
def doctor() -> None:
    """Check this machine: versions, OpenGL, the window, sound and video."""
    status = 0
    for name, check, essential in _CHECKS:
        try:
            verdict, text = "ok", check()
        except (FlybyError, ImportError, OSError) as error:
            cure = "" if isinstance(error, FlybyError) else f". {_REINSTALL}"
            verdict, text = "MISSING", f"{error}{cure}"
            status |= essential
        click.echo(f"{verdict:8}{name:11}" + text.replace("\n", "\n" + " " * 19))
    sys.exit(status)
