"""The frame loop: input, the scene, the picture."""

import gc
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import glfw

from flyby.base.compiling import reporting
from flyby.base.interrupts import postponed_interrupts
from flyby.base.size import Size
from flyby.ground.sketch import Sketch
from flyby.hud.messages import draw_progress, draw_status
from flyby.hud.sheet import Sheet
from flyby.model.frame import Frame
from flyby.model.look import AUTO, FAST, FINE
from flyby.model.shot import Shot
from flyby.render.gl.context import has_gpu
from flyby.render.stage import Stage
from flyby.render.visibility.finder import drawing_path
from flyby.viewer.governor import Governor
from flyby.viewer.input import clipboard
from flyby.viewer.launch import Launch, Opening
from flyby.viewer.preloader import Preloader
from flyby.viewer.session import Session
from flyby.viewer.software import SoftwarePresenter
from flyby.viewer.timer import DrawTimer, SoftwareTimer
from flyby.viewer.window import Window

_SHORTEST_FRAME = 1 / 250  # seconds; not every driver waits for the display
_WHILE_BUSY = 1 / 60  # compiling, or growing a whole view
_UNHURRIED = (
    45.0  # frames a second. Under a lower cap a frame may cost more, and still leave a rest.
)
_LONGEST_REST, _OVERRUN = 0.03, 0.002  # seconds; the latter for the last step of growing ground
_COMPILING = "First launch: compiling the fractal engine"


class Viewer:
    """Runs a session in a window."""

    def __init__(
        self, window: Window, quality: str, launch: Launch | None = None, fps: float | None = None
    ) -> None:
        """Without a `launch`, whatever is not yet compiled holds up its first frame."""
        self._window, self._quality, self._launch = window, quality, launch
        ctx, gpu = window.ctx, has_gpu(window.ctx)
        self._stage = Stage(ctx, None if gpu else SoftwarePresenter(ctx, glfw.get_proc_address))
        self._stage.prepare()
        self._timer = DrawTimer(ctx) if gpu else SoftwareTimer(ctx)
        self._governors: defaultdict[str, Governor] = defaultdict(lambda: Governor(gpu=gpu))
        self._gpu, self._size, self._rested = gpu, window.size, time.perf_counter()
        self.in_mist = False  # with no GPU, so that new ground and the frames share the cores
        self._last_rest = 0.0
        self._haste = min((fps or _UNHURRIED) / _UNHURRIED, 1.0)
        self._background = ThreadPoolExecutor(1, "flyby-travel")
        self._preloader = Preloader(self._has_compiled, self._prepare, self._background)

    def frame(self, session: Session, seconds: float) -> None:
        window, began = self._window, time.perf_counter()
        shared = session.scene.shared
        shared.is_ready, shared.background = self._preloader.is_ready, self._background
        for event in window.devices.poll():
            session.handle(event)
        size = window.size
        if min(size) == 0:
            session.advance(0.0, self._size)
            window.wait()
            return
        if size != self._size:
            self._size = size
            self._governors.clear()
        session.advance(seconds, size)
        frame = session.frame()
        title, marks = f"flyby - {session.scene.title}", frame.marks
        shared.starting = isinstance(frame.view, Shot) and self._is_stand_in(frame.view)
        if shared.starting and self._launch:
            draw_status(sheet := Sheet(size), f"{_COMPILING}, {self._launch.share:.0%}")
            title, marks = f"{title} (compiling)", marks + sheet.marks
        view = self._preloader.show(frame.view, seconds)
        self.in_mist = isinstance(view, Shot) and view.veil > 0 and not self._gpu

        self._draw(Frame(view, marks), size, time.perf_counter() - began)
        # Ground grows while a frame waits for the display. Without a GPU, showing it is work.
        if self._gpu:
            self._rest(began)
        window.show(title, session.fullscreen, pointer=not session.scene.bare)
        if not self._gpu:
            self._rest(began)
        if session.screenshot_wanted:
            shown = Frame(frame.view) if isinstance(frame.view, Shot) else frame
            quality = FINE if self._quality == AUTO else self._quality
            session.save_screenshot(self._stage.picture(shown, size, quality), quality)
        if session.copied:
            clipboard.write(session.copied)
            session.copied = None

    def show_progress(self, share: float) -> None:
        if min(size := self._window.size) > 0:
            sheet = Sheet(size)
            draw_progress(sheet, _COMPILING, share)
            self._stage.present_marks(sheet.marks, self._window.ctx.screen, size)
            self._window.show("flyby", False)

    def _rest(self, began: float) -> None:
        """It is taken to be the shorter of the last two. One ended when the frame `began`."""
        last, self._last_rest = self._last_rest, began - self._rested
        self._stage.painter.rest(min(last, self._last_rest, _LONGEST_REST) - _OVERRUN)
        self._rested = time.perf_counter()

    def _has_compiled(self, shot: Shot) -> bool:
        return not self._launch or self._launch.has_compiled(shot)

    def _is_stand_in(self, shot: Shot) -> bool:
        return isinstance(shot.world.source, Sketch) or not self._has_compiled(shot)

    def _prepare(self, shot: Shot) -> bool:
        return self._stage.painter.prepare(shot, self._size)

    def _draw(self, frame: Frame, size: Size, thinking: float) -> None:
        """A frame costs the processor's `thinking` and the drawing, each by its own clock.

        The processor's clock is no use round GL calls, since a driver may wait or spin for the
        display inside any of them.
        """
        view, screen = frame.view, self._window.ctx.screen
        if self._quality != AUTO or not isinstance(view, Shot) or view.look.retro:
            self._stage.present(frame, screen, size, FINE if self._quality == FINE else FAST, 1.0)
            return
        governor = self._governors[view.look.mode]
        setting, passing = governor.setting, self.in_mist
        with self._timer.timing(
            lambda drawing: governor.measure(setting, self._haste * (thinking + drawing), passing)
        ):
            self._stage.present(frame, screen, size, setting.quality, setting.scale)


def run(
    make_session: Callable[[], Session],
    size: Size,
    quality: str,
    fullscreen: bool,
    opening: Opening | None = None,
    *,
    monitor: int | None = None,
    fps: float | None = None,
) -> None:
    """Opens the window first, so that it can show the progress of a first launch."""
    with ExitStack() as stack:
        window = stack.enter_context(closing(Window(size, monitor=monitor)))
        launch = stack.enter_context(closing(Launch(opening, drawing_path(window.ctx))))
        viewer = Viewer(window, quality, launch, fps)
        with reporting(viewer.show_progress):
            launch.wait()
        session = make_session()
        stop = stack.enter_context(postponed_interrupts())  # so that a recording is closed whole
        stack.callback(stop.dismiss)  # it only closes the window
        stack.callback(session.close)
        session.fullscreen = fullscreen
        session.scene.shared.quality = FAST if quality == FAST else FINE
        viewer.frame(session, 0.0)
        gc.freeze()  # or a full collection would walk all of numba in the middle of a frame
        last = due = time.perf_counter()
        while not (session.closing or window.closing or stop.pending):
            shortest = _SHORTEST_FRAME if launch.done and not viewer.in_mist else _WHILE_BUSY
            shortest = max(shortest, 1 / fps) if fps else shortest
            due = max(due + shortest, time.perf_counter())  # so that oversleeping is made up for
            time.sleep(max(due - time.perf_counter(), 0.0))
            now = time.perf_counter()
            viewer.frame(session, now - last)
            last = now
