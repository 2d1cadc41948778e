"""Pictures: each kind is laid out once as a Scene, which every output format can draw."""
