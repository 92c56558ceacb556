"""Shaders' errors, uniforms' names, and a renderer's life."""

import gc
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import flyby
from flyby.render.gl import source
from flyby.render.gl.context import open_context
from flyby.render.gl.passes import Pass
from tests.desktop import run


@pytest.fixture
def ctx():
    ctx = open_context()
    with ctx:
        yield ctx
    ctx.release()


def rewrite(monkeypatch, name, old, new):
    read = source.shader_text
    assert old in read(name)
    changed = read(name).replace(old, new)
    monkeypatch.setattr(
        source, "shader_text", lambda wanted: changed if wanted == name else read(wanted)
    )


def test_a_shaders_error_cites_its_own_file_and_line(ctx, monkeypatch):
    lines = source.shader_text("lib/hits.glsl").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "bool is_sky" in text)
    rewrite(monkeypatch, "lib/hits.glsl", "return hit < 256", "return hti < 256")
    with pytest.raises(flyby.FlybyError, match=rf"shaders/lib/hits.glsl:{line}\b.*hti"):
        Pass(ctx, "post/paint_in.frag")


def test_a_misspelt_or_forgotten_uniform_is_an_error_but_one_optimised_away_is_not(
    ctx, monkeypatch
):
    rewrite(monkeypatch, "post/split.frag", "uniform int border;", "uniform int border, unused;")
    split, target = Pass(ctx, "post/split.frag"), ctx.simple_framebuffer((4, 4))
    picture = ctx.texture((4, 4), 4, bytes([200] * 64))
    with pytest.raises(NameError, match="was given no uniform border"):
        split.draw(target, left_part=picture)
    with pytest.raises(NameError, match="declares no uniform bordre"):
        split.draw(target, left_part=picture, bordre=9)
    split.draw(target, left_part=picture, border=9, unused=1)
    assert set(target.read()) == {200}


def test_a_renderer_dropped_on_any_thread_is_freed_when_the_next_is_made():
    with ThreadPoolExecutor(1) as thread:
        ctx = thread.submit(lambda: flyby.Renderer((8, 8))._offscreen.ctx).result()
    gc.collect()
    assert type(ctx.mglo).__name__ != "InvalidObject"
    flyby.Renderer((8, 8)).close()
    assert type(ctx.mglo).__name__ == "InvalidObject"


def test_on_a_mac_no_context_is_made_only_to_be_found_too_old(monkeypatch):
    """There glcontext makes 4.1 whatever is asked, and moderngl raises without releasing it."""
    made = []

    def create_context(require, **settings):
        made.append(require)
        if require > 410:
            raise ValueError("too old")

    monkeypatch.setattr("moderngl.create_context", create_context)
    monkeypatch.setattr(sys, "platform", "darwin")
    open_context()
    assert len(made) == 1


BESIDE_A_WINDOW = """
import sys, glfw, moderngl, flyby
world = flyby.World("plains", wraps=True)
def picture(renderer, yaw):
    return renderer.render(world, flyby.Camera(yaw=yaw), "wireframe").tobytes()
with flyby.Renderer((64, 36)) as earlier:
    wanted = [picture(earlier, yaw) for yaw in (0, 40)]
    glfw.init()
    glfw.window_hint(glfw.CONTEXT_CREATION_API, getattr(glfw, sys.argv[1]))
    glfw.make_context_current(glfw.create_window(8, 8, "theirs", None, None))
    theirs = moderngl.create_context() if "NATIVE" in sys.argv[1] else moderngl.get_context()
    def still_theirs(red):
        theirs.screen.clear(red / 255)
        assert moderngl.get_context() is theirs and theirs.screen.read()[0] == red
    with flyby.Renderer((64, 36)) as later:
        still_theirs(10)
        for red, renderer in enumerate((earlier, later), 20):
            assert [picture(renderer, yaw) for yaw in (0, 40)] == wanted
            still_theirs(red)
    still_theirs(30)
assert wanted[0] != wanted[1]
"""


@pytest.mark.parametrize("api", ["NATIVE_CONTEXT_API", "EGL_CONTEXT_API"])
def test_a_renderer_and_a_programs_own_window_leave_each_other_alone(display, api):
    result = run("-c", BESIDE_A_WINDOW, api, command=[sys.executable], DISPLAY=display)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("inherited", [False, True])
def test_a_forked_child_is_told_to_use_spawn(renderers, inherited):
    fork = multiprocessing.get_context("fork")
    said = fork.SimpleQueue()

    def child():
        try:
            renderer = renderers["fast"] if inherited else flyby.Renderer((8, 8))
            renderer.render(flyby.World(wraps=True), flyby.Camera())
        except flyby.FlybyError as error:
            said.put(str(error))

    process = fork.Process(target=child, daemon=True)
    process.start()
    process.join(30)
    process.kill()
    assert not said.empty() and '"spawn"' in said.get()
