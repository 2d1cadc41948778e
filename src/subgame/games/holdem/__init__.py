"""Heads-up no-limit hold'em after the flop: cards, ranges, betting, and the spot that joins them."""
