import heapq
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flyby.ground.terrains.lookup import find_route


def uncarved(terrain):
    """The route of a terrain, a name or a route, as it is with `erosion = 0`."""
    route = find_route(terrain)
    legs = [
        replace(leg, terrains=tuple(replace(each, erosion=0) for each in leg.terrains))
        for leg in route.legs
    ]
    return replace(route, legs=tuple(legs))


def lowest_neighbour(heights):
    around = sliding_window_view(np.pad(heights, 1, "edge"), (3, 3)).reshape(*heights.shape, 9)
    return np.delete(around, 4, axis=2).min(axis=2)


def flooded(heights, outlets, within):
    """How high water must rise to leave each sample by an outlet or the edge, never leaving
    `within`. It is infinite where there is no such way."""
    open_ = outlets.copy()
    open_[[0, -1]] = open_[:, [0, -1]] = True
    levels = np.where(open_ & within, heights, np.inf)
    waiting = np.pad(within & ~open_, 1)
    beside = sliding_window_view(waiting, (3, 3)).any(axis=(2, 3))
    queue = sorted((levels[j, i], j, i) for j, i in np.argwhere(open_ & within & beside).tolist())
    waiting, ground = waiting[1:, 1:].tolist(), heights.tolist()
    while queue:
        level, j, i = heapq.heappop(queue)
        for row in (j - 1, j, j + 1):
            for column in (i - 1, i, i + 1):
                if waiting[row][column]:
                    waiting[row][column] = False
                    levels[row, column] = risen = max(level, ground[row][column])
                    heapq.heappush(queue, (risen, row, column))
    return levels


def drainage(patch, step):
    """Of the dry land: the per cent in hollows deeper than 0.02 steps, and pits in 1,000."""
    ground, dry = patch.ground.astype(float), patch.ground >= patch.water
    hollow = flooded(ground, ~dry, np.ones_like(dry)) - ground > 0.02 * step
    return 100 * hollow[dry].mean(), 1000 * (ground < lowest_neighbour(ground))[dry].mean()
