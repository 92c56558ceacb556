"""The landscape, as a pure function of its description and a place. Knows nothing of GL."""
