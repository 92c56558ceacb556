"""Draws frames with OpenGL. Knows nothing of windows, keys or files."""
