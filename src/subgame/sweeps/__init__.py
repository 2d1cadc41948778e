"""One analysis at many points: a grid of parameters, a folder of games, or both."""
