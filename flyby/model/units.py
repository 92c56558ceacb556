"""The units in which real lengths are shown."""

METRIC, IMPERIAL = UNITS = ("metric", "imperial")
