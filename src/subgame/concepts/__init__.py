"""One module per solution concept: picks the method, and has every result judged."""
