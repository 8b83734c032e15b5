"""The pages and the API of a real-cards table's QR code. Its rules are in `tables/scorepad/codes.py`."""
