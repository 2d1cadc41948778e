"""Ways to make a game in Python, and conversions between its forms."""
