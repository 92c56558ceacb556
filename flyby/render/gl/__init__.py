"""The thin layer between flyby and moderngl."""
