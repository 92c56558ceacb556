"""The one table of controls. It feeds the input handler, the help overlay and the docs."""

from dataclasses import dataclass

FLIGHT, LANDING, REPLAY, ORBIT, MAP = EVERYWHERE = ("flight", "landing", "replay", "orbit", "map")
_FLYING = (FLIGHT, LANDING)
_LANDSCAPE = (FLIGHT, LANDING, REPLAY)
_SPACE = (ORBIT, MAP)


@dataclass(frozen=True)
class Binding:
    label: str
    meaning: str
    scenes: tuple[str, ...]
    actions: dict[str, str]  # by the key's name; none for the mouse
    hint: str = ""  # a word or two, for the main controls that show at first


def _key(name: str, action: str, meaning: str, scenes: tuple[str, ...], hint: str = "") -> Binding:
    return Binding(name, meaning, scenes, {name: action}, hint)


_STEERING = {"Left": "left", "Right": "right", "Up": "up", "Down": "down"}
_STEERING |= {"A": "left", "D": "right", "W": "up", "S": "down"}
_TERRAINS = {str(digit): f"terrain {digit}" for digit in range(7)}

BINDINGS = (
    Binding("Left-drag", "Steer; the motion goes on after release", _FLYING, {}, "steer"),
    _key("V", "level", "Stop that motion", _FLYING, "level out"),
    Binding("Right-drag", "Forward speeds up, back slows down", _FLYING, {}, "speed"),
    Binding("Arrows, WASD", "Steer while held", _FLYING, _STEERING),
    Binding("Wheel, + -", "Set the speed", _FLYING, {"+": "faster", "-": "slower"}),
    _key("F", "autopilot", "Autopilot; any steering takes control back", _FLYING, "autopilot"),
    Binding("1-6, 0", "Another terrain, or the tour, from the horizon on", (FLIGHT,), _TERRAINS),
    _key("Enter", "again", "Once the landing has ended, try it again", (LANDING,)),
    Binding("Left, Right", "Seek 5 seconds", (REPLAY,), {"Left": "back", "Right": "on"}, "seek"),
    Binding("Down, Up", "Seek a minute", (REPLAY,), {"Down": "far back", "Up": "far on"}),
    _key("Home", "restart", "Back to the start", (REPLAY,)),
    Binding("Click, drag", "Seek along the bar", (REPLAY,), {}),
    _key("Space", "classic", "Classic wireframe or the raytracer", _LANDSCAPE, "wireframe"),
    _key("B", "wires", "The raytracer's own wireframe", _LANDSCAPE, "inter-curves"),
    _key("C", "compare", "Compare the three modes", _LANDSCAPE),
    _key("T", "time", "Time of day", _LANDSCAPE),
    _key("X", "retro", "The 1988 picture", _LANDSCAPE),
    _key("P", "pause", "Pause", _LANDSCAPE),
    _key("R", "record", "Start or stop recording", _FLYING),
    _key("O", "orbit", "Go to orbit", _FLYING),
    Binding("Click", "Land at a site, or go to a planet", _SPACE, {}, "choose"),
    Binding("Drag, wheel", "Pan and zoom", _SPACE, {}, "pan, zoom"),
    Binding("Left, Right", "Select", _SPACE, {"Left": "previous", "Right": "next"}),
    _key("Enter", "choose", "Take what is selected", _SPACE),
    _key("B", "wires", "Triangle edges and the offset surface", (ORBIT,), "edges"),
    _key("N", "jump", "Jump to another planet", (ORBIT,), "next planet"),
    _key("G", "map", "Open or close the galaxy map", _SPACE, "galaxy map"),
    _key("Space", "fly", "Fly freely over this planet", (ORBIT,)),
    _key("F12", "screenshot", "Save a screenshot", EVERYWHERE),
    _key("M", "mute", "Sound on or off", EVERYWHERE),
    _key("H", "hud", "Hide or show the HUD", EVERYWHERE),
    _key("F11", "fullscreen", "Fullscreen", EVERYWHERE),
    _key("F1", "help", "All controls", EVERYWHERE, "all controls"),
    _key("Esc", "quit", "Quit", EVERYWHERE),
    Binding("Gamepad", "Left stick steers, right stick sets speed, Start pauses", _FLYING, {}),
)

# A gamepad's buttons stand for keys.
PAD_BUTTONS = {
    "A": "Enter", "B": "B", "X": "Space", "Y": "F", "START": "P", "BACK": "O",
    "DPAD_LEFT": "Left", "DPAD_RIGHT": "Right", "DPAD_UP": "Up", "DPAD_DOWN": "Down",
}  # fmt: skip
KEY_NAMES = frozenset(name for binding in BINDINGS for name in binding.actions)


def bindings_in(scene: str) -> list[Binding]:
    return [binding for binding in BINDINGS if scene in binding.scenes]


def action_of(key: str, scene: str) -> str | None:
    return next((b.actions[key] for b in bindings_in(scene) if key in b.actions), None)
