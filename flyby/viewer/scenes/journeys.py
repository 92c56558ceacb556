"""Makes the scene that a journey leads to, and has the ship announce it."""

from dataclasses import replace

from flyby.base.seeds import Seed
from flyby.flight.flight import Flight, announcement
from flyby.flight.landing import Landing
from flyby.ground.terrains.builtin import TERRAINS
from flyby.ground.terrains.kind import Terrain
from flyby.ground.terrains.lookup import find_terrains, terrain_path
from flyby.ground.terrains.watch import TerrainWatcher
from flyby.ground.world import World
from flyby.planet.planet import DEFAULT_ROCKET_RADIUS, Planet, make_planet
from flyby.planet.traits import traits_of
from flyby.sound.words import Sentence
from flyby.viewer.input.bindings import FLIGHT, LAB, LANDING, MAP, ROCKET
from flyby.viewer.scenes.descent import LandingScene
from flyby.viewer.scenes.flying import FlightScene
from flyby.viewer.scenes.lab import visit_lab
from flyby.viewer.scenes.rocket import RocketScene
from flyby.viewer.scenes.scene import Journey, Scene, SessionState
from flyby.viewer.scenes.space import MapScene, OrbitScene


def arrive(shared: SessionState, journey: Journey, *, autopilot: bool = False) -> Scene:
    seed = journey.seed
    if journey.scene:
        return visit_lab(shared, journey.scene) if journey.to == LAB else journey.scene
    if journey.to == FLIGHT:
        return _flight(shared, seed)
    if journey.to == MAP:
        shared.calls.append(announcement(Sentence.GALAXY_MAP))
        return MapScene(shared, seed)
    planet = make_planet(seed, shared.rocket_radius or DEFAULT_ROCKET_RADIUS)
    planet = replace(planet, land=shared.land_of(seed))
    whole = not shared.logbook.page(seed).destroyed
    if journey.to == LANDING and whole:
        site = planet.sites[journey.site or 0]
        own = _own_terrains(shared, seed) or _repainted(planet)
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


def _flight(shared: SessionState, seed: Seed) -> Scene:
    left, watcher = shared.left.get(seed), None
    if left and left.world.description.heightmap:
        return FlightScene(shared, Flight.from_shot(replace(left, look=shared.look, veil=0.0)))
    terrain: Terrain | str = shared.land_of(seed) or traits_of(seed).climate
    if shared.terrain and _own_terrains(shared, seed):
        terrain = shared.terrain
        watcher = TerrainWatcher(path) if (path := terrain_path(terrain)) else None
    world = World(terrain, seed, wraps=shared.wraps)
    return FlightScene(shared, Flight(world, shared.look), watcher)


def _own_terrains(shared: SessionState, seed: Seed) -> tuple[Terrain, ...]:
    """Those of --terrain, unless the player has since chosen a built-in one on this planet."""
    own, land = find_terrains(shared.terrain) if shared.terrain else (), shared.land_of(seed)
    return () if land in TERRAINS.values() and land not in own else own


def _repainted(planet: Planet) -> tuple[Terrain, ...]:
    """The planet's own ground, so that its courses and times hold, in the colours that it shows."""
    home, land = TERRAINS[planet.climate], planet.land
    return (replace(home, name=land.name, colours=land.colours),) if land and land != home else ()
