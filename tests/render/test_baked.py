"""Textures that are kept on disk between launches."""

import moderngl
import numba
import numpy as np
import pytest

from flyby.render.gl import source
from flyby.render.gl.baked import baked
from flyby.render.gl.context import context_aside, has_gpu, open_context

SHADER, LEVELS = "detail/slopes.frag", 4
TEXELS = np.random.default_rng(1).integers(0, 256, (3, 8, 16, 4), np.uint8)
CORNERS = (
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
)
draws = []


def flat(ctx):
    draws.append(flat)
    return ctx.texture((16, 8), 4, TEXELS[0])


def layered(ctx):
    draws.append(layered)
    return ctx.texture_array((16, 8, 3), 4, TEXELS)


@pytest.fixture
def ctx(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    draws.clear()
    with context_aside():
        made = open_context()
        if has_gpu(made):
            pytest.skip("a graphics card keeps no textures")
        yield made
        made.release()


def sampled(ctx, draw=flat):
    """Each mipmap of the last layer, as a shader sees it."""
    size, kind, place = (16, 8), "sampler2D", "gl_FragCoord.xy / vec2(16, 8)"
    if draw is layered:
        size, kind, place = (16, 8, 3), "sampler2DArray", f"vec3({place}, 2)"
    texture = baked(ctx, draw, size, LEVELS, SHADER)
    texture.filter = moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST
    show = f"""uniform {kind} t; uniform float level; out vec4 c;
        void main() {{ c = textureLod(t, {place}, level); }}"""
    program = ctx.program(f"#version 330\n{CORNERS}", f"#version 330\n{show}")
    target, levels = ctx.simple_framebuffer((16, 8)), []
    for level in range(LEVELS):
        program["level"] = level
        target.use()
        texture.use()
        ctx.vertex_array(program, []).render(vertices=3)
        levels.append(target.read(components=4))
    return levels


@pytest.mark.parametrize(("draw", "last"), [(flat, 0), (layered, 2)])
def test_a_kept_texture_is_the_drawn_one_at_every_size(ctx, draw, last):
    drawn, kept = sampled(ctx, draw), sampled(ctx, draw)
    assert kept == drawn and draws == [draw]
    assert drawn[0] == TEXELS[last].tobytes() and len(set(drawn)) == LEVELS


@pytest.mark.parametrize(
    "damaged", [lambda data: b"", lambda data: data[:-40], lambda data: bytes(99) + data[99:]]
)
def test_a_damaged_file_costs_one_drawing(ctx, tmp_path, damaged):
    drawn = sampled(ctx)
    (file,) = tmp_path.rglob("*.bin")
    file.write_bytes(damaged(file.read_bytes()))
    assert sampled(ctx) == sampled(ctx) == drawn and len(draws) == 2


def test_a_file_that_cannot_be_written_is_no_error(ctx, tmp_path):
    drawn = sampled(ctx)
    (file,) = tmp_path.rglob("*.bin")
    file.unlink()
    file.mkdir()
    assert sampled(ctx) == drawn


def test_it_is_drawn_again_when_a_shader_changes(ctx, monkeypatch):
    sampled(ctx)
    monkeypatch.setattr(source, "shader_text", lambda name: "void main() {}")
    sampled(ctx)
    assert len(draws) == 2
