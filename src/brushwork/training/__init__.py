"""Data sets, networks and the training loop. Needs the `train` extra."""
