"""What a visitor may see, shaped once for both the pages and the API."""
