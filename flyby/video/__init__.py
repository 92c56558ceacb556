"""Flights as videos and pictures. Importing this package loads no encoder."""
