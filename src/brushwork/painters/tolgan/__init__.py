"""TOLGAN's own painter: from the map alone."""
