"""Lays a track on a world's ground, or in the air above it."""

import math

import numpy as np

from flyby.base.errors import InputError, shown
from flyby.director.tracks.filters import ease, lengths, resample, running, smooth
from flyby.director.tracks.track import Track, extent, profile
from flyby.ground.grid import Floats
from flyby.ground.heightmap.source import Surveyed
from flyby.ground.world import World
from flyby.model.trail import Sign, Trail

_STEP, _MOST_POINTS = 0.5, 2**14  # units between a trail's points, unless it would have more
_LIFT = 0.4  # units above the ground
_ARCH = 0.1  # of a gap's length: how high the marker leaps over it
_LEAST_COVERED = 0.98
_ALOFT = 120.0  # metres above the ground, which no error of a receiver or a map explains
_SIGN_REACH = 150.0  # metres from the trail, or a hundredth of its length
_MOST_SIGNS = 500


def surveyed(world: object) -> Surveyed:
    if not isinstance(world, World):
        raise InputError(f"a track is laid on a World, not on {shown(world)}.")
    if not isinstance(world.source, Surveyed):
        raise InputError("a track needs real ground: make the world with World.from_heightmap.")
    return world.source


def drape(world: World, track: Track) -> Trail:
    if not isinstance(track, Track):
        raise InputError(f"a track is what flyby.Track.read gives, not {shown(track)}.")
    ground = surveyed(world)
    plan = np.stack(world.locate(track.latitudes, track.longitudes), axis=1)
    _check_covered(ground, track, plan)
    known = running(lengths(np.diff(plan, axis=0)) + 1e-6)
    count = min(math.ceil(known[-1] / _STEP), _MOST_POINTS)
    ends = np.flatnonzero(track.resumes)
    along = np.union1d(np.linspace(0.0, known[-1], count + 1), known[[*ends, *(ends - 1)]])
    leg = known.searchsorted((along[:-1] + along[1:]) / 2)
    drawn = np.append(~track.resumes[leg], False)

    x, distance = resample(along, known, plan).T
    floors, walked = ground.surface(x, distance), np.interp(along, known, track.walked)
    below = floors * world.metres / ground.heightmap.options.exaggerate  # metres
    times = None if track.times is None else np.interp(along, known, track.times)
    flown, altitudes = False, floors + _LIFT
    if track.heights is None:
        heights, climbed = profile(walked, below, np.append(False, ~drawn[:-1]))
    else:
        recorded = profile(track.walked, track.heights, track.resumes)
        heights, climbed = (np.interp(along, known, each) for each in recorded)
        aloft = heights - below
        speeds = None if times is None else np.diff(walked) / np.diff(times).clip(1e-3)
        some = np.flatnonzero(drawn)
        if flown := _is_flight(aloft[some], below[some], None if speeds is None else speeds[some]):
            lifted = aloft * ease((smooth(aloft, 4.0) - 10.0) / (_ALOFT / 2))
            altitudes += lifted.clip(0) * ground.heightmap.options.exaggerate / world.metres
    for first, last in along.searchsorted(np.stack([known[ends - 1], known[ends]], axis=1)):
        _leap(along[first : last + 1], altitudes[first : last + 1])

    places, figures = np.stack([x, altitudes, distance], 1), np.stack([walked, climbed, heights], 1)
    signs = _signs(world, track, along[drawn], places[drawn])
    return Trail(track.name, along, places, floors, drawn, figures, times, signs, flown)


def _check_covered(ground: Surveyed, track: Track, plan: Floats) -> None:
    some = np.searchsorted(track.walked, np.linspace(0.0, track.distance, 1000, endpoint=False))
    covered = float(ground.covers(*np.ascontiguousarray(plan[some].T)).mean())
    if covered < _LEAST_COVERED:
        heightmap = ground.heightmap
        assert heightmap.frame
        rows, columns = np.nonzero(heightmap.overview.inside)
        data = heightmap.overview.easts[columns], heightmap.overview.norths[rows]
        part = f"{1 - covered:.0%} of the track" if covered else "the track"
        raise InputError(
            f"{part} lies outside the ground: the track spans {track.extent}, and"
            f" {heightmap.name} {extent(*heightmap.frame.to_degrees(*data))}. Give ground that"
            " covers it, or --download."
        )


def _is_flight(aloft: Floats, below: Floats, speeds: Floats | None) -> bool:
    """Much of it is well above the ground, and not as a walk's heights are when they are wrong."""
    high = aloft > _ALOFT
    if high.mean() < 0.2:
        return False
    # A barometer that was never set is off by a constant, and heights in feet by a factor.
    terms = np.stack([below, np.ones_like(below)], axis=1)
    fit = np.linalg.lstsq(terms, aloft)[0]
    if fit[0] > -0.5 and np.std(aloft - terms @ fit) < 30.0 and np.median(aloft) < 300.0:
        return False
    if abs(fit[0] - 2.28) < 0.3 and abs(fit[1]) < 300.0:
        return False
    return speeds is None or bool(np.median(speeds[high]) > 2.5)  # metres a second


def _leap(along: Floats, altitudes: Floats) -> None:
    """Makes the altitudes across a gap an arch, high enough to clear the ground."""
    share = (along - along[0]) / (along[-1] - along[0])
    chord, arch = altitudes[0] + share * (altitudes[-1] - altitudes[0]), 4 * share * (1 - share)
    height = max(_ARCH * (along[-1] - along[0]), ((altitudes - chord) / arch.clip(0.3)).max())
    np.maximum(altitudes, chord + height * arch, out=altitudes)


def _signs(world: World, track: Track, along: Floats, places: Floats) -> tuple[Sign, ...]:
    """Waypoints near the trail, each where it is first passed."""
    import shapely

    if not track.waypoints:
        return ()
    names, *degrees = zip(*track.waypoints, strict=True)
    x, distance = world.locate(*map(np.array, degrees))
    reach = max(_SIGN_REACH, min(track.distance / 100, 1000.0)) / world.metres
    tree = shapely.STRtree(shapely.points(places[:, ::2]))
    near = tree.query_nearest(shapely.points(x, distance), reach, all_matches=False)[0]
    floors, signs = surveyed(world).surface(x[near], distance[near]), []
    for index, floor in zip(near[:_MOST_SIGNS], floors, strict=False):
        away = lengths(places[:, ::2] - (x[index], distance[index]))
        passing = np.flatnonzero(away < away.min() + reach / 5)
        first = passing[: np.argmax(np.diff(passing, append=np.inf) > 1) + 1]
        place = float(x[index]), float(floor), float(distance[index])
        signs.append(Sign(names[index], float(along[first[away[first].argmin()]]), place))
    return tuple(sorted(signs, key=lambda sign: sign.along))
