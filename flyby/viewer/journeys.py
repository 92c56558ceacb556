"""Makes the scene that a journey leads to, and has the ship announce it."""

from flyby.flight.flight import Flight, announcement
from flyby.flight.landing import Landing
from flyby.ground.terrains.lookup import find_terrains, terrain_path
from flyby.ground.terrains.watch import TerrainWatcher
from flyby.ground.world import World
from flyby.planet.planet import DEFAULT_ROCKET_RADIUS, make_planet
from flyby.planet.traits import traits_of
from flyby.sound.words import Sentence
from flyby.viewer.bindings import FLIGHT, LAB, LANDING, MAP, ROCKET
from flyby.viewer.descent import LandingScene
from flyby.viewer.flying import FlightScene
from flyby.viewer.lab import visit_lab
from flyby.viewer.rocket import RocketScene
from flyby.viewer.scene import Journey, Scene, SessionState
from flyby.viewer.space import MapScene, OrbitScene


def arrive(shared: SessionState, journey: Journey, *, autopilot: bool = False) -> Scene:
    seed = journey.seed
    if journey.scene:
        return visit_lab(shared, journey.scene) if journey.to == LAB else journey.scene
    if journey.to == FLIGHT:
        watcher = TerrainWatcher(path) if (path := terrain_path(shared.terrain)) else None
        world = World(shared.terrain or traits_of(seed).climate, seed, wraps=shared.wraps)
        return FlightScene(shared, Flight(world, shared.look), watcher)
    if journey.to == MAP:
        shared.calls.append(announcement(Sentence.GALAXY_MAP))
        return MapScene(shared, seed)
    planet = make_planet(seed, shared.rocket_radius or DEFAULT_ROCKET_RADIUS)
    whole = not shared.logbook.page(seed).destroyed
    if journey.to == LANDING and whole:
        site = planet.sites[journey.site or 0]
        own = find_terrains(shared.terrain) if shared.terrain else ()
        landing = Landing(
            planet, site, shared.look, autopilot=autopilot, wraps=shared.wraps, terrains=own
        )
        return LandingScene(shared, landing)
    if journey.to == ROCKET and whole:
        return RocketScene(shared, planet, journey.site)
    if journey.through_hyperspace:
        shared.calls.append(announcement(Sentence.HYPER_SPACE))
    vision = Sentence.VISION_SPACE if journey.from_rocket else Sentence.VISION_PLANET
    shared.calls.append(announcement(vision))
    return OrbitScene(shared, planet)
