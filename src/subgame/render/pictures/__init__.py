"""Scenes of lines, boxes and labels, and the formats that paint them."""
