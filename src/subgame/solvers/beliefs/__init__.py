"""Looking for beliefs and trembles that support a profile, and for profiles that have them."""
