"""Counts the landings of pilots of each skill, at the easiest and the hardest site of many planets.

It fails if anyone lands without steering. Run it as `python -m scripts.check.landing`.
"""

import sys
from collections import Counter

from flyby.flight.landing import Landing
from flyby.model.look import Look
from flyby.planet.planet import make_planet
from tests.flight.person import BEGINNER, PRACTISED, fly_by_hand, fly_hands_off


def main(seeds: int) -> int:
    landed: Counter[tuple[str, str]] = Counter()
    for seed in range(seeds):
        planet = make_planet(seed)
        easiest, *_, hardest = sorted(planet.sites * 2, key=lambda site: site.difficulty)
        for grade, site in {"easiest": easiest, "hardest": hardest}.items():

            def start(planet=planet, site=site) -> Landing:
                return Landing(planet, site, Look(), wraps=False)

            ends = {
                "hands off": fly_hands_off(start()),
                "hands off, slow": fly_hands_off(start(), throttle=0.57),
                "hands off, fast, from the funnel": fly_hands_off(start().again(), throttle=1.75),
                "beginner": fly_by_hand(start(), *BEGINNER, seed),
                "practised": fly_by_hand(start(), *PRACTISED, seed),
            }
            for pilot, progress in ends.items():
                landed[pilot, grade] += progress.phase in ("settling", "landed")
    for pilot in ends:
        counts = (f"{grade} {landed[pilot, grade]:2}/{seeds}" for grade in ("easiest", "hardest"))
        print(f"{pilot:34}", *counts, sep="  ")
    return any(count for (pilot, _), count in landed.items() if pilot.startswith("hands off"))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 50))
