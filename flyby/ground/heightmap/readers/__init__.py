"""Opens each kind of elevation file as a Raster. Only its header is read until it is asked for."""

SUFFIXES = (".tif", ".tiff", ".hgt", ".asc", ".png", ".r16", ".r32", ".raw", ".npy", ".exr")
# The kinds that their first bytes tell, whatever they are called.
MAGIC = {
    b"II*\0": ".tif", b"MM\0*": ".tif", b"II+\0": ".tif", b"MM\0+": ".tif", b"\x89PNG": ".png",
    b"\x93NUM": ".npy", b"\x76\x2f\x31\x01": ".exr",
}  # fmt: skip
