"""A club's members and their personal links."""
