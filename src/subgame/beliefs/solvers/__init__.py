"""The searches for beliefs, trembles and their candidates."""
