"""The engine's fixed numbers. Shaders receive them from here.

One world unit is the spacing of samples, for `x`, altitude and distance alike.
"""

VERTICES = 7  # that seed a curve
SAMPLES = 512  # in a curve, which wraps
CURVES = 10  # ahead of the craft
INTER_CURVES = 50  # between two curves
SPACING = INTER_CURVES + 1  # from one curve to the next
RETRO_WIDTH = 256  # pixels across the Atari ST's view, and the samples that it uses of a curve
DEPTH = (CURVES - 1) * SPACING  # how far ahead ground is drawn: the tenth curve is never nearer
