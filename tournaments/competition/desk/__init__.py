"""The organizer's desk, the round clock, the projector and print."""
