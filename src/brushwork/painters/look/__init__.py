"""A photo, studied once for any painter."""
