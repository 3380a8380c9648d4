"""The papers' and the model cards' metrics, for any folders of pictures. Needs the `train` extra."""
