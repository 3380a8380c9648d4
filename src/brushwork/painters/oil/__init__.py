"""Oil paintings from photos: planned brush strokes, then a network that gives them a painter's colour and touch."""
