"""Documents and pictures in each output format. It knows no game."""
