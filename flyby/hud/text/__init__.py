"""Typefaces, and turning words into pixels."""
