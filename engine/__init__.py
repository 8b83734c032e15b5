"""The rules of one deal of Trix or Planowanie. No Django, clock, I/O or global randomness."""
