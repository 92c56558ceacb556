"""The fractal engine: vertices, midpoints, relief and open land."""
