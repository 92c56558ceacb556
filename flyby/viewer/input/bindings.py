"""The one table of controls. It feeds the input handler, the help overlay and the docs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

EVERYWHERE = ("flight", "landing", "replay", "orbit", "map", "lab", "rocket", "upcom", "land map")
FLIGHT, LANDING, REPLAY, ORBIT, MAP, LAB, ROCKET, MEETING, LAND_MAP = EVERYWHERE
PAUSED = "paused"  # any of the first three, whose window is then a camera
_FLYING = (FLIGHT, LANDING)
_LANDSCAPE = (FLIGHT, LANDING, REPLAY)
_SPACE = (ORBIT, MAP)
_BUT_UPCOM = tuple(scene for scene in EVERYWHERE if scene != MEETING)  # where letters are typed


@dataclass(frozen=True)
class Binding:
    label: str
    meaning: str
    scenes: tuple[str, ...]
    actions: dict[str, str]  # by the key's name; none for the mouse
    hint: str = ""  # a word or two, for the main controls that show at first
    flies: bool = False  # so it rests in a pause
    heading: str = ""  # that it stands under in the help

    def label_with(self, letters: Mapping[str, str]) -> str:
        """The label on a keyboard whose keys bear other letters than their names."""

        def borne(word: re.Match[str]) -> str:
            named = word[0] == "WASD" or len(word[0]) == 1
            return "".join(letters.get(name, name) for name in word[0]) if named else word[0]

        return re.sub(r"[^ ,]+", borne, self.label)


def _key(name: str, action: str, meaning: str, scenes: tuple[str, ...], hint: str = "") -> Binding:
    return Binding(name, meaning, scenes, {name: action}, hint)


def _under(heading: str, *bindings: Binding) -> tuple[Binding, ...]:
    return tuple(replace(binding, heading=heading) for binding in bindings)


def _keys(names: str, actions: str) -> dict[str, str]:
    return dict(zip(names.split(), actions.split(", "), strict=True))


_STEERING = _keys("Left Right Up Down A D W S", "left, right, up, down, left, right, up, down")
_LOOKING = _keys("Left Right Up Down", "look left, look right, look up, look down")
_MOVING = _keys("W A S D", "move ahead, move left, move back, move right")
_TURNING = _keys("Left Right A D", "left, right, left, right")
_THRUSTING = _keys("Up W Space", "thrust, thrust, thrust")
_MARKING = _keys("Left Right Up Down", "left, right, up, down")
_TERRAINS = {str(digit): f"terrain {digit}" for digit in range(7)}

_AT_THE_CONTROLS = (
    Binding("Left-drag", "Steer; the motion goes on after release", _FLYING, {}, "steer"),
    _key("V", "level", "Stop that motion", _FLYING, "level out"),
    Binding("Right-drag", "Forward speeds up, back slows down", _FLYING, {}, "speed"),
    Binding("Arrows, WASD", "Steer while held", _FLYING, _STEERING),
    Binding("Wheel, + -", "Set the speed", _FLYING, _keys("+ -", "faster, slower")),
    Binding("Gamepad", "Left stick steers, right stick sets speed", _FLYING, {}),
    _key("Tab", "free", "Free flight, or back to the course", (FLIGHT,), "free flight"),
    _key("F", "autopilot", "Autopilot; any steering takes control back", _FLYING, "autopilot"),
    Binding("1-6, 0", "Another terrain, or the tour", (FLIGHT,), _TERRAINS),
    _key("Enter", "again", "After a loss, start again from the funnel", (LANDING,)),
)
BINDINGS = (
    *_under(
        "Flying",
        *(replace(binding, flies=True) for binding in _AT_THE_CONTROLS),
    ),
    *_under(
        "Replay",
        Binding(
            "Left, Right", "Seek 5 seconds", (REPLAY,), _keys("Left Right", "back, on"), "seek"
        ),
        Binding("Down, Up", "Seek a minute", (REPLAY,), _keys("Down Up", "far back, far on")),
        _key("Home", "restart", "Back to the start", (REPLAY,)),
        Binding("Click, drag", "Seek along the bar", (REPLAY,), {}),
    ),
    *_under(
        "Camera",
        Binding("Left-drag", "Look around", (PAUSED,), {}, "look"),
        Binding("Arrows", "Look around while held", (PAUSED,), _LOOKING),
        Binding("WASD", "Move the camera", (PAUSED,), _MOVING, "move"),
        Binding("Q E", "Sink and rise", (PAUSED,), _keys("Q E", "sink, rise"), "sink, rise"),
        Binding("Wheel, + -", "Zoom", (PAUSED,), _keys("+ -", "zoom in, zoom out"), "zoom"),
        Binding("Right-drag", "Tilt the horizon", (PAUSED,), {}),
        _key("V", "upright", "Level the horizon", (PAUSED,)),
    ),
    *_under(
        "Camera path",
        _key("K", "keyframe", "Drop a keyframe, and save the path", (PAUSED,), "keyframe"),
        _key("Enter", "preview", "Preview the path", (PAUSED,), "preview"),
        _key("Backspace", "undo", "Remove the last keyframe", (PAUSED,)),
        _key("N", "new path", "Begin a new path", (PAUSED,)),
    ),
    *_under(
        "Picture",
        _key("Space", "classic", "Classic wireframe or the raytracer", _LANDSCAPE, "wireframe"),
        _key("B", "wires", "Interpolated mode or the raytracer", _LANDSCAPE, "interpolated"),
        _key("C", "compare", "Compare the three modes", _LANDSCAPE),
        _key("X", "retro", "The 1988 picture", _LANDSCAPE, "1988"),
        _key("T", "time", "Dawn, noon, dusk or night", _LANDSCAPE),
        Binding("[ ]", "Run the clock while held", _LANDSCAPE, _keys("[ ]", "earlier, later")),
        _key("Y", "weather", "The next weather", _LANDSCAPE),
    ),
    *_under(
        "Elsewhere",
        _key("G", "map", "The map: click on it to go there", (FLIGHT,), "map"),
        _key("O", "orbit", "Go to orbit", _FLYING, "orbit"),
        _key("L", "lab", "The lab: see how this ground grows", _LANDSCAPE, "lab"),
    ),
    *_under(
        "Map",
        Binding("Click", "Go to a place, or to any spot", (LAND_MAP,), {}, "go there"),
        Binding("Drag", "Move the map", (LAND_MAP,), {}, "move"),
        Binding("Arrows, WASD", "Move the map while held", (LAND_MAP,), _STEERING),
        Binding("Wheel, + -", "Zoom", (LAND_MAP,), _keys("+ -", "zoom in, zoom out"), "zoom"),
        _key("Enter", "go", "Go to the middle", (LAND_MAP,)),
        Binding(
            "G, Esc", "Back to the flight", (LAND_MAP,), _keys("G Esc", "close, close"), "close"
        ),
    ),
    *_under(
        "Lab",
        Binding("Left, Right", "A step back or on", (LAB,), _keys("Left Right", "previous, next")),
        Binding("1-9", "Go to a step", (LAB,), {str(n): f"step {n}" for n in range(1, 10)}),
        Binding("Down, Up", "Another curve", (LAB,), _keys("Down Up", "nearer, farther")),
        _key("Space", "again", "Play the step again", (LAB,)),
        Binding("Drag, wheel", "Turn the view, or zoom the plot", (LAB,), {}),
        Binding("Right-click", "Put a key back as it was", (LAB,), {}),
        Binding("Ctrl+Z, Ctrl+Y", "Undo and redo", (LAB,), {}),
        Binding("Ctrl+S", "Save the terrain", (LAB,), {}),
        _key("F", "fly", "Fly what you have made", (LAB,)),
        _key("L", "leave", "Back to the flight as it was", (LAB,)),
    ),
    *_under(
        "Space",
        Binding("Click", "Land at a site, or go to a planet", _SPACE, {}, "choose"),
        Binding("Drag, wheel", "Pan and zoom", _SPACE, {}, "pan, zoom"),
        Binding("Left, Right", "Select", _SPACE, _keys("Left Right", "previous, next")),
        _key("Enter", "choose", "Take what is selected", _SPACE),
        Binding("R, Tab", "Fly the rocket", (ORBIT,), _keys("R Tab", "rocket, rocket"), "rocket"),
        _key(
            "V", "vision", "Look close at a site, or pull back into space", (ORBIT,), "look close"
        ),
        _key("X", "destroy", "Destroy the planet, if pressed twice", (ORBIT,), "destroy"),
        _key("B", "wires", "Triangle edges and the accessible surface", (ORBIT,)),
        _key("N", "jump", "Jump to another planet", (ORBIT,), "next planet"),
        _key("G", "map", "Open or close the galaxy map", _SPACE, "galaxy map"),
        _key("Space", "fly", "Fly over this planet", (ORBIT,)),
    ),
    *_under(
        "Rocket",
        Binding("Up, W, Space", "Thrust", (ROCKET,), _THRUSTING, "thrust"),
        Binding("Left, Right, A D", "Turn", (ROCKET,), _TURNING, "turn"),
        Binding(
            "Down, S", "Turn upright", (ROCKET,), _keys("Down S", "upright, upright"), "upright"
        ),
        Binding("Click", "Thrust towards the pointer, or stop", (ROCKET,), {}, "fly by mouse"),
        Binding("Gamepad", "Left stick leans, right stick thrusts", (ROCKET,), {}),
        Binding("Wheel, + -", "Zoom", (ROCKET,), _keys("+ -", "zoom in, zoom out")),
        _key(
            "Enter", "launch", "Launch the Oorxx from a site, or replace a lost rocket", (ROCKET,)
        ),
        _key("P", "pause", "Pause, and see the whole planet", (ROCKET,), "pause, map"),
        _key("O", "orbit", "Go to orbit", (ROCKET,), "orbit"),
    ),
    *_under(
        "Talking",
        Binding("Click", "Add a symbol to the sentence, or take one out", (MEETING,), {}),
        Binding("Letters", "Type a symbol's name", (MEETING,), {}),
        Binding("Space, Tab", "Complete the name", (MEETING,), {"Tab": "complete"}),
        Binding("Arrows", "Mark a symbol", (MEETING,), _MARKING),
        _key("Enter", "say", "Add the marked symbol, or else say the sentence", (MEETING,)),
        Binding("Backspace", "Erase", (MEETING,), {}),
        Binding("Gamepad", "B erases, and Back leaves", (MEETING,), _keys("B O", "erase, hang up")),
        _key("Esc", "hang up", "Close the help, or go to orbit", (MEETING,)),
    ),
    *_under(
        "Keeping",
        _key("P", "pause", "Pause, as a camera", _LANDSCAPE, "pause, camera"),
        _key("R", "record", "Start or stop recording", _FLYING),
        Binding("Ctrl+C", "Copy the command for this view", _LANDSCAPE, {}),
        _key("F12", "screenshot", "Save a screenshot", EVERYWHERE),
    ),
    *_under(
        "Window",
        _key("F2", "mute", "Sound on or off", (MEETING,)),
        _key("F3", "hud", "Hide or show the HUD", (MEETING,)),
        _key("M", "mute", "Sound on or off", _BUT_UPCOM),
        _key("H", "hud", "Hide or show the HUD", _BUT_UPCOM),
        _key("F11", "fullscreen", "Fullscreen", EVERYWHERE),
        _key("F1", "help", "All controls", EVERYWHERE, "all controls"),
        _key(
            "Esc", "quit", "Close the help, or quit", tuple(s for s in _BUT_UPCOM if s != LAND_MAP)
        ),
    ),
)

# A gamepad's buttons stand for keys.
PAD_BUTTONS = {
    "A": "Enter", "B": "B", "X": "Space", "Y": "F", "START": "P", "BACK": "O",
    "RIGHT_BUMPER": "Tab",
    "DPAD_LEFT": "Left", "DPAD_RIGHT": "Right", "DPAD_UP": "Up", "DPAD_DOWN": "Down",
}  # fmt: skip
KEY_NAMES = frozenset(name for binding in BINDINGS for name in binding.actions)


@cache
def bindings_in(scene: str, paused: bool = False) -> tuple[Binding, ...]:
    """In a pause the camera has every key that the scene does not still need."""
    own = [b for b in BINDINGS if scene in b.scenes and not (paused and b.flies)]
    taken = {key for binding in own for key in binding.actions}
    camera = [b for b in BINDINGS if paused and PAUSED in b.scenes and taken.isdisjoint(b.actions)]
    return (*camera, *own)


def action_of(key: str, bindings: Iterable[Binding]) -> str | None:
    return next((binding.actions[key] for binding in bindings if key in binding.actions), None)
