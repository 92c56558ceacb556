"""A swath or a tile of the landscape, in files that other programs open."""
