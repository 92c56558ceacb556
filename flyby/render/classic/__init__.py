"""The two line modes, and the 1988 picture."""
