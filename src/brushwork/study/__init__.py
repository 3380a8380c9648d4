"""Blind questionnaires over folders of results, and their statistics. Needs no PyTorch."""
