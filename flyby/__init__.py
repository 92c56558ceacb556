"""A real-time fractal flight viewer, modelled on Captain Blood (1988)."""
