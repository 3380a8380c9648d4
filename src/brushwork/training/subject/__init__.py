"""Training the model that finds a photo's subject."""
