"""The ray-traced mode: sky, light, ground, water and trees."""
