"""A planet from orbit, and the galaxy."""
