"""Games of perfect information, solved by position."""
