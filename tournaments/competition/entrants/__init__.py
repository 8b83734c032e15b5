"""Entering people, and their coming and going."""
