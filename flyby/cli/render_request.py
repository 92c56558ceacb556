"""What `flyby render` was asked for, and which of its flags do not go together."""

from dataclasses import dataclass
from pathlib import Path

from flyby.base.errors import InputError
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli.options import refuse
from flyby.director.changes import Span, Weathers
from flyby.model.camera import Camera
from flyby.model.hours import Sun, TimeOfDay
from flyby.video.outputs import Output

VALLEY, JOURNEY, CIRCLE, *_ = MOVES = ("valley", "journey", "circle", "rise", "reveal")
ENDLESS = (VALLEY, JOURNEY)  # which go at a speed. The others take a time.
SECONDS = dict.fromkeys(MOVES, 10.0) | {CIRCLE: 20.0, JOURNEY: 60.0}
_DIRECTIONS = ("move", "speed", "clearance", "fov", "start", "loop", "view")  # to the autopilot


@dataclass(frozen=True)
class Request:
    file: Path | None
    output: Path
    terrain: str | None
    seed: Seed | None
    wrap: bool
    move: str
    mode: str | None
    time_of_day: TimeOfDay | Span | None
    sun: Sun | None
    retro: bool | None
    weathers: Weathers | None
    exposure: float | None
    size: Size
    quality: str | None
    at: float
    seconds: float | None
    fps: float | None
    shutter: float
    speed: float | None
    view: Camera | None
    clearance: float
    fov: float
    start: float
    smooth: bool
    hud: bool | None
    loop: bool
    land: bool
    mute: bool
    camera: Path | None
    corner: tuple[int, int]
    heightmaps: tuple[Path, ...] = ()
    track: Path | None = None

    @property
    def wraps(self) -> bool:
        return self.wrap or bool(self.retro)  # the world of 1988 wrapped


def refuse_contradictions(request: Request, output: Output, of_screenshot: bool) -> None:
    if of_screenshot:
        refuse(("at", "smooth", "shutter"), "with a screenshot, which holds one moment")
        if output.moves:
            raise InputError(f"{request.file} holds one moment. Render it to a single picture.")
    if request.file is not None:
        fixed = ("terrain", *_DIRECTIONS, "seed", "wrap", "land")
        refuse(fixed, f"with {request.file}, which fixes the flight")
    else:
        refuse(["smooth"], "without a recording", "Name a .flight file, or leave it out.")
    if output.linear and request.hud:
        refuse(["hud"], "in an EXR file, which holds only light and depth")
    if request.camera is None:
        refuse(["corner"], "without --camera", "Add --camera FILE.gltf, or leave it out.")
    if request.land:
        refuse(_DIRECTIONS, "with --land, where the seed's planet fixes the flight")
    if request.view:
        refuse(["start"], "with --view, which says where to begin")
    if request.view and request.move == VALLEY:
        cure = "Leave it out, or give --move journey, circle, rise or reveal."
        refuse(
            ("move", "speed", "clearance", "loop"),
            "with --view, which holds the camera still",
            cure,
        )
        refuse(["fov"], "with --view", "Give it as the seventh number there.")
    if request.move not in ENDLESS:
        refuse(["speed"], f"with --move {request.move}", "Set its pace with --seconds.")
    if request.move != VALLEY and request.retro:
        beside = f"with --move {request.move}, as the retro picture only faces ahead"
        refuse(["retro"], beside, "Leave out one of them.")
    if request.move not in (VALLEY, CIRCLE):
        refuse(["loop"], f"with --move {request.move}, which ends elsewhere", "Try --move circle.")
    if not output.moves:
        cure = "Choose its moment with --at, or write .mp4 or frame-%04d.png."
        # A move's length and a shutter's frame rate still shape the picture.
        endless = request.move in ENDLESS and not request.track
        idle = {"seconds": endless, "fps": not request.shutter, "loop": True}
        refuse(filter(idle.get, idle), "for one picture", cure)
    if request.loop:
        refuse(["at"], "with --loop", "Choose where the loop begins with --start.")
    if isinstance(span := request.time_of_day, Span):
        refuse(["sun"], "while the clock runs, as it holds the sun still")
        if not output.moves:
            raise InputError("one picture shows one time. Give --time one, or write a video.")
        if request.loop and span.hours % 24:
            raise InputError("a loop ends at the hour it began. Give one time, or --time 0-24.")
    if request.weathers and len(set(request.weathers)) > 1:
        if not output.moves:
            raise InputError("one picture shows one weather. Give --weather one, or write a video.")
        if request.loop:
            raise InputError("a loop ends in the weather in which it began. Give --weather one.")
    if request.fps and request.fps > output.most_fps:
        raise InputError(
            f"a {request.output.suffix} file shows at most {output.most_fps:g} frames a second."
            " Lower --fps, or write .mp4."
        )
