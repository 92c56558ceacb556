"""Turns the moments of a flight into the lines of a recording."""

import math
from collections.abc import Iterable

from flyby.director.path import CAMERA
from flyby.model.handling import CRUISE
from flyby.model.moment import Call, Moment
from flyby.recording.format import FIGURES, FORMAT, VERSION, Table
from flyby.recording.glides import GLIDING, weather_value
from flyby.recording.grounds import Grounds
from flyby.recording.routes import route_change, route_table

_SHORTEST_STEP = 1 / 80  # seconds between poses: 60 frames a second are all kept, 120 are halved
_CLOCK_SLACK = 0.002  # seconds


def header_table(moment: Moment, seconds: float = 0.0) -> Table:
    world = moment.shot.world
    return {
        "format": FORMAT,
        "version": VERSION,
        "seed": world.seed,
        **_settings(moment),
        "time_of_day": moment.shot.look.time_of_day,
        "clock": moment.shot.clock - seconds,
        "route": route_table(world.route),
        **({"ground": heightmap} if (heightmap := world.description.heightmap) else {}),
    }


def pose_table(seconds: float, moment: Moment, *, rounded: bool = True) -> Table:
    """Figures that are at their default are left out."""
    shot, landing = moment.shot, moment.landing
    # Rounded down, so that what changed in a frame has changed at that frame's own time.
    ticks = 10 ** FIGURES["t"].decimals
    given = {
        "t": math.floor(seconds * ticks + 1e-6) / ticks,
        **{name: getattr(shot.camera, name) for name in CAMERA},
    }
    given.update(speed=moment.speed, scrape=moment.scrape, painted=shot.painted, veil=shot.veil)
    if not isinstance(shot.look.time_of_day, str):
        given["hour"] = shot.look.time_of_day
    given["right"], given["up"] = moment.stick
    if landing is not None:
        given.update(aside=landing.aside, remaining=landing.remaining)
        given.update(detection=landing.detection, elapsed=landing.seconds, hull=landing.hull)
    if face := shot.face:
        given.update(mouth=face.mouth, mood=face.mood, beamed=face.beamed)
    pose = {}
    for name, (low, high, decimals, default) in FIGURES.items():
        if given.get(name) is not None:
            value = min(max(float(given[name]), low), high)
            value = round(value, decimals) if rounded else value
            if value != default:
                pose[name] = value
    return pose


class Transcript:
    """Tells each moment by how it differs from the one before."""

    def __init__(self, grounds: Grounds) -> None:
        self._grounds = grounds
        self._before: tuple[float, Moment] | None = None
        self._posed_at = -math.inf
        self._held = False  # whether the moment before was thinned out
        self._clock_ahead = 0.0
        self._keyed: Table = {}  # what the moment before led up to

    def add(self, seconds: float, moment: Moment, calls: Iterable[Call]) -> list[Table]:
        lines: list[Table] = []
        event: Table = {}
        keyed: Table = {}
        cut = False
        if self._before is None:
            lines.append(self._grounds.named(header_table(moment, seconds)))
            self._clock_ahead = moment.shot.clock - seconds
        else:
            then, before = self._before
            seconds = max(seconds, then)
            event, cut = changes(before, moment), jumped(before, moment, seconds - then)
            if cut or event:
                lines += self.finish()
            # On a pose's line these are neared smoothly, from the last line that named them.
            keyed = {name: event.pop(name) for name in GLIDING if name in event}
            if held := {name: _settings(before)[name] for name in keyed if name not in self._keyed}:
                lines.append({"t": pose_table(then, before)["t"], **held})
        if abs(moment.shot.clock - seconds - self._clock_ahead) > _CLOCK_SLACK:
            self._clock_ahead = moment.shot.clock - seconds
            event["clock"] = round(moment.shot.clock, FIGURES["t"].decimals)
        if heard := [{"voice": call.voice, "words": list(call.words)} for call in calls]:
            event["calls"] = heard

        self._before, self._keyed = (seconds, moment), keyed
        self._held = not (cut or event or keyed) and seconds - self._posed_at < _SHORTEST_STEP
        if not self._held:
            self._posed_at, pose = seconds, pose_table(seconds, moment)
            if event:
                lines.append({"t": pose["t"], **self._grounds.named(event)})
            lines.append(pose | keyed | ({"cut": True} if cut else {}))
        return lines

    def finish(self) -> list[Table]:
        """The latest pose, if it was thinned out."""
        held, self._held = self._held, False
        return [pose_table(*self._before)] if held and self._before else []


def _settings(moment: Moment) -> Table:
    look, landing = moment.shot.look, moment.landing
    return {
        "wraps": moment.shot.world.wraps,
        "mode": look.mode,
        "sun": look.sun,
        "shadows": bool(look.shadows),
        "retro": bool(look.retro),
        "weather": weather_value(look.weather),
        "exposure": look.exposure,
        "defended": bool(moment.shot.defended),
        "autopilot": bool(moment.autopilot),
        "free": bool(moment.free),
        "landing": landing
        and {
            "phase": landing.phase,
            "scrapes": landing.scrapes,
            "misses": landing.misses,
            "race": landing.race,
            "greeting": list(landing.greeting),
            **({"beacon": list(landing.beacon)} if landing.beacon else {}),
        },
    }


def changes(before: Moment, now: Moment) -> Table:
    """The event that leads from one to the other."""
    settings = _settings(before)
    event = {key: value for key, value in _settings(now).items() if value != settings[key]}
    time = now.shot.look.time_of_day
    if isinstance(time, str) and time != before.shot.look.time_of_day:  # poses carry an hour
        event["time_of_day"] = time
    old, new = before.shot.world, now.shot.world
    if new.description.heightmap is not old.description.heightmap:
        event["ground"] = new.description.heightmap
    if new.seed != old.seed:
        event.update(seed=new.seed, route=route_table(new.route))
    elif new.route is not old.route and new.route != old.route:
        event.update(route_change(old.route, new.route))
    return event


def jumped(before: Moment, now: Moment, seconds: float) -> bool:
    """Whether no flying could have led from one to the other."""
    a, b = before.shot.camera, now.shot.camera
    moved = math.dist((a.x, a.altitude, a.distance), (b.x, b.altitude, b.distance))
    reach = 10.0 + 3.0 * max(abs(before.speed), abs(now.speed), CRUISE) * seconds
    old, new = before.shot.world, now.shot.world
    elsewhere = old.description.heightmap is not new.description.heightmap
    return moved > reach or elsewhere or (old.seed, old.wraps) != (new.seed, new.wraps)
