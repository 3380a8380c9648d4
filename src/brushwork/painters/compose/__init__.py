"""Maps from nothing, laid out as a landscape painter would."""
