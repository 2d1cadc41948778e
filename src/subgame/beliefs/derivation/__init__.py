"""A signalling game solved as in an exam: the receiver's best replies, then one candidate at a time."""
