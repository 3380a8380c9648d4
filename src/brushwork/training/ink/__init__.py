"""TOLGAN: data, networks and recipe."""
