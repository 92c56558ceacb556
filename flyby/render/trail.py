"""Draws a track's trail over a finished picture, so that neither trees nor haze hide it.

Segments overlap at every bend. So they first write only what they cover, the greatest value
winning, and a second pass inks that in, just where the trail is.
"""

from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from flyby.base.size import Size
from flyby.ground.grid import Floats
from flyby.hud.marker import INK, pen_for
from flyby.model.lens import Lens, make_lens
from flyby.model.shot import Shot
from flyby.model.trail import Trace, Trail
from flyby.render.gl.passes import Pass, blending
from flyby.render.gl.resources import Canvas, Owner

_TRAVELLED, _TO_GO, _SHADOW = 0.0, 1.0, 2.0  # as in shaders/trail/segment.frag
_TOLERANCE = 0.4  # pixels by which the line may cut a bend
_NEAREST = 0.5  # units
_FARTHEST = 11_500.0  # a little short of where the ground ends
_RIM = 2.1  # half widths from the trail's middle, to which its shadow reaches
_CELL = 16  # pixels


class _Line(NamedTuple):
    places: Floats
    errors: Floats  # units by which the line would be out without each point


def _line(places: Floats, drawn: NDArray[np.bool_]) -> _Line:
    """Halves it again and again. A point counts for no less than those between it and the next."""
    last = len(places) - 1
    errors = np.zeros(len(places))
    errors[[0, last]] = errors[np.diff(drawn, prepend=drawn[0])] = np.inf
    for level in range(last.bit_length()):
        middles = np.arange(1 << level, last, 2 << level)
        before, after = middles - (1 << level), (middles + (1 << level)).clip(None, last)
        chord, out = places[after] - places[before], places[middles] - places[before]
        share = (out * chord).sum(1) / (chord * chord).sum(1).clip(1e-12)
        own = np.linalg.norm(out - share.clip(0, 1)[:, None] * chord, axis=1)
        if half := (1 << level) >> 1:
            right = np.where(middles + half < last, errors[(middles + half).clip(None, last)], 0)
            own = np.maximum(own, np.maximum(errors[middles - half], right))
        errors[middles] = np.maximum(errors[middles], own)
    return _Line(places, errors)


def _segments(line: _Line, trace: Trace, eye: Floats, lens: Lens, kinds: Floats) -> Floats:
    """Rows of both ends, as x * depth, y * depth and depth, and the kind: before or after."""
    trail = trace.trail
    depths = line.places @ lens.to_pixel[:, 2] - eye @ lens.to_pixel[:, 2]
    kept = np.flatnonzero(line.errors >= _TOLERANCE / lens.focal * np.abs(depths))
    split = int(trail.along[kept].searchsorted(trace.along, "right").clip(1, len(kept) - 1))
    marker = trail.read(line.places, trace.along)
    places = np.concatenate([line.places[kept[:split]], [marker], line.places[kept[split:]]])
    points = (places - eye) @ lens.to_pixel
    drawn = trail.drawn[np.concatenate([kept[:split], kept[split - 1 : -1]])]
    kind = np.repeat(kinds, (split, len(kept) - split))
    rows: Floats = np.column_stack([points[:-1], points[1:], kind])[drawn & (kind >= 0)]
    return rows


def _clipped(segments: Floats, size: Size, margin: float) -> Floats:
    """What is in view, with each end as x, y and 1 / depth."""
    width, height = size
    # The picture's four sides, and its near and far ends.
    edges = [margin, width + margin, margin, height + margin, 1, -1]
    planes = np.array([[1, -1, 0, 0, 0, 0], [0, 0, 1, -1, 0, 0], edges])
    offsets = (0, 0, 0, 0, -_NEAREST, _FARTHEST)
    first, last = segments[:, :3] @ planes + offsets, segments[:, 3:6] @ planes + offsets
    seen = ~((first < 0) & (last < 0)).any(axis=1)
    segments, first, last = segments[seen], first[seen], last[seen]
    crossing = first / np.where(first == last, 1.0, first - last)
    enters = np.where(first < 0, crossing, 0.0).max(axis=1, keepdims=True)
    leaves = np.where(last < 0, crossing, 1.0).min(axis=1, keepdims=True)
    start, run = segments[:, :3], segments[:, 3:6] - segments[:, :3]
    cut = np.hstack([start + enters * run, start + leaves * run, segments[:, 6:]])
    found: Floats = cut[(enters <= leaves)[:, 0]]
    for end in (found[:, :3], found[:, 3:6]):
        end[:, 2] = 1.0 / end[:, 2]
        end[:, :2] *= end[:, 2:]
    return found


def _boxes(segments: Floats, size: Size, margin: float) -> Floats:
    """Runs of cells that cover the segments, and do not overlap."""
    cell = max(_CELL, int(3 * margin))
    start, run = segments[:, :2], segments[:, 3:5] - segments[:, :2]
    counts = (np.abs(run).max(axis=1) * 3 / cell).astype(int) + 1
    which = np.repeat(np.arange(len(counts)), counts)
    shares = (np.arange(len(which)) - (np.cumsum(counts) - counts)[which] + 0.5) / counts[which]
    points, reach = start[which] + shares[:, None] * run[which], margin + cell / 6
    last = (np.array(size) - 1) // cell
    low, high = (((points + by) // cell).astype(int).clip(0, last).T for by in (-reach, reach))
    touched = np.zeros((last[1] + 1, last[0] + 3), bool)
    for rows in (low[1], high[1]):
        touched[rows, low[0] + 1] = touched[rows, high[0] + 1] = True
    rows, edges = np.nonzero(touched[:, 1:] != touched[:, :-1])
    boxes: Floats = np.stack([edges[::2], rows[::2], edges[1::2], rows[::2] + 1.0], axis=1) * cell
    return boxes


class TrailPainter(Owner):
    def __init__(self, ctx: moderngl.Context) -> None:
        super().__init__()
        self._ctx, self._covers = ctx, self.add(Canvas(ctx))
        self._cover = self.add(Pass(ctx, "trail/segment.frag", "trail/segment.vert", RIM=_RIM))
        ink = dict(zip(("INK_RED", "INK_GREEN", "INK_BLUE"), INK[:3], strict=True))
        self._ink = self.add(Pass(ctx, "trail/ink.frag", "trail/ink.vert", RIM=_RIM, **ink))
        self._segments, self._boxes = (
            self.add(ctx.buffer(reserve=16, dynamic=True)) for _ in range(2)
        )
        layout = [(self._segments, "3f 3f f/i", "start", "end", "kind")]
        self._segment_array = self.add(ctx.vertex_array(self._cover.program, layout))
        self._box_array = self.add(
            ctx.vertex_array(self._ink.program, [(self._boxes, "4f/i", "box")])
        )
        self._no_hits = self.add(ctx.texture((1, 1), 4, bytes(16), dtype="i4"))
        self._no_hits.filter = moderngl.NEAREST, moderngl.NEAREST
        self._trail: Trail | None = None
        self._lines: list[_Line] = []

    def draw(
        self,
        shot: Shot,
        hits: moderngl.Texture | None,
        drawn: Size,
        target: moderngl.Framebuffer,
        *,
        flipped: bool = False,
    ) -> None:
        """`hits` are those of a view of the size `drawn`. `flipped` is for a window."""
        trace, camera, size = shot.trace, shot.camera, target.viewport[2:]
        assert trace
        lens, eye = make_lens(camera, size), np.array([camera.x, camera.altitude, camera.distance])
        kinds = np.array([[_TRAVELLED, _TO_GO if trace.preview else -1], [_SHADOW, -1]])
        lines = zip(self._lines_of(trace.trail), kinds, strict=False)
        half_width = pen_for(size)
        margin = _RIM * half_width + 1.0
        parts = [_segments(line, trace, eye, lens, kind) for line, kind in lines]
        segments = _clipped(np.concatenate(parts), size, margin)
        if not len(segments):
            return

        width, height = size
        covers = self._covers.sized(size)
        covers.use()
        covers.clear()
        self._cover.set(
            hits=hits or self._no_hits,
            given_hits=(drawn[0] / width, drawn[1] / height, float(hits is not None)),
            target_size=size,
            half_width=half_width,
            preview=trace.preview,
        )
        with blending(self._ctx, moderngl.MAX):
            _draw_each(self._segment_array, self._segments, segments)
        target.use()
        self._ink.set(
            covers=self._covers.texture,
            given_half_width=half_width,
            to_clip=(2 / width, (-2 if flipped else 2) / height, -1.0, 1.0 if flipped else -1.0),
        )
        with blending(self._ctx):
            _draw_each(self._box_array, self._boxes, _boxes(segments, size, margin))

    def _lines_of(self, trail: Trail) -> list[_Line]:
        """The trail and, under a flight, its shadow."""
        if trail is not self._trail:
            self._trail, self._lines = trail, [_line(trail.places, trail.drawn)]
            if trail.flown:
                shadow = trail.places.copy()
                shadow[:, 1] = trail.floors
                self._lines.append(_line(shadow, trail.drawn))
        return self._lines


def _draw_each(array: moderngl.VertexArray, buffer: moderngl.Buffer, rows: Floats) -> None:
    singles = rows.astype(np.float32, order="C")
    buffer.orphan(singles.nbytes)
    buffer.write(singles)
    array.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(rows))
