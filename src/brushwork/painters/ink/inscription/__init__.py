"""The inscription and the seal, which go on a finished ink painting at the size of the output."""
