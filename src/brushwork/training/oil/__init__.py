"""Oil data sets, what every recipe does with them, and the guided painter's network and recipe."""
