"""Maps: pictures whose colours name the parts of a landscape."""
