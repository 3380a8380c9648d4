"""Pans, morphs and painted clips. Needs the `video` extra, which is imported only when a film is made."""
