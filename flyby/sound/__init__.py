"""Speech, engine noise and SFX files. Importing this package loads no sound library."""
