"""Lays out what is written over the picture, as marks. Knows nothing of GL."""
