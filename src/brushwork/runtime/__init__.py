"""What every painter needs to run a model: its folder, a session, tiles, noise and the refiner."""
