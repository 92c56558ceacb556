"""The ground round the camera, as tiles at nested levels of detail."""
