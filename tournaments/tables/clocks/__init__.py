"""Move clocks, timeouts, and allowing for downtime."""
