"""Opens each kind of elevation file as a Raster. Only its header is read until it is asked for."""
