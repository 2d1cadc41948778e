"""The vertices of polytopes and the extreme rays of cones."""
