"""Writing spreadsheets, records and archives for download."""
