from itertools import count

from flyby.planet.traits import traits_of

# What wins each temper's trust.
CHARMS = {
    "gentle": "howdy",
    "proud": "you great",
    "fierce": "curse you",
    "greedy": "me give bounty",
    "giddy": "me play",
}


def home_of(race):
    return next(seed for seed in count() if traits_of(seed).race == race)
