"""Makes everything in recordings/ that the project ships: the gallery and the sample flights."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

import flyby
from flyby.flight.flight import Flight
from flyby.flight.landing import autopilot_landing
from flyby.hud.cockpit import frame_of
from flyby.hud.game.charts import draw_orbit_labels
from flyby.hud.sheet import Sheet
from flyby.model.camera import Camera
from flyby.model.frame import Frame
from flyby.model.handling import CRUISE
from flyby.model.look import FINE, MODES, Look
from flyby.model.moment import Call, Moment
from flyby.model.shot import Shot
from flyby.model.weather import WEATHERS
from flyby.planet.planet import make_planet
from flyby.planet.view import OrbitView
from flyby.recording.writer import Recorder
from flyby.render.offscreen import Offscreen
from flyby.video.clips import AutopilotClip

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "recordings"
SIZE, RETRO_SIZE, MOVING_SIZE = (960, 540), (768, 432), (720, 405)
MOVING_FPS, SAMPLE_FPS = 25, 10

# Terrain, seed, a camera or a second of the autopilot's flight, and the time of day. A view that is
# named after a weather has it.
VIEWS = {
    "canyon": ("canyon", 7, 5, "noon"),
    "mountains": ("mountains", 2, 14.7, "noon"),
    "plains": ("plains", 2, 14.7, "noon"),
    "desert": ("desert", 7, Camera(1500, 111, 900, pitch=-6, yaw=-30), 7.3),
    "islands": ("islands", 1, Camera(256, 200, 2000, pitch=-12, yaw=40), 10),
    "spires": ("spires", 7, 6, "noon"),
    "ranges": ("mountains", 7, Camera(1500, 700, pitch=-12, yaw=30), 7.3),
    "mesas": ("canyon", 7, Camera(altitude=520, bank=12, pitch=-18, yaw=35), 16.0),
    "dusk": ("islands", 4, Camera(256, 120, 4900, pitch=1, yaw=14), 18.15),
    "night": ("mountains", 2, 14.7, "night"),
    "clouds": ("mountains", 7, Camera(1500, 1050, pitch=-8, yaw=70), 16),
    "inversion": ("mountains", 7, Camera(1500, 700, pitch=-12, yaw=30), 7.3),
    "storm": ("islands", 4, Camera(256, 120, 900, pitch=6), 15),
    "lava": (ROOT / "examples/lava.toml", 7, 8, 17.0),
    "ice": (ROOT / "examples/ice.toml", 7, Camera(altitude=160, pitch=-8), 16.0),
}
Step = tuple[float, Moment, tuple[Call, ...]]


def moment(terrain: str | Path, seed: int, place: Camera | float, look: Look) -> Moment:
    world = flyby.World(terrain, seed, wraps=look.retro)
    if isinstance(place, Camera):
        return Moment(Shot(world, place, look), CRUISE)
    return AutopilotClip(world, look, place).at(place)


def draw_stills() -> None:
    with Offscreen(SIZE, FINE) as offscreen:

        def save(name: str, frame: Frame) -> None:
            picture = Image.fromarray(offscreen.picture(frame))
            picture.save(FOLDER / name, quality=88, optimize=True, subsampling=0)

        for name, (*flight, time) in VIEWS.items():
            save(
                f"{name}.jpg",
                Frame(moment(*flight, Look(time_of_day=time, weather=WEATHERS.get(name))).shot),
            )
        flight = VIEWS["canyon"][:3]
        for mode in MODES[:2]:
            save(f"{mode}.png", Frame(moment(*flight, Look(mode)).shot))
        save(
            "compare.jpg",
            frame_of(moment(*VIEWS["mountains"][:3], Look("compare")), SIZE, hud=True),
        )
        view, sheet = OrbitView(make_planet(7)), Sheet(SIZE)
        draw_orbit_labels(sheet, view)
        save("planet.jpg", Frame(view, sheet.marks))
        offscreen.size = RETRO_SIZE
        for mode in (MODES[0], MODES[2]):
            retro = moment(*flight, Look(mode, retro=True))
            save(f"retro-{mode}.png", frame_of(retro, RETRO_SIZE, hud=True))


def climb() -> Iterator[Shot]:
    """Up a river, and then up out of its valley and in among the clouds."""
    world, seconds = flyby.World("mountains", 2), 10
    low = flyby.autopilot(world, 3, 1, speed=110, start=1330)
    keys = dict(enumerate(low))
    x, distance = low[-1].x, low[-1].distance
    keys[5] = Camera(x, 260, distance + 420, 5, 2, 6)
    keys[7.5] = Camera(x + 160, 680, distance + 1050, 9, -4, 24)
    keys[seconds] = Camera(x + 620, 980, distance + 1750, 4, -11, 44)
    for frame, camera in enumerate(flyby.camera_path(keys, MOVING_FPS)):
        clock = frame / MOVING_FPS
        yield Shot(world, camera, Look(time_of_day=14.2 + 2.7 * clock / seconds), clock)


def draw_moving_picture() -> None:
    with Offscreen(MOVING_SIZE, FINE) as offscreen:
        first, *rest = (Image.fromarray(offscreen.picture(Frame(shot))) for shot in climb())
    path = FOLDER / "flight.webp"
    first.save(path, append_images=rest, duration=1000 // MOVING_FPS, quality=52, method=5)


def canyon_flight() -> Iterator[Step]:
    """Down the gorge through the three modes, then up over the rim with a hand on the stick."""
    flight = Flight(flyby.World("canyon", 7, wraps=False), Look(), autopilot=True)
    looks = {6: Look(MODES[0]), 8: Look(MODES[1]), 10: Look(), 15: Look(time_of_day="dusk")}
    for step in range(20 * SAMPLE_FPS):
        flight.look = looks.get(step / SAMPLE_FPS, flight.look)
        if flight.clock > 14:
            flight.steer(0.3 * math.sin(flight.clock), 0.8)
        calls = flight.advance(1 / SAMPLE_FPS if step else 0)
        yield flight.clock, flight.moment, calls


def tour_flight() -> Iterator[Step]:
    flight = Flight(flyby.World("tour", 7, wraps=False), Look(), autopilot=True)
    flight.throttle(2.5)
    for step in range(38 * SAMPLE_FPS):
        calls = flight.advance(1 / SAMPLE_FPS if step else 0)
        yield flight.clock, flight.moment, calls


def thinned(steps: Iterable[Step]) -> Iterator[Step]:
    last = -math.inf
    for step in steps:
        if step[2] or step[0] - last > 1.9 / SAMPLE_FPS:
            last = step[0]
            yield step


def record(name: str, steps: Iterable[Step]) -> None:
    (FOLDER / name).unlink(missing_ok=True)
    with Recorder(FOLDER / name) as recorder:
        for step in steps:
            recorder.write(*step)


if __name__ == "__main__":
    draw_stills()
    draw_moving_picture()
    record("canyon.flight", canyon_flight())
    record("tour.flight", tour_flight())
    record("landing.flight", thinned(autopilot_landing(7, Look())))
