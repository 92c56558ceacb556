"""The view in depth: ten growing curves at first, and then the renderer's own pictures."""

import math
from dataclasses import replace

import numpy as np
from slimgui import imgui

from flyby.base.constants import CURVES, RETRO_WIDTH, SAMPLES, SPACING
from flyby.lab import lesson
from flyby.lab.gui import BLUE, INSET, NIGHT, ORANGE, WHITE
from flyby.lab.pen import Pen, ink, mixed, unhidden
from flyby.lab.specimen import XS, Specimen, eased
from flyby.lab.state import State
from flyby.model.camera import Camera
from flyby.model.look import INTERPOLATED, RAYTRACED, WIREFRAME, Look
from flyby.model.page import Inset
from flyby.model.shot import Shot
from flyby.render.visibility.lens import Lens, make_lens, retro_lens
from flyby.terrain.grid import Floats
from flyby.terrain.world import World

# The renderer holds up the frame in which it grows new ground. So a drag gets a quick draft, and
# only when it rests or has gone on for this many seconds: between those, the plot runs freely.
_LONGEST_LAG = 0.12
_DRAFT_WIDTH = 680  # pixels, at which the renderer keeps less ground
_MODES = {lesson.TEN_CURVES: WIREFRAME, lesson.INTER_CURVES: INTERPOLATED}


def _project(lens: Lens, camera: Camera, xs: Floats, heights: Floats, distance: float) -> Floats:
    """Pixels, and the depth of each."""
    places = np.stack(np.broadcast_arrays(xs, heights, distance), -1)
    points: Floats = (places - (camera.x, camera.altitude, camera.distance)) @ lens.to_pixel
    points[:, :2] /= np.maximum(points[:, 2:], 1.0)
    return points


class Depth:
    def __init__(self) -> None:
        self._turn, self._tilt, self._range = 0.0, 0.0, 1.0  # as the person has moved the view
        self._top = 0.0
        self._shown: tuple[Specimen, World] | None = None
        self._seen: Specimen | None = None
        self._lag = 0.0
        self._draft = False

    def draw(self, pen: Pen, state: State, seconds: float, fine: bool) -> Inset | None:
        pen.cover(mixed(NIGHT, (0.0, 0.0, 0.0), 0.6))
        (right, down), wheel = pen.surface()
        self._turn = min(max(self._turn + 0.2 * right / pen.unit, -40.0), 40.0)
        self._tilt = min(max(self._tilt + 0.2 * down / pen.unit, -14.0), 40.0)
        self._range = min(max(self._range * 0.9**wheel, 0.5), 2.0)
        busy = imgui.is_any_item_active()
        if not (busy and self._top):
            self._top = state.extent[1]
        inset = None
        if state.lesson.growing:
            self._draw_curves(pen, state)
        else:
            inset = self._draw_picture(pen, state, seconds, busy)
            inset = replace(inset, fine=inset.fine and fine)
        pen.uncover()
        return inset

    def _camera(self, distance: float, away: float, tilt: float) -> Camera:
        turn, tilt = math.radians(self._turn), math.radians(tilt + self._tilt)
        x, height, away = SAMPLES / 2, 0.45 * self._top, away * self._range
        level = away * math.cos(tilt)
        altitude = height + away * math.sin(tilt)
        eye = Camera(
            x - level * math.sin(turn), altitude, distance - level * math.cos(turn), fov=80
        )
        return eye.looking_at(x, height, distance)

    def _draw_curves(self, pen: Pen, state: State) -> None:
        specimen, shown, box = state.specimen, state.lesson, pen.box
        camera = self._camera(4 * SPACING, 1100.0, 16.0)
        lens = make_lens(camera, box.size)
        sides, floor = np.array([0.0, SAMPLES]), np.zeros(2)
        frame = np.vstack(
            [
                _project(lens, camera, sides, floor + height, distance)[:, :2]
                for height in (0.0, self._top)
                for distance in (0.0, (CURVES - 1) * SPACING)
            ]
        )
        low, high = frame.min(axis=0), frame.max(axis=0)
        scale = min((np.array(box.size) - 24 * pen.unit) / (high - low))
        shift = np.add(box[:2], box[2:]) / 2 - scale * (low + high) / 2

        def placed(xs: Floats, heights: Floats, behind: int) -> Floats:
            points: Floats = _project(lens, camera, xs, heights, behind * SPACING)[:, :2]
            return np.asarray(scale * points + shift)

        curves = [specimen.growing(shown.rounds, shown.relief, i) for i in range(CURVES)]
        lines = [placed(XS, curve, i) for i, curve in enumerate(curves)]
        for i, (line, shows) in reversed(list(enumerate(zip(lines, unhidden(lines), strict=True)))):
            colour = ink(BLUE, 0.75 - 0.055 * i) if i else ink(BLUE)
            pen.path(line, colour, 1.1 if i else 2.0, shows)
            if shown.step is lesson.VERTICES or not i:
                xs = specimen.vertices(i)[:, 0].astype(int) % SAMPLES
                for point in line[xs][shows[xs]].tolist():
                    pen.dot(tuple(point), ink(ORANGE, 1.0 - 0.07 * i), 1.8 if i else 3.2)
        pen.caption("In depth, with the next nine", WHITE)

    def _follow(self, state: State, seconds: float, busy: bool) -> tuple[Specimen, World]:
        specimen, shown = state.specimen, self._shown
        resting, self._seen = specimen is self._seen, specimen
        stale = not shown or shown[0] is not specimen or shown[1].wraps == state.open_land
        self._lag = self._lag + seconds if stale else -seconds if self._lag > 0 else 0.0
        if not shown or (stale and (not busy or self._lag > _LONGEST_LAG * (1 - resting / 2))):
            world = World(specimen.terrain, state.seed, wraps=not state.open_land)
            same = shown and (shown[1].route, shown[1].wraps) == (world.route, world.wraps)
            shown = self._shown = specimen, shown[1] if shown and same else world
            self._draft = busy
        self._draft = self._draft and busy
        return shown

    def _draw_picture(self, pen: Pen, state: State, seconds: float, busy: bool) -> Inset:
        step, unfolded, size = state.lesson.step, state.lesson.unfolded, pen.box.size
        specimen, world = self._follow(state, seconds, busy)
        pen.list.add_image(INSET, pen.box[:2], pen.box[2:])
        if step is lesson.VIEW_1988:
            return self._draw_1988(pen, state, specimen)
        mode = _MODES.get(step, RAYTRACED)
        if mode == RAYTRACED:
            camera = self._camera(specimen.distance, 240.0, 19.0)
            camera = replace(camera, pitch=camera.pitch + 9.0)  # to take in some sky
        else:
            camera = self._camera(specimen.distance + 0.7 * SPACING, 225.0, 22.0)
        look = Look(mode, sun=state.sun, shadows=state.shadows and step is lesson.SHADOWS)
        shot = Shot(world, camera, look)
        if step is lesson.COLOUR and unfolded < 1.0:
            shot = replace(shot, look=replace(look, mode=INTERPOLATED), painted=eased(unfolded))
        x, y = imgui.get_mouse_pos()
        if mode != RAYTRACED or (x > pen.box.left and y > pen.box.bottom):
            heights, distance = state.specimen.curve().clip(0), state.specimen.distance
            points = _project(make_lens(camera, size), camera, XS, heights, distance)
            pen.path(points[:, :2] + pen.box[:2], ink(ORANGE), 1.6, points[:, 2] > 1)
        if self._draft and size[0] > _DRAFT_WIDTH:
            size = _DRAFT_WIDTH, max(round(size[1] * _DRAFT_WIDTH / size[0]), 1)
        moving = self._draft or shot.painted is not None or (busy and imgui.is_window_focused())
        return Inset(shot, size, not moving)

    def _draw_1988(self, pen: Pen, state: State, specimen: Specimen) -> Inset:
        (width, height), depth = pen.box.size, state.shown_depth
        scale = max(width // RETRO_WIDTH, 1)
        altitude = self._top + 10.0
        pitch = -math.degrees(math.atan2(0.6 * altitude, depth + 40.0))
        camera = Camera(state.craft, altitude, specimen.distance - depth, pitch=pitch)
        lens = retro_lens(camera, (RETRO_WIDTH, -(-height // scale)))
        xs = XS[:RETRO_WIDTH] + state.craft - RETRO_WIDTH // 2
        heights = state.specimen.curve().clip(0)[xs.astype(int) % SAMPLES]
        points = _project(lens, camera, xs, heights, specimen.distance)[:, :2]
        corner = pen.box.left + (width - scale * RETRO_WIDTH) // 2, pen.box.top
        inside = (points[:, 0] >= 0) & (points[:, 0] < RETRO_WIDTH)
        for x, y in (np.floor(points[inside]) * scale + corner).tolist():
            pen.list.add_rect_filled((x, y), (x + scale, y + scale), ink(ORANGE))
        pen.caption("Each orange dot is a sample", WHITE)
        return Inset(Shot(specimen.world, camera, Look(WIREFRAME, retro=True)), pen.box.size, False)
