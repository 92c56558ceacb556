"""Flights and screenshots as files."""
