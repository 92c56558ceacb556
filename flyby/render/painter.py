"""Draws a shot into a texture. The window, a replay and a file all come through here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import moderngl

from flyby.alien.sighting import overshadowed
from flyby.base.constants import CURVES, RETRO_WIDTH, SPACING
from flyby.base.size import Size
from flyby.model.lens import Lens, make_lens, retro_lens
from flyby.model.look import COMPARE, INTERPOLATED, MODES, RAYTRACED, WIREFRAME
from flyby.model.shot import Shot
from flyby.render.classic.lines import Lines, quality_of_lines, reach_of_lines
from flyby.render.classic.retro import RETRO_LIGHT, Retro, walk_columns
from flyby.render.classic.waters import Waters
from flyby.render.clipmap.clipmap import Clipmap
from flyby.render.clipmap.maps import Singles
from flyby.render.clipmap.rings import Rings
from flyby.render.clipmap.sector import FARTHEST, LARGE, Sector, grade_for, place_of, zoom_of
from flyby.render.clipmap.shadows import Light, lit_rows
from flyby.render.clipmap.workers import Workers
from flyby.render.exposure import Exposure, Holding
from flyby.render.gl.packed import PackedCanvas, whole_blocks
from flyby.render.gl.passes import Pass
from flyby.render.gl.resources import Canvas, Owner
from flyby.render.gl.stopwatch import Stopwatch
from flyby.render.gl.uniforms import Textures, UniformBuffer, Viewpoint
from flyby.render.quality import FOR_LINES, Quality
from flyby.render.shaded.daylight import daylight
from flyby.render.shaded.raytraced import Raytracer
from flyby.render.visibility.finder import Finder

_LEAST_GROUND = 0.5  # of each level's reach
_GROUND_GAIN = 0.003  # of it in a frame, or a larger view would wait for a whole rim of tiles
_ALL_GROUND = 1490  # pixels across a `fast` picture whose samples are 2.2 pixels wide at the least


class Painter(Owner):
    """Each mode's shaders are compiled when it is first drawn. Row 0 is a picture's top."""

    def __init__(self, ctx: moderngl.Context, *, flies: bool = True) -> None:
        """One that `flies` expects each camera near the last, and gets ground ready for it."""
        super().__init__()
        self._ctx = ctx
        self.stopwatch = Stopwatch(ctx)
        self._window: Size | None = None
        self._ground_share = 1.0
        workers = self.add(Workers())
        self._finder = self.add(Finder(ctx, workers))
        self._clipmap = self.add(Clipmap(ctx, workers, flies=flies, meshed=self._finder.meshed))
        self._viewpoint = self.add(UniformBuffer(ctx, Viewpoint))
        self.exposure = self.add(Exposure(ctx))
        self._picture = self.add(Canvas(ctx))
        self._earlier, self._enlarged = self.add(Canvas(ctx)), self.add(Canvas(ctx))
        self._packed = self.add(PackedCanvas(ctx))
        self._waters = self.add(Waters(ctx))
        self._passes: dict[str, Pass] = {}
        self.seen = Textures()  # by the last mode drawn

    def prepare(self, shot: Shot, size: Size, *, hurry: bool = False) -> bool:
        """Whether a shot's ground is grown. If not, it grows in the background: ask again.

        To `hurry` takes every core.
        """
        mode = RAYTRACED if shot.look.mode == COMPARE else shot.look.mode
        lens = retro_lens(shot.camera, size) if shot.look.retro else make_lens(shot.camera, size)
        sector = _sector(shot, mode, lens, size)
        return self._clipmap.prepare(shot.world, sector, mode == RAYTRACED, hurry)

    def rest(self, seconds: float) -> None:
        """A window calls this after each frame. Ground may grow for that long at no one's cost."""
        self._clipmap.rest(seconds)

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
        self._window, shot = window, overshadowed(shot)
        if shot.look.retro:
            return self._draw_retro(shot, size)
        self._picture.sized(size)
        if shot.look.mode == RAYTRACED and shot.painted is None:
            return self._draw_raytraced(shot, quality, for_bytes and whole_blocks(size))
        self._compose(shot, quality)
        return self._picture

    def depth(self, shot: Shot, size: Size, quality: Quality) -> Singles:
        self._window = None
        lens = make_lens(shot.camera, size)
        _, rings = self._load_ground(shot, RAYTRACED, lens, None, quality)
        self._find_ground(lens, rings, quality)
        return self._finder.depths(size)

    def expose(self, shots: Sequence[Shot], size: Size, quality: Quality) -> Canvas:
        """The mean of the shots' light, as a picture. `exposure.read` then gives that light."""
        self._window = None
        for index, shot in enumerate(shots):
            look, weight = overshadowed(shot).look, 1.0 / len(shots)
            traced = look.mode == RAYTRACED and not look.retro and shot.painted is None
            if traced and not quality.in_blocks:
                canvas, holding = self._trace(shot, size, quality), Holding.LINEAR
                weight *= 2.0**look.exposure
            else:
                canvas = self.draw(shot, size, quality, window=None)
                holding = Holding.TONE_MAPPED if traced else Holding.PLAIN
            self.exposure.gather(canvas, holding, self.seen, weight, first=not index)
        self.exposure.show_sum(holding, self._picture)
        return self._picture

    def _draw_raytraced(self, shot: Shot, quality: Quality, for_bytes: bool = False) -> Canvas:
        canvas = self._trace(shot, self._picture.size, quality, for_bytes)
        if quality.in_blocks:
            return canvas
        self.exposure.show(canvas, self.seen, shot.look.exposure, self._picture)
        self.stopwatch.lap("tone map")
        return self._picture

    def _trace(self, shot: Shot, size: Size, quality: Quality, for_bytes: bool = False) -> Canvas:
        """A frame, from the ground to its light or, `in_blocks`, to the picture."""
        look, lens = shot.look, make_lens(shot.camera, size)
        light = Light(
            *daylight(look.hour, look.sun_angles, shot.world.seed).light_from, look.shadows
        )
        sector, rings = self._load_ground(shot, RAYTRACED, lens, light, quality)
        textures = self._find_ground(lens, rings, quality)
        if quality.in_blocks:
            return self.raytracer.draw_fast(
                shot, lens, rings, textures, quality, self._picture, for_bytes
            )
        return self.raytracer.draw_fine(shot, lens, sector, rings, textures, quality)

    def _draw_lines(self, mode: str, shot: Shot) -> None:
        lens = make_lens(shot.camera, self._picture.size)
        sector, rings = self._load_ground(shot, mode, lens, None)
        self._waters.follow(shot.world.tiles, sector)
        swept = mode == INTERPOLATED
        ground = self._find_ground(lens, rings, quality_of_lines(shot)) if swept else None
        self._lines.draw(self._picture, lens, rings, shot, ground)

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
        sector, rings = self._load_ground(shot, mode, lens, light)
        if mode != RAYTRACED:
            self._waters.follow(shot.world.tiles, sector)
        walk = lens.from_centres, rings, _past_curve(shot), SPACING if mode == WIREFRAME else 1
        textures = self._clipmap.textures
        self.seen = self._finder.find_with(lambda h: walk_columns(h, *walk), lens, rings, textures)
        self._retro.draw(self._picture, self.seen, mode, shot)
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
        self, shot: Shot, mode: str, lens: Lens, light: Light | None, quality: Quality | None = None
    ) -> tuple[Sector, Rings]:
        sector, on_card = _sector(shot, mode, lens, self._window or lens.size), self._finder.meshed
        if quality and quality.in_blocks and not on_card and sector.grade == LARGE:
            # Blocks would not show finer ground, which the same cores have to grow.
            share = min(max(max(lens.size) / _ALL_GROUND, _LEAST_GROUND), 1.0)
            if self._window:
                share = self._ground_share = min(share, self._ground_share + _GROUND_GAIN)
            sector = replace(sector, zoom=share * sector.zoom)
        rings = self._clipmap.load(
            shot.world,
            sector,
            shot.camera.altitude,
            light,
            swept=shot.look.retro or mode != RAYTRACED or not on_card,
            in_window=self._window is not None,
            wooded=bool(quality and not quality.in_blocks),
        )
        right, down, corner = map(tuple, lens.to_ray.tolist())
        viewpoint = Viewpoint(
            size=lens.size,
            ray_corner=corner,
            ray_right=right,
            ray_down=down,
            pixel_angle=1.0 / lens.focal,
            eye=(rings.x, rings.altitude, rings.distance),
            past_curve=_past_curve(shot),
            ring_side=sector.grade.side,
            lit_rows=lit_rows(*sector.grade),
            sharp_reach=sector.sharp_reach,
            map_reach=0.9999 * 2 ** (sector.levels - 1),
            reach=sector.reach,
            odd_share=light.odd_share if light else 0.0,
            sea=rings.sea,
        )
        self._viewpoint.write(viewpoint)
        self.stopwatch.lap("terrain")
        return sector, rings

    def _find_ground(self, lens: Lens, rings: Rings, quality: Quality) -> Textures:
        self.seen = self._finder.find(lens, rings, self._clipmap.textures, quality)
        self.stopwatch.lap("visibility")
        return self.seen

    def _pass(self, name: str) -> Pass:
        if name not in self._passes:
            self._passes[name] = self.add(Pass(self._ctx, f"{name}.frag"))
        return self._passes[name]

    @cached_property
    def raytracer(self) -> Raytracer:
        return self.add(Raytracer(self._ctx, self._packed, self.stopwatch))

    @cached_property
    def _lines(self) -> Lines:
        return self.add(Lines(self._ctx, self._packed, self._waters, self.stopwatch))

    @cached_property
    def _retro(self) -> Retro:
        return self.add(Retro(self._ctx, self._waters))


def _sector(shot: Shot, mode: str, lens: Lens, size: Size) -> Sector:
    view = *place_of(shot.world, shot.camera), lens.azimuths
    if shot.look.retro:
        return Sector(LARGE, *view, float(CURVES * SPACING))
    if mode == RAYTRACED:
        return Sector(grade_for(size), *view, _reach_through(shot.veil), zoom_of(lens))
    return Sector(grade_for(size), *view, reach_of_lines(shot))


def _past_curve(shot: Shot) -> float:
    return shot.camera.distance % SPACING


def _reach_through(veil: float) -> float:
    """All the way at 0, as far as the tenth curve at 0.5, and hardly at all at 1."""
    return float(FARTHEST * (0.9 * CURVES * SPACING / FARTHEST) ** (2.0 * veil))
