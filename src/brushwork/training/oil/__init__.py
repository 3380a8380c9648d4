"""Multi-Attribute Guided Painting Generation: its data set, networks and recipe."""
