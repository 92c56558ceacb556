"""Shaders' errors, uniforms' names, and a renderer's life."""

import gc
import multiprocessing
import sys

import pytest

import flyby
from flyby.render import offscreen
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


def test_a_renderer_that_is_dropped_is_freed_when_the_next_is_made():
    dropped = flyby.Renderer((8, 8))
    ctx = dropped._offscreen.ctx
    del dropped
    gc.collect()
    assert [entry[2] for entry in offscreen._dropped] == [ctx]
    flyby.Renderer((8, 8)).close()
    assert offscreen._dropped == [] and type(ctx.mglo).__name__ == "InvalidObject"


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


def test_after_warming_up_no_picture_loads_another_kernel():
    code = """
import flyby, os
from flyby.base import jit
from flyby.render.warmup import warm_up
warm_up()
def loaded(): return {(kernel.__name__, len(kernel.signatures)) for kernel in jit._kernels}
before = loaded()
for os.environ["FLYBY_PATH"], wraps in (("sweep", False), ("mesh", True)):
    world = flyby.World("tour", wraps=wraps)
    with flyby.Renderer((64, 36)) as renderer:
        for retro in (False, True):
            renderer.render(world, flyby.autopilot(world)[0], "compare", retro=retro)
print(sorted(loaded() - before))
"""
    result = run("-c", code, command=[sys.executable])
    assert result.stdout.strip() == "[]", result.stderr


def test_the_other_processes_of_a_first_launch_run():
    """Nothing else would tell: what they fail to compile is compiled without them, slowly."""
    from flyby.render import warmup

    groups = {group for shares in warmup._SHARES for share in shares for group in share.split()}
    result = run("-P", "-m", warmup.__name__, *groups, command=[sys.executable])
    assert (result.returncode, result.stderr) == (0, "")
