"""Phase lines, portraits and shares over time."""
