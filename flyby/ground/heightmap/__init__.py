"""Ground from elevation files and arrays. Nothing here is imported for fractal land."""
