"""What the game writes over the picture: in orbit, in the rocket, landing and talking."""
