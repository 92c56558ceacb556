"""`flyby terrains`: lists the terrain types, or prints one as a file to start from."""

import click

from flyby.base.errors import InputError
from flyby.ground.terrains.builtin import ALIASES, TERRAINS, TOUR, TOUR_ORDER
from flyby.ground.terrains.file import to_toml
from flyby.ground.terrains.lookup import find_terrains


@click.command()
@click.argument("name", required=False)
def terrains(name: str | None) -> None:
    """List the terrain types, or print one as TOML.

    NAME is a type to start your own from, or a terrain file to check and spell out in full.
    """
    if name is None:
        click.echo(_listing())
        return
    terrain, *others = find_terrains(name)
    if others:
        raise InputError(f"the {TOUR} is several types. Print one of: {', '.join(TOUR_ORDER)}.")
    # As bytes, because TOML is UTF-8 whatever the console's encoding.
    click.echo(to_toml(terrain).encode(), nl=False)


def _listing() -> str:
    rows = [("NAME", "H", "LANDSCAPE")]
    for name, terrain in TERRAINS.items():
        aliases = "".join(f" (alias {alias})" for alias, to in ALIASES.items() if to == name)
        rows.append((name, f"{terrain.hurst:.2f}", terrain.about + aliases))
    rows.append((TOUR, "", f"The default: {', '.join(TOUR_ORDER)}"))
    width = max(len(name) for name, _, _ in rows)
    lines = [f"{name:{width}}  {hurst:4}  {about}" for name, hurst, about in rows]
    lines += [
        "",
        "H is the Hurst exponent: 1 is smooth, lower is more jagged.",
        "Start your own with: flyby terrains canyon > my-planet.toml",
    ]
    return "\n".join(lines)
