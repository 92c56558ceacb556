"""What holds from one event of a recording to the next, and how the header and events set it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from math import isnan
from typing import TYPE_CHECKING

from flyby.base.errors import InputError, choose
from flyby.base.seeds import Seed, parse_seed
from flyby.director.path import CAMERA
from flyby.ground.description import Description
from flyby.ground.terrains.route import Route
from flyby.ground.world import World
from flyby.model.camera import Camera, check_number
from flyby.model.look import Look
from flyby.model.moment import LANDED, PHASES, Call, Moment, Place, Progress
from flyby.model.races import RACES
from flyby.model.shot import Face, Shot
from flyby.recording.format import (
    MOST_LEGS,
    Table,
    check_flag,
    check_list,
    check_table,
    whole,
)
from flyby.recording.glides import GLIDING, read_weather
from flyby.recording.grounds import Grounds
from flyby.recording.routes import read_legs, read_route
from flyby.sound.words import SYMBOLS, parse_words

if TYPE_CHECKING:
    from flyby.ground.heightmap.heightmap import Heightmap

STATE_KEYS = (
    "seed", "route", "legs", "ground", "wraps", "mode", "time_of_day", "sun", "shadows", "retro",
    "clock", "defended", "autopilot", "free", "landing", *GLIDING,
)  # fmt: skip
_COUNTS = ("scrapes", "misses")
_MOST_WORDS = 64


@dataclass(frozen=True, slots=True)
class State:
    seed: Seed
    route: Route
    wraps: bool
    look: Look = field(default_factory=Look)
    clock: float = 0.0  # what the shot's clock is ahead of `t`
    defended: bool = False
    autopilot: bool = False
    free: bool = False
    landing: Progress | None = None  # but for its running figures, which poses carry
    heightmap: "Heightmap | None" = None

    @property
    def land(self) -> Description:
        return Description(self.seed, self.route, self.wraps, self.heightmap)

    def after(self, event: Table, seconds: float) -> "State":
        """This state with the changes that an event at `seconds` names, once it is `opened`."""
        changes: Table = {}
        if "seed" in event:
            changes["seed"] = parse_seed(whole(event["seed"]))
        route = read_route(event["route"]) if "route" in event else self.route
        route = reduce(Route.then, read_legs(event.get("legs", [])), route)
        if len(route.legs) > MOST_LEGS:
            raise InputError(f"a route may have at most {MOST_LEGS:,} legs.")
        look = Look(
            event.get("mode", self.look.mode),
            event.get("time_of_day", self.look.time_of_day),
            check_flag("retro", event.get("retro", self.look.retro)),
            event.get("sun", self.look.sun),
            check_flag("shadows", event.get("shadows", self.look.shadows)),
            read_weather(event["weather"]) if "weather" in event else self.look.weather,
            event.get("exposure", self.look.exposure),
        )
        if "clock" in event:
            changes["clock"] = check_number("clock", event["clock"], -1e12, 1e12) - seconds
        for key in ("wraps", "defended", "autopilot", "free"):
            if key in event:
                changes[key] = check_flag(key, event[key])
        if "ground" in event:
            changes["heightmap"] = event["ground"]
        if "landing" in event:
            changes["landing"] = None if event["landing"] is None else _landing(event["landing"])
        state = replace(self, route=route, look=look, **changes)
        if state.heightmap and (state.wraps or route.period):
            raise InputError("a ground that is a heightmap neither wraps nor has a period.")
        return state

    def moment(self, world: World, pose: Mapping[str, float]) -> Moment:
        """The instant that a pose stands for. `world` is that of this state's `land`."""
        race = self.landing and not isnan(pose["beamed"]) and self.landing.race
        away = pose["remaining"] if self.landing and self.landing.phase != LANDED else 0.0
        shot = Shot(
            world,
            Camera(**{name: pose[name] for name in CAMERA}),
            self.look if isnan(pose["hour"]) else replace(self.look, time_of_day=pose["hour"]),
            self.clock + pose["t"],
            None if isnan(pose["painted"]) else pose["painted"],
            self.defended,
            pose["veil"],
            Face(race, pose["mouth"], pose["mood"], pose["beamed"], away) if race else None,
        )
        landing = self.landing and replace(
            self.landing,
            aside=pose["aside"],
            remaining=pose["remaining"],
            detection=pose["detection"],
            seconds=pose["elapsed"],
            hull=None if isnan(pose["hull"]) else pose["hull"],
        )
        speed = 0.0 if isnan(pose["speed"]) else pose["speed"]
        stick = (pose["right"], pose["up"])
        return Moment(shot, speed, pose["scrape"], stick, self.autopilot, landing, self.free)


def read_header(value: Table, grounds: Grounds) -> State:
    """`value` is a Migration's."""
    keys = ("format", "version", *STATE_KEYS)
    header = dict(check_table("the header", value, keys, ("seed", "route")))
    return State(0, read_route(header.pop("route")), wraps=False).after(grounds.opened(header), 0.0)


def read_call(value: object) -> Call:
    table = check_table("a call", value, ("voice", "words"), ("voice",))
    voice = choose(table["voice"], ("ship", "crash", *RACES), "voice")
    words = _words("words", table.get("words", []))
    if voice == "ship":
        parse_words(" ".join(words))  # so that a bad word is named now, and not in mid-flight
    elif voice != "crash":
        words = _symbols(words)
    return Call(voice, words)


def _landing(value: object) -> Progress:
    keys = ("phase", *_COUNTS, "race", "greeting", "beacon")
    table = check_table("landing", value, keys, ("phase",))
    scrapes, misses = (int(check_number(key, table.get(key, 0), 0, 1e9)) for key in _COUNTS)
    race = table.get("race", "")
    return Progress(
        choose(table["phase"], PHASES, "phase"),
        scrapes=scrapes,
        misses=misses,
        race="" if race == "" else choose(race, RACES, "race"),
        greeting=_symbols(_words("greeting", table.get("greeting", []))),
        beacon=None if table.get("beacon") is None else _place("beacon", table["beacon"]),
    )


def _place(what: str, value: object) -> Place:
    if not isinstance(value, list) or len(value) != 3:
        raise InputError(f"{what} must be [x, altitude, distance], not {value!r:.40}.")
    x, altitude, distance = (check_number(what, number, -1e13, 1e13) for number in value)
    return x, altitude, distance


def _words(what: str, value: object) -> tuple[str, ...]:
    words = check_list(what, value, _MOST_WORDS)
    if not all(isinstance(word, str) and len(word) <= 100 for word in words):
        raise InputError(f"{what} must be a list of words in quotes, not {value!r:.40}.")
    return tuple(words)


def _symbols(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(choose(word, SYMBOLS, "symbol") for word in words)
