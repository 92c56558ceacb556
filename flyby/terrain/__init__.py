"""The landscape, as a pure function of a seed and a route. Knows nothing of GL."""
