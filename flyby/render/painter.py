"""Draws a shot into a texture. The window, a replay and a file all come through here."""

import math
from functools import cached_property

import moderngl

from flyby.base.constants import CURVES, RETRO_WIDTH, SPACING
from flyby.base.size import Size
from flyby.model.lens import Lens, make_lens, retro_lens
from flyby.model.look import COMPARE, INTERPOLATED, MODES, RAYTRACED, WIREFRAME
from flyby.model.shot import Shot
from flyby.render.classic.lines import Lines, reach_of_lines
from flyby.render.classic.retro import RETRO_LIGHT, Retro, walk_columns
from flyby.render.clipmap.light import Singles
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.scroller import FARTHEST, LARGE, SMALL, Grade, Scroller, place_of
from flyby.render.clipmap.tiles import Light
from flyby.render.clipmap.workers import Workers
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.strips import PackedCanvas, whole_blocks
from flyby.render.gl.uniforms import Textures, UniformBuffer, Viewpoint, Weather
from flyby.render.quality import FOR_LINES, Quality
from flyby.render.shaded.daylight import daylight
from flyby.render.shaded.heavens import has_lights
from flyby.render.shaded.raytraced import Raytracer
from flyby.render.shaded.weather import weather_of
from flyby.render.visibility.finder import Finder

_LARGE_FROM = 700  # pixels along a picture's longer side


class Painter(Owner):
    """Each mode's shaders are compiled when it is first drawn. Row 0 is a picture's top."""

    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx = ctx
        self.stopwatch = Stopwatch(ctx)
        self._patient = True
        self._workers = self.add(Workers())
        self._scroller: Scroller | None = None
        self._finder = self.add(Finder(ctx, self._workers))
        self._viewpoint = self.add(UniformBuffer(ctx, Viewpoint))
        self._weather = self.add(UniformBuffer(ctx, Weather))
        self._picture = self.add(Canvas(ctx, depth=True))
        self._earlier, self._enlarged = self.add(Canvas(ctx)), self.add(Canvas(ctx))
        self._packed = self.add(PackedCanvas(ctx))
        self._passes: dict[str, Pass] = {}
        self.seen = Textures()  # by the last mode drawn

    def draw(
        self,
        shot: Shot,
        size: Size,
        quality: Quality,
        *,
        window: Size | None,
        for_bytes: bool = False,
    ) -> Canvas:
        """The canvas that holds the picture until the next call.

        In a `window`, of that size, a moving sun's shadows may lag by a few frames. With
        `for_bytes`, it may be left packed for a `Reader`, which saves three copies.
        """
        self._patient = window is None
        self._use(LARGE if shot.look.retro or max(window or size) >= _LARGE_FROM else SMALL)
        if shot.look.retro:
            return self._draw_retro(shot, size)
        self._picture.sized(size)
        if shot.look.mode == RAYTRACED and shot.painted is None:
            return self._draw_raytraced(shot, quality, for_bytes and whole_blocks(size))
        self._compose(shot, quality)
        return self._picture

    def depth(self, shot: Shot, size: Size, quality: Quality) -> Singles:
        self._patient = True
        self._use(LARGE if max(size) >= _LARGE_FROM else SMALL)
        lens = make_lens(shot.camera, size)
        _, rings = self._load_ground(shot, lens, FARTHEST, None)
        self._find_ground(lens, rings, quality)
        return self._finder.depths(size)

    def release(self) -> None:
        if self._scroller:
            self._scroller.release()
        super().release()

    def _draw_raytraced(
        self, shot: Shot, quality: Quality, may_stay_packed: bool = False
    ) -> Canvas:
        """A frame, from the ground to the pixels."""
        picture, look, tracer = self._picture, shot.look, self.raytracer
        lens = make_lens(shot.camera, picture.size)
        day = daylight(look.hour, look.sun_angles, shot.world.seed)
        light = Light(
            math.radians(day.light_from[0]), math.radians(day.light_from[1]), look.shadows
        )
        scroller, rings = self._load_ground(shot, lens, _reach_through(shot.veil), light)
        weather = weather_of(shot, day, rings.altitude)
        self._weather.write(weather)
        textures = self._find_ground(lens, rings, quality)

        if not quality.in_blocks:
            place = place_of(shot.world, shot.camera)
            shadows = tracer.trees.gather(scroller.tiles, place, lens, rings, look.shadows)
            self.stopwatch.lap("tree shadows")
            textures = textures._replace(heights=scroller.height_map, tree_shadows=shadows)
            tracer.draw_fine(picture, textures)
        else:
            packed = tracer.draw_fast(picture.size, textures)
            if may_stay_packed and not has_lights(weather, lens):
                return packed
            self._packed.unpack(picture)
        if has_lights(weather, lens):
            tracer.draw_heavens(picture, textures, weather, shot)
        if not quality.in_blocks:
            tracer.trees.draw(picture.framebuffer, textures)
            self.stopwatch.lap("trees")
        return picture

    def _draw_lines(self, mode: str, shot: Shot) -> None:
        lens = make_lens(shot.camera, self._picture.size)
        _, rings = self._load_ground(shot, lens, reach_of_lines(shot.camera.altitude), None)
        ground = self._find_ground(lens, rings, FOR_LINES) if mode == INTERPOLATED else None
        self._lines.draw(self._picture, lens, rings, _past_curve(shot), ground, shot.defended)

    def _draw_retro(self, shot: Shot, size: Size) -> Canvas:
        scale = max(size[0] // RETRO_WIDTH, 1)
        self._picture.sized((RETRO_WIDTH, -(-size[1] // scale)))
        self._compose(shot, FOR_LINES)
        left = (size[0] - scale * RETRO_WIDTH) // 2
        self._pass("post/enlarge").draw(
            self._enlarged.sized(size), picture=self._picture.texture, scale=scale, left=left
        )
        self.stopwatch.lap("enlarge")
        return self._enlarged

    def _draw_retro_mode(self, mode: str, shot: Shot) -> None:
        lens = retro_lens(shot.camera, self._picture.size)
        light = RETRO_LIGHT._replace(shadows=shot.look.shadows) if mode == RAYTRACED else None
        scroller, rings = self._load_ground(shot, lens, float(CURVES * SPACING), light)
        walk = lens.from_centres, rings, _past_curve(shot), SPACING if mode == WIREFRAME else 1
        found = self._finder.find_with(lambda hits: walk_columns(hits, *walk), lens, rings)
        self.seen = found._replace(shape=scroller.shape, lit=scroller.lit)
        self._retro.draw(self._picture, self.seen, mode, shot.defended)
        self.stopwatch.lap("retro")

    def _compose(self, shot: Shot, quality: Quality) -> None:
        """Draws a shot's mode, or its several modes over or beside each other."""
        mode, picture = shot.look.mode, self._picture

        def draw(mode: str) -> None:
            if shot.look.retro:
                self._draw_retro_mode(mode, shot)
            elif mode == RAYTRACED:
                self._draw_raytraced(shot, quality)
            else:
                self._draw_lines(mode, shot)

        if shot.painted is not None and shot.painted < 1.0:
            draw(INTERPOLATED if mode == INTERPOLATED else WIREFRAME)
            lines = self._earlier.copy(picture)
            draw(RAYTRACED)
            self._pass("post/paint_in").draw(
                picture.framebuffer, 3, self.seen, lines=lines, painted=shot.painted
            )
        elif shot.painted is None and mode == COMPARE:
            draw(MODES[0])
            for done, part in enumerate(MODES[1:], 1):
                earlier = self._earlier.copy(picture)
                draw(part)
                border = picture.size[0] * done // len(MODES)
                self._pass("post/split").draw(picture.framebuffer, left_part=earlier, border=border)
        else:
            draw(mode if shot.painted is None else RAYTRACED)

    def _load_ground(
        self, shot: Shot, lens: Lens, reach: float, light: Light | None
    ) -> tuple[Scroller, Rings]:
        scroller = self._scroller
        assert scroller
        rings = scroller.follow(shot.world, shot.camera, lens.azimuths, reach, light, self._patient)
        right, down, corner = map(tuple, lens.to_ray.tolist())
        viewpoint = Viewpoint(
            size=lens.size,
            ray_corner=corner,
            ray_right=right,
            ray_down=down,
            pixel_angle=1.0 / lens.focal,
            eye=(rings.x, rings.altitude, rings.distance),
            past_curve=_past_curve(shot),
            ring_side=scroller.grade.side,
            sharp_reach=scroller.grade.sharp_reach,
            map_reach=0.9999 * 2 ** (scroller.grade.levels - 1),
            reach=reach,
        )
        self._viewpoint.write(viewpoint)
        self.stopwatch.lap("terrain")
        return scroller, rings

    def _find_ground(self, lens: Lens, rings: Rings, care: Quality) -> Textures:
        scroller = self._scroller
        assert scroller
        found = self._finder.find(lens, rings, scroller, care)
        self.seen = found._replace(shape=scroller.shape, lit=scroller.lit)
        self.stopwatch.lap("visibility")
        return self.seen

    def _use(self, grade: Grade) -> None:
        if not self._scroller or self._scroller.grade != grade:
            if self._scroller:
                self._scroller.release()
            self._scroller = Scroller(self._ctx, grade, self._workers)

    def _pass(self, name: str) -> Pass:
        if name not in self._passes:
            self._passes[name] = self.add(Pass(self._ctx, f"{name}.frag"))
        return self._passes[name]

    @cached_property
    def raytracer(self) -> Raytracer:
        return self.add(Raytracer(self._ctx, self._packed, self.stopwatch))

    @cached_property
    def _lines(self) -> Lines:
        return self.add(Lines(self._ctx, self._packed, self.stopwatch))

    @cached_property
    def _retro(self) -> Retro:
        return self.add(Retro(self._ctx))


def _past_curve(shot: Shot) -> float:
    return shot.camera.distance % SPACING


def _reach_through(veil: float) -> float:
    """All the way at 0, as far as the tenth curve at 0.5, and hardly at all at 1."""
    return float(FARTHEST * (0.9 * CURVES * SPACING / FARTHEST) ** (2.0 * veil))
