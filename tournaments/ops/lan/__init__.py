"""Serving from a laptop to the phones on its wifi."""
