from dataclasses import replace

from flyby.ground.terrains.lookup import find_route


def uncarved(terrain):
    """The route of a terrain, a name or a route, as it is with `erosion = 0`."""
    route = find_route(terrain)
    legs = [
        replace(leg, terrains=tuple(replace(each, erosion=0) for each in leg.terrains))
        for leg in route.legs
    ]
    return replace(route, legs=tuple(legs))
