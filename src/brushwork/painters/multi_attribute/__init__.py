"""The Multi-Attribute paper's own painter: from the photo and the attributes alone."""
