"""Measures frame times against a floor taken in the same run."""
