"""The questions of a first course: best replies, maximin, efficiency and commitment."""
