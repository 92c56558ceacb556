"""All that plans cameras, for the window and for films alike."""
