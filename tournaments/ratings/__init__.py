"""The rating job, seasons and player pages."""
