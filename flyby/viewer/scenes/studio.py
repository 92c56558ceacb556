"""Paused, the window is a camera: it moves the rig, drops keyframes and previews their path."""

from dataclasses import replace

from flyby.flight.rig import Rig
from flyby.model.camera import Camera
from flyby.model.moment import Moment, Take
from flyby.model.shot import Shot
from flyby.viewer.input.events import LEFT, Drag, Motion, Wheel
from flyby.viewer.scenes.keyframes import Keyframes
from flyby.viewer.scenes.scene import SessionState

_NOTCH = 1.1  # the zoom of one step of the wheel
_DRAG_LOOK, _KEY_LOOK = 1.6, 0.7  # fields of view, for a drag across the window and in a second
_DRAG_ROLL = 120.0  # degrees for a drag across the window


class Studio:
    """Each method takes the paused moment. Until the rig is moved, its camera is that moment's."""

    def __init__(self, shared: SessionState) -> None:
        self._shared = shared
        self.keyframes = Keyframes()
        self._rig: Rig | None = None
        self._preview: Take | None = None
        self._seconds = 0.0  # into the preview

    @property
    def previewed(self) -> float | None:
        """The share of the path that a preview has shown, while one runs."""
        return None if self._preview is None else self._seconds / self._preview.duration

    def moment(self, paused: Moment) -> Moment:
        if self._preview is not None:
            return self._preview.at(self._seconds)
        if self._rig is None:
            return paused
        return replace(paused, shot=replace(paused.shot, camera=self._rig.camera, face=None))

    def show(self, camera: Camera) -> None:
        self._rig = Rig(camera)

    def leave(self) -> None:
        """Gives the view back to the flight. The keyframes stay, for the next pause."""
        self._rig = self._preview = None

    def act(self, action: str, paused: Moment) -> None:
        shared, keyframes = self._shared, self.keyframes
        previewing, self._preview = self._preview is not None, None
        match action:
            case "zoom in" | "zoom out":
                self._rig_at(paused).zoom(_NOTCH ** (2 if action == "zoom in" else -2))
            case "upright":
                rig = self._rig_at(paused)
                rig.roll(-rig.camera.bank)
            case "keyframe":
                shot, known = self.moment(paused).shot, keyframes.path
                keyframes.add(Shot(shot.world, shot.camera, shot.look, shot.clock))
                said = f"Keyframe {len(keyframes)} saved in {keyframes.path}"
                if known:
                    shared.notice = said
                else:
                    shared.reports.append(said)
            case "undo" if keyframes:
                shared.notice = f"Keyframe {len(keyframes)} removed"
                keyframes.remove_last()
            case "new path" if keyframes:
                kept = f" The last is in {keyframes.path}" if keyframes.path else ""
                self.keyframes, shared.notice = Keyframes(), f"A new path.{kept}"
            case "preview" if len(keyframes) < 2:
                shared.notice = f"A path needs two keyframes. {shared.letter('K')} drops one."
            case "preview" if not previewing:
                self._preview, self._seconds = keyframes.take(), 0.0

    def move(self, motion: Motion, paused: Moment) -> None:
        across = max(self._shared.size)
        match motion:
            case Drag(button, by=(right, down)) if button == LEFT:
                self._look(_DRAG_LOOK * right / across, -_DRAG_LOOK * down / across, paused)
            case Drag(by=(right, _)):
                self._rig_at(paused).roll(_DRAG_ROLL * right / across)
            case Wheel(steps):
                self._rig_at(paused).zoom(_NOTCH**steps)

    def advance(self, seconds: float, paused: Moment) -> None:
        axis, pad = self._shared.axis, self._shared.pad
        right, up = axis("look left", "look right"), axis("look down", "look up")
        if right or up:
            self._look(_KEY_LOOK * right * seconds, _KEY_LOOK * up * seconds, paused)
        push = (
            axis("move left", "move right") or pad.right,
            axis("sink", "rise") or pad.faster,
            axis("move back", "move ahead") or pad.up,
        )
        if rig := self._rig_at(paused) if any(push) else self._rig:
            if paused.shot.look.retro:  # the 1988 picture only ever faces ahead
                rig.camera = replace(rig.camera, bank=0.0, yaw=0.0)
            rig.move(paused.shot.world, push, seconds)
        if self._preview is not None:
            self._play(self._preview, seconds)

    def _play(self, preview: Take, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds > preview.duration:
            self._preview = None
            return
        if preview.at(self._seconds).underground:
            self._shared.notice = "The path runs into the ground. It needs a keyframe above it."

    def _look(self, right: float, up: float, paused: Moment) -> None:
        self._rig_at(paused).look(right, -up if self._shared.invert else up)

    def _rig_at(self, paused: Moment) -> Rig:
        """The rig, for a hand on it. That ends a preview."""
        self._rig, self._preview = self._rig or Rig(paused.shot.camera), None
        return self._rig
