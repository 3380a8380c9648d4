"""The painters: each turns one request into a picture."""
