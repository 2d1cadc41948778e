"""Playing games hand by hand: agents, opponent models, matches, the coach, and repeated tables."""
