"""The papers' metrics, for any folders of pictures. Needs the `train` extra."""
