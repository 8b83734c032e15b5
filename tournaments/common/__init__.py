"""What every feature uses: errors, limits, names, locking, the history and live updates."""
