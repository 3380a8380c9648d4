"""Ink data sets, and the guided painter's network and recipe."""
