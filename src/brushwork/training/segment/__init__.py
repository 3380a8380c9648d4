"""The segmenter: data, teacher, network and recipe."""
