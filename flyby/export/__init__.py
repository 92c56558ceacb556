"""A stretch of the landscape, in files that other programs open."""
