"""Games among players who are alike: symmetric equilibria, pure ones up to relabelling, and dominance."""
