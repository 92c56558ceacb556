"""A swath of the landscape, in files that other programs open."""
