"""Results as text, Markdown, LaTeX, HTML and pictures. Nothing here solves."""
