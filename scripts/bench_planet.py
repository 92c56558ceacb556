"""Times `make_planet` once warm, and how its cost grows with the grid."""

import argparse
import statistics
import time

from flyby.planet.planet import GRID, make_planet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="planets to time on each grid")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    clock = time.process_time if options.cpu else time.perf_counter

    make_planet(0)
    seconds: dict[int, list[float]] = {grid: [] for grid in (GRID // 2, GRID, GRID * 2)}
    for seed in range(options.seeds):
        # Grids take turns, so that a change in the machine's load falls on all alike.
        for grid, times in seconds.items():
            start = clock()
            make_planet(seed, grid=grid)
            times.append(clock() - start)

    print("| grid | median, s | slowest, s | points, relative | time, relative |")
    print("|---|---|---|---|---|")
    for grid, times in seconds.items():
        median = statistics.median(times)
        growth = f"{(grid / GRID) ** 2:.2f} | {median / statistics.median(seconds[GRID]):.2f}"
        print(f"| {grid} | {median:.3f} | {max(times):.3f} | {growth} |")


if __name__ == "__main__":
    main()
