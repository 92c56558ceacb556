"""Errors, files, text, seeds and compiling: what any part may use."""
