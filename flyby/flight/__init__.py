"""How the craft moves: by hand, by autopilot, and on a landing. Knows nothing of GL or keys."""
