"""The classroom analyses as blocks of a document."""
