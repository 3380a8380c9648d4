"""Motifs that fill one drawn shape. Each draws with a `Pen` in the shape's own frame, wherever that lies."""
