"""The results of this topic as documents."""
