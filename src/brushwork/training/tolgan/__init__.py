"""TOLGAN as its paper has it: a SPADE generator that sees only the map, an AdaIN enhancer, and their losses."""
