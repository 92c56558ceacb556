"""Finds which ground each pixel sees."""
