"""League tables over several tournaments."""
