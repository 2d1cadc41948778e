"""Building games of incomplete information."""

from subgame.build.bayesian import bayesian_game, signalling_game

__all__ = ["bayesian_game", "signalling_game"]
