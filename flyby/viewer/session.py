"""One run of the viewer, apart from its window: the current scene, notices, sound and captures."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path

from flyby.base.console import Fault, report
from flyby.base.errors import FlybyError
from flyby.base.size import Size
from flyby.hud import messages
from flyby.hud.retro import sheet_for
from flyby.hud.sheet import Sheet
from flyby.model.frame import Frame
from flyby.recording.captures import new_capture
from flyby.recording.command import command_of, path_word, view_command
from flyby.render.gl.readback import Picture
from flyby.viewer.capture import Capture
from flyby.viewer.input.bindings import LAB, PAUSED, Binding, action_of, bindings_in
from flyby.viewer.input.events import Button, Chord, Event, Key, Layout, Sticks, Trouble, Typed
from flyby.viewer.scenes.scene import Journey, Scene, SessionState
from flyby.viewer.sounds import Sounds

_Letters = tuple[tuple[str, str], ...]  # as in a Layout

# Seconds.
_HINTS_SHOW, _FADE = 8.0, 0.6
_NOTICE_SHOWS, _PER_LETTER = 1.6, 0.07
_KEY_REPEAT = 0.7  # a key that comes again sooner is being held
_LONGEST_FRAME = 0.25  # no more is flown at once, in case the process was stopped
_AFTER_THE_START = (
    "record",
    "screenshot",
    "pause",
    "lab",
    "orbit",
    "map",
    "copy",
)  # need the real ground


def _arrive(shared: SessionState, journey: Journey) -> Scene:
    from flyby.viewer.scenes.journeys import arrive  # the planets' libraries load only when needed

    return arrive(shared, journey)


@lru_cache(maxsize=8)
def _hints(scene: str, paused: bool, letters: _Letters) -> messages.Rows:
    return tuple(
        (b.label_with(dict(letters)), b.hint) for b in bindings_in(scene, paused) if b.hint
    )


@lru_cache(maxsize=8)
def _help(scene: str, paused: bool, letters: _Letters) -> tuple[tuple[str, str, str], ...]:
    controls = bindings_in(scene, paused)
    return tuple((b.heading, b.label_with(dict(letters)), b.meaning) for b in controls)


def _opacity(seconds_left: float) -> float:
    return min(max(seconds_left / _FADE, 0.0), 1.0)


class Session:
    """`tell` prints a line in the terminal."""

    def __init__(
        self,
        scene: Scene,
        tell: Callable[[str], None],
        *,
        muted: bool,
        record: Path | None = None,
        hud: bool = True,
    ) -> None:
        self.scene, self._shared, self._tell = scene, scene.shared, tell
        self.closing = False
        self.fullscreen = False
        self.screenshot_wanted = False
        self._audio, self._capture = Sounds(muted, tell), Capture()
        self.copied: str | None = None  # on its way to the clipboard
        self._copying = False  # a screenshot's command, once that is saved
        self._copy_rest = 0.0
        self._hud_on, self._help = hud, False
        self._notice, self._notice_left = "", 0.0
        self._hints_left: defaultdict[str, float] = defaultdict(lambda: _HINTS_SHOW)
        self._under_way: tuple[Journey, Future[Scene] | None] | None = None
        if record:
            self._report(self._capture.start(record))

    def handle(self, event: Event) -> None:
        shared = self._shared
        match event:
            case Key(name, False, on_pad):
                shared.held.pop((name, on_pad), None)
            case Key() if self.scene.typing:
                pass
            case Key(name, _, False) if self.scene.spells and len(name) == 1:
                pass
            case Chord("Ctrl+C") if self.scene.moment:
                self._act("copy")
            case Button() | Typed() | Chord():
                self.scene.touch(event)
            case Key(name, _, on_pad):
                if action := action_of(name, self._controls):
                    shared.held[name, on_pad] = action
                    try:
                        self._act(action)
                    except FlybyError as error:
                        self._report(Fault(error))
            case Sticks():
                shared.pad = event
            case Layout(letters):
                shared.letters = letters
            case Trouble(message):
                self._report(Fault(message))
            case _:
                self.scene.move(event)

    def advance(self, seconds: float, size: Size) -> None:
        seconds = min(seconds, _LONGEST_FRAME)
        shared = self._shared
        shared.size = size
        self._travel()
        self.scene.advance(seconds)

        moment = None if self.scene.paused else self.scene.moment
        calls, shared.calls = shared.calls, []
        self._audio.play(moment, calls, self.scene.thrust)
        if moment:
            self._report(self._capture.write(moment, calls, seconds))
        while shared.logbook.notices:
            self._report(Fault(shared.logbook.notices.pop(0)))
        while shared.reports:
            self._report(shared.reports.pop(0))
        self._hints_left[self._situation] -= seconds * (not self.scene.bare)
        self._notice_left -= seconds
        self._copy_rest -= seconds
        if shared.notice:
            self._notice, shared.notice = shared.notice, None
            self._notice_left = _NOTICE_SHOWS + _PER_LETTER * len(self._notice)

    def frame(self) -> Frame:
        scene, size, letters = self.scene, self._shared.size, tuple(self._shared.letters.items())
        retro, hud = scene.retro, self._hud
        left = self._hints_left[self._situation] if hud and not scene.spells else 0.0
        hints = _hints(scene.name, scene.paused, letters) if left > 0 else ()
        told = (
            hints[-1:] if retro else hints,  # all would fill the 1988 picture
            _opacity(left),
            hud and self._capture.running,
            self._notice,
            _opacity(self._notice_left),
        )
        sheet, rehearsal = sheet_for(size, retro), Sheet(size)
        rehearsal.again(messages.draw_messages, *told)
        sheet.covered = rehearsal.marks
        view = scene.describe(sheet)
        if self._help:
            sheet = Sheet(size)  # the 1988 lettering has no room for it
            sheet.again(messages.draw_help, _help(scene.name, scene.paused, letters))
            return Frame(view, sheet.marks)
        if not hud:
            sheet = sheet_for(size, retro)
        sheet.again(messages.draw_messages, *told)
        return Frame(view, sheet.marks)

    def save_screenshot(self, picture: Picture, quality: str) -> None:
        from flyby.base.png import save_png
        from flyby.recording.screenshot import save_screenshot

        self.screenshot_wanted, copying, self._copying = False, self._copying, False
        try:
            with new_capture(".png") as path:
                if moment := self.scene.moment:
                    save_screenshot(path, picture, moment, quality=quality)
                else:
                    save_png(path, picture, {"Title": self.scene.title})
            self._report(f"Saved {path}")
            if copying:
                self._copy(command_of(path_word(path)) or command_of(path.as_posix()) or "")
        except FlybyError as error:
            self._report(Fault(error))

    def close(self) -> None:
        try:
            self._report(self.scene.leave())
            self._report(self._capture.stop())
        finally:
            self._audio.close()

    @property
    def _hud(self) -> bool:
        return self._hud_on and not self.scene.bare

    def _copy_view(self) -> None:
        """A view that no flags can say goes into a screenshot, which the command then names."""
        moment, shared = self.scene.moment, self._shared
        held, self._copy_rest = self._copy_rest > 0, _KEY_REPEAT
        if held or not moment:
            return
        if not moment.landing and (words := view_command(moment.shot, shared.size, shared.terrain)):
            self._copy(words)
        else:
            self.screenshot_wanted = self._copying = True

    def _copy(self, command: str) -> None:
        self.copied, self._shared.notice = command, "Copied the command for this view"
        report(command)

    @property
    def _controls(self) -> tuple[Binding, ...]:
        return bindings_in(self.scene.name, self.scene.paused)

    @property
    def _situation(self) -> str:
        """Each has its hints shown once."""
        return PAUSED if self.scene.paused else self.scene.name

    def _act(self, action: str) -> None:
        match action:
            case "quit" | "hang up" if self._help:
                self._help = False
            case "quit":
                self.closing = True
            case _ if self._shared.starting and action in _AFTER_THE_START:
                self._shared.notice = "That must wait until the engine is compiled"
            case "fullscreen":
                self.fullscreen = not self.fullscreen
            case "screenshot":
                self.screenshot_wanted = True
            case "copy":
                self._copy_view()
            case "help":
                self._help = not self._help
            case "hud":
                self._hud_on, self._notice_left = not self._hud_on, 0.0
            case "mute":
                self._audio.muted = not self._audio.muted
                self._shared.notice = f"Sound {'off' if self._audio.muted else 'on'}"
            case "lab" if moment := self.scene.moment:
                seed = moment.shot.world.seed
                self._shared.journey = Journey(LAB, seed, scene=self.scene, detour=True)
            case "record":
                self._report(self._capture.stop() or self._capture.start())
            case _:
                self.scene.act(action)

    def _travel(self) -> None:
        """A new planet or new ground is made in the background, while the old scene goes on."""
        shared = self._shared
        journey, shared.journey = shared.journey, None
        if journey and not (self._under_way and self._under_way[0] == journey):  # asked again
            made = None
            if shared.background and not journey.scene:
                made = shared.background.submit(_arrive, shared, journey)
            self._under_way = journey, made
        if not self._under_way:
            return
        journey, made = self._under_way
        if made and not made.done():
            return
        self._under_way = None
        try:
            self.scene = made.result() if made else _arrive(shared, journey)
        except FlybyError as error:
            shared.notice = str(error)
            return
        if not journey.detour:
            self._report(self._capture.stop())

    def _report(self, message: str | None) -> None:
        """Paths and failures go to the terminal too, where they outlast the HUD's notice."""
        if message:
            self._shared.notice = message
            self._tell(message)
