"""Multi-Attribute Guided Painting Generation as its paper has it: from the photo and the attributes alone."""
