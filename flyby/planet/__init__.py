"""Disc planets: their shape, landing sites and neighbours. Nothing here needs OpenGL."""
