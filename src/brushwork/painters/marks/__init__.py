"""Marks as data, and the renderer that lays them on any window at any size."""
