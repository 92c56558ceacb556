"""A seed's planet: rock, the surface that a rocket can reach, and where to land."""

from dataclasses import dataclass, field
from numbers import Real

from flyby.base.errors import InputError
from flyby.base.seeds import Seed, parse_seed
from flyby.planet.density import density, grid_axis
from flyby.planet.outline import Points, offset, rings_of, rock_outline, triangulate
from flyby.planet.sites import Site, find_sites
from flyby.planet.traits import Traits, traits_of

__all__ = ["DEFAULT_ROCKET_RADIUS", "GRID", "Planet", "Site", "make_planet"]

DEFAULT_ROCKET_RADIUS = 0.02
GRID = 768

_SMALLEST_ROCKET = 0.0001
_LARGEST_ROCKET = 1.0


@dataclass(frozen=True)
class Planet(Traits):
    """A disc centred on the origin, y up, with a mean radius of about 1.

    Rings are read-only (n, 2) arrays, anticlockwise, whose last point does not repeat the first.
    `polygons` is the rock, the main body first. `accessible` is where the rocket's centre
    stops when it comes from space. `triangles` is (n, 3, 2).
    """

    seed: Seed
    rocket_radius: float
    sites: tuple[Site, ...]
    polygons: tuple[Points, ...] = field(compare=False, repr=False)
    accessible: tuple[Points, ...] = field(compare=False, repr=False)
    triangles: Points = field(compare=False, repr=False)


def make_planet(
    seed: Seed, rocket_radius: float = DEFAULT_ROCKET_RADIUS, *, grid: int = GRID
) -> Planet:
    """The planet of this seed. `grid` is for measuring cost: another size moves the outline."""
    seed = parse_seed(seed)
    radius = _checked_radius(rocket_radius)
    traits = traits_of(seed)
    rock = rock_outline(density(seed, traits.climate, grid), grid_axis(grid))
    accessible = offset(rock, radius)
    sites = find_sites(rock, accessible, radius)
    if not sites:
        raise InputError(
            f"planet {seed} has no landing site for a rocket of radius {radius:g}."
            f" Try a smaller radius, such as {DEFAULT_ROCKET_RADIUS}, or another seed."
        )
    return Planet(
        **vars(traits),
        seed=seed,
        rocket_radius=radius,
        sites=sites,
        polygons=rings_of(rock),
        accessible=rings_of(accessible),
        triangles=triangulate(rock),
    )


def _checked_radius(radius: float) -> float:
    cure = (
        f"Give a radius from {_SMALLEST_ROCKET} to {_LARGEST_ROCKET:g},"
        f" such as {DEFAULT_ROCKET_RADIUS}; the planet's own is about 1."
    )
    is_number = isinstance(radius, Real) and not isinstance(radius, bool)
    if not (is_number and radius >= _SMALLEST_ROCKET):
        raise InputError(f"bad rocket radius {radius!r:.40}. {cure}")
    if radius > _LARGEST_ROCKET:
        raise InputError(f"no landing site can hold a rocket of radius {radius!r:.40}. {cure}")
    return float(radius)
