"""The standings for a website or a newspaper: a live page to put in a frame, and a table to paste or download."""
