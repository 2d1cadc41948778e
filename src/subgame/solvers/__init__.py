"""The methods that several topics share."""
