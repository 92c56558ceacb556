"""`flyby planet`: a seed's planet from orbit, in the window or in a file."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flyby.base import console
from flyby.base.errors import InputError, choose
from flyby.base.seeds import Seed
from flyby.base.size import Size
from flyby.cli import options
from flyby.cli.help import Grouped
from flyby.director.changes import Weathers
from flyby.model.look import AUTO, FINE, Look

if TYPE_CHECKING:
    from flyby.planet.planet import Planet

_SUFFIXES = (".png", ".svg", ".json")


@click.command(cls=Grouped)
@options.seed_option
@click.option(
    "--radius",
    type=options.number(0.0001, 1.0, "R"),
    help="The rocket's radius; the planet's is about 1.  [default: 0.02]",
)
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write .png, .svg or .json.")
@click.option(
    "--edges", is_flag=True, help="In a picture, show triangle edges and the accessible surface."
)
@click.option("--rocket", is_flag=True, help="Fly the rocket at once, as R does in orbit.")
@click.option("--new-logbook", is_flag=True, help="Set the logbook aside, and start afresh.")
@click.option(
    "--terrain",
    metavar="NAME|FILE",
    help="For flights and landings, in place of any planet's own: a name or a TOML file.",
)
@options.picture_options
@options.fullscreen_option
@options.wrap_option
@options.invert_option
@options.mute_option
def planet(
    *,
    seed: Seed | None,
    radius: float | None,
    output: Path | None,
    edges: bool,
    rocket: bool,
    new_logbook: bool,
    terrain: str | None,
    size: Size,
    quality: str | None,
    fullscreen: bool,
    wrap: bool,
    invert: bool,
    mute: bool,
    weathers: Weathers | None,
    **picture: Any,
) -> None:
    """See a planet from orbit and pick a landing site. The picture flags are for the landing."""
    if output is not None:
        given = {"--rocket": rocket, "--new-logbook": new_logbook, "--terrain": terrain is not None}
        if flag := next(filter(given.get, given), None):
            raise InputError(f"{flag} is for the window: leave out {flag} or -o.")
        suffix = choose(output.suffix, _SUFFIXES, "file type")
        from flyby.planet.planet import DEFAULT_ROCKET_RADIUS, make_planet

        made = make_planet(options.chosen_seed(seed), radius or DEFAULT_ROCKET_RADIUS)
        _write(made, output, suffix, size, edges)
        console.report(click.format_filename(output))
        return
    if edges:
        raise InputError("--edges is for a file, with -o. In the window, B shows them.")

    from flyby.flight.landing import like_a_landing
    from flyby.ground.terrains.lookup import find_terrains
    from flyby.planet.logbook import Logbook, logbook_path
    from flyby.viewer.input.bindings import ORBIT, ROCKET
    from flyby.viewer.launch import Opening
    from flyby.viewer.loop import run
    from flyby.viewer.scenes.journeys import arrive
    from flyby.viewer.scenes.scene import Journey, SessionState
    from flyby.viewer.scenes.weather_control import WeatherControl
    from flyby.viewer.session import Session
    from flyby.viewer.window import NoDisplayError

    look = Look().overridden(**picture, weather=weathers and weathers[0])
    if terrain is not None:
        find_terrains(terrain)  # so that a bad one is refused now
    shared = SessionState(look, invert, radius, wraps=wrap or look.retro)
    shared.logbook, shared.terrain = Logbook(logbook_path()), terrain
    shared.weather_control = WeatherControl(weathers)
    journey = Journey(ROCKET if rocket else ORBIT, options.chosen_seed(seed))
    if new_logbook:
        shared.logbook.start_afresh()
    try:
        scene = arrive(shared, journey)
        session = partial(Session, scene, options.notice, muted=mute)
        run(session, size, quality or AUTO, fullscreen, Opening(like_a_landing(shared.wraps), look))
    except NoDisplayError as error:
        raise NoDisplayError(f"{error} `flyby planet -o planet.png` needs none.") from None
    finally:
        for notice in shared.logbook.notices:  # that no window has shown
            console.error(notice)


def _write(planet: "Planet", path: Path, suffix: str, size: Size, edges: bool) -> None:
    from flyby.planet.export import write_json, write_svg

    if suffix == ".json":
        write_json(planet, path)
    elif suffix == ".svg":
        write_svg(planet, path, edges=edges)
    else:
        from flyby.base.png import save_png
        from flyby.hud.game.charts import draw_orbit_labels
        from flyby.hud.sheet import Sheet
        from flyby.model.frame import Frame
        from flyby.planet.view import OrbitView
        from flyby.render.offscreen import Offscreen

        view, sheet = OrbitView(planet, edges=edges), Sheet(size)
        draw_orbit_labels(sheet, view)
        with Offscreen(size, FINE) as offscreen:
            picture = offscreen.picture(Frame(view, sheet.marks))
        save_png(path, picture, {"Title": f"planet {planet.name} - seed {planet.seed}"})
