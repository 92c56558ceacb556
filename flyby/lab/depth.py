"""The view in depth: ten growing curves at first, and then the renderer's own pictures."""

import math
from dataclasses import replace

import numpy as np
from slimgui import imgui

from flyby.base.constants import CURVES, RETRO_WIDTH, SAMPLES, SPACING
from flyby.ground.grid import Floats
from flyby.ground.world import World
from flyby.lab import lesson
from flyby.lab.gui import BLUE, GREEN, INSET, ORANGE, RAISED, Rgb
from flyby.lab.pen import Pen, ink, unhidden
from flyby.lab.section import XS, eased
from flyby.lab.state import LabState
from flyby.model.camera import Camera
from flyby.model.lens import Lens, make_lens, retro_lens
from flyby.model.look import FAST, INTERPOLATED, RAYTRACED, WIREFRAME, Look
from flyby.model.page import Inset
from flyby.model.shot import Shot

_LINE_MODES = {
    lesson.TEN_CURVES: (WIREFRAME, "As a flight draws them: the wireframe mode"),
    lesson.INTER_CURVES: (INTERPOLATED, "As a flight draws them: the interpolated mode"),
}


def _project(lens: Lens, camera: Camera, xs: Floats, heights: Floats, distance: float) -> Floats:
    """Pixels, and the depth of each."""
    places = np.stack(np.broadcast_arrays(xs, heights, distance), -1)
    points: Floats = (places - (camera.x, camera.altitude, camera.distance)) @ lens.to_pixel
    points[:, :2] /= np.maximum(points[:, 2:], 1.0)
    return points


class Depth:
    def __init__(self) -> None:
        self._turn, self._tilt, self._range = 0.0, 0.0, 1.0  # as the person has moved the view
        self._low = self._top = 0.0
        self._world: World | None = None

    def draw(self, pen: Pen, state: LabState, quality: str) -> Inset | None:
        (right, down), wheel = pen.surface()
        self._turn = min(max(self._turn + 0.2 * right / pen.unit, -40.0), 40.0)
        self._tilt = min(max(self._tilt + 0.2 * down / pen.unit, -10.0), 40.0)
        self._range = min(max(self._range * 0.9**wheel, 0.5), 2.0)
        held = imgui.is_any_item_active()
        if not (held and self._top):
            self._low, self._top = state.extent
        if state.lesson.growing:
            self._draw_curves(pen, state)
            return None
        pen.list.add_image(INSET, pen.box[:2], pen.box[2:])
        if state.lesson.step is lesson.VIEW_1988:
            return Inset(self._draw_1988(pen, state), pen.box.size, FAST)
        shot = self._draw_over_picture(pen, state)
        return Inset(shot, pen.box.size, quality if shot.painted is None and not held else FAST)

    def _world_of(self, state: LabState) -> World:
        """The same one for as long as can be, since the renderer keeps a world's ground."""
        step = state.lesson.step
        wraps = not (step is lesson.EROSION or (state.open_land and step is lesson.SHADOWS))
        old, route = self._world, state.section.world.route
        if not old or (old.route, old.wraps) != (route, wraps):
            old = self._world = World(route, state.seed, wraps=wraps)
        return old

    def _camera(self, distance: float, away: float, tilt: float) -> Camera:
        turn, tilt = math.radians(self._turn), math.radians(tilt + self._tilt)
        x, height, away = SAMPLES / 2, 0.45 * self._top, away * self._range
        level = away * math.cos(tilt)
        altitude = height + away * math.sin(tilt)
        eye = Camera(
            x - level * math.sin(turn), altitude, distance - level * math.cos(turn), fov=80
        )
        return eye.looking_at(x, height, distance)

    def _draw_curves(self, pen: Pen, state: LabState) -> None:
        section, shown, box = state.section, state.lesson, pen.box
        camera = self._camera(4 * SPACING, 1100.0, 16.0)
        lens = make_lens(camera, box.size)
        sides, floor = np.array([0.0, SAMPLES]), np.zeros(2)
        frame = np.vstack(
            [
                _project(lens, camera, sides, floor + height, distance)[:, :2]
                for height in (self._low, self._top)
                for distance in (0.0, (CURVES - 1) * SPACING)
            ]
        )
        low, high = frame.min(axis=0), frame.max(axis=0)
        scale = np.maximum(np.array(box.size) - 20 * pen.unit, 1.0) / (high - low)
        scale = np.minimum(scale, (1.2 * scale[1], scale[0]))
        shift = np.add(box[:2], box[2:]) / 2 - scale * (low + high) / 2

        def placed(xs: Floats, heights: Floats, behind: int) -> Floats:
            points: Floats = _project(lens, camera, xs, heights, behind * SPACING)[:, :2]
            return np.asarray(scale * points + shift)

        curves = section.growing(shown.rounds, shown.relief)
        lines = [placed(XS, curve, i) for i, curve in enumerate(curves)]
        for i, (line, shows) in reversed(list(enumerate(zip(lines, unhidden(lines), strict=True)))):
            colour = ink(BLUE, 0.75 - 0.055 * i) if i else ink(BLUE)
            pen.path(line, colour, 1.1 if i else 2.0, shows)
            if shown.step is lesson.VERTICES or not i:
                xs = section.vertices(i)[:, 0].astype(int) % SAMPLES
                for point in line[xs][shows[xs]].tolist():
                    pen.dot(tuple(point), ink(ORANGE, 1.0 - 0.07 * i), 1.8 if i else 3.2)
        if state.pointed is not None:
            pen.ring(tuple(lines[0][state.pointed]))
        pen.caption("In depth")
        pen.line((box.left, box.bottom - 1), (box.right, box.bottom - 1), ink(RAISED))

    def _draw_over_picture(self, pen: Pen, state: LabState) -> Shot:
        step, unfolded, distance = state.lesson.step, state.lesson.unfolded, state.section.distance
        mode, caption = _LINE_MODES.get(step, (RAYTRACED, ""))
        if step is lesson.EROSION:
            camera = self._camera(distance, 900.0, 33.0)
        elif mode == RAYTRACED:
            camera = self._camera(distance, 230.0, 15.0)
            camera = replace(camera, pitch=camera.pitch + 7.5)  # to take in some sky
        else:
            camera = self._camera(distance + 2.1 * SPACING, 330.0, 23.0)
            pen.caption(caption)
        lens = make_lens(camera, pen.box.size)

        def trace(rows: dict[int, Floats], colours: dict[int, Rgb]) -> None:
            """Those of the rows that have a colour. It is faint where a nearer row hides it."""
            points = [_project(lens, camera, XS, rows[j].clip(0), distance + j) for j in rows]
            lines = [some[:, :2] + pen.box[:2] for some in points]
            for j, some, line, shows in zip(rows, points, lines, unhidden(lines), strict=True):
                if j in colours:
                    pen.path(line, ink(colours[j]), 2.0, (some[:, 2] > 1) & shows)
                    pen.path(line, ink(colours[j], 0.25), 1.0, (some[:, 2] > 1) & ~shows)
            if state.pointed is not None:
                pen.ring(tuple(lines[0][state.pointed]))

        if step is lesson.INTER_CURVES:
            colours = {state.shown_row: GREEN, 0: ORANGE, SPACING: BLUE}
            rows = sorted({*colours, *range(0, SPACING, 10)})
            trace({j: state.section.strip[j] for j in rows}, colours)
        elif mode != RAYTRACED or step is lesson.EROSION or state.pointed is not None:
            trace({0: state.curve}, {0: ORANGE})
        shadows = step is lesson.EROSION or (state.shadows and step is lesson.SHADOWS)
        look = Look(mode, sun=state.sun, shadows=shadows)
        painted = eased(unfolded) if step is lesson.COLOUR and unfolded < 1.0 else None
        return Shot(self._world_of(state), camera, look, painted=painted, on_course=True)

    def _draw_1988(self, pen: Pen, state: LabState) -> Shot:
        box, depth, distance = pen.box, state.shown_depth, state.section.distance
        (width, height), xs = box.size, XS[:RETRO_WIDTH] + state.craft - RETRO_WIDTH // 2
        scale = max(width // RETRO_WIDTH, 1)
        heights = state.curve.clip(0)[xs.astype(int) % SAMPLES]
        altitude, seen = self._top + 10.0, heights[np.abs(xs - state.craft) <= depth / 2]
        below = (altitude - (seen.min() + seen.max()) / 2) / depth - 0.05
        camera = Camera(
            state.craft, altitude, distance - depth, pitch=-math.degrees(math.atan(below))
        )
        lens = retro_lens(camera, (RETRO_WIDTH, -(-height // scale)))
        points = _project(lens, camera, xs, heights, distance)[:, :2]
        left = box.left + (width - scale * RETRO_WIDTH) // 2
        screen = (left, box.top), (left + scale * RETRO_WIDTH, box.bottom)
        pen.block(*screen, ink((0.0, 0.0, 0.0), 0.3))
        pen.list.add_rect(*screen, ink(RAISED), thickness=pen.unit)
        inside = (points[:, 0] >= 0) & (points[:, 0] < RETRO_WIDTH)
        pixels = np.floor(points) * scale + screen[0]
        for x, y in pixels[inside].tolist():
            pen.block((x, y), (x + scale, y + scale), ink(ORANGE))
        for pixel in pixels[inside & (xs % SAMPLES == state.pointed)]:
            pen.ring(tuple(pixel + scale / 2))
        pen.caption("The 1988 screen. Each orange pixel is a sample")
        return Shot(self._world_of(state), camera, Look(WIREFRAME, retro=True))
