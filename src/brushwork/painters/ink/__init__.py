"""Ink landscapes from scenes."""
