"""Trains the bots' network by self-play. It needs PyTorch, which nothing else does."""
