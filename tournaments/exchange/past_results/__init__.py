"""Importing the final scores of past games."""
