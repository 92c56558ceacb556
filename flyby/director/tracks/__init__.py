"""A recorded track, from its file to its film."""
