"""The functions that the package exports; the command line and the page are clients of these."""
