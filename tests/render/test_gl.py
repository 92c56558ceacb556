"""Shaders' errors, uniforms' names, and a renderer's life."""

import gc
import multiprocessing

import pytest

import flyby
from flyby.render import offscreen
from flyby.render.gl import source
from flyby.render.gl.context import open_context
from flyby.render.gl.passes import Pass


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
