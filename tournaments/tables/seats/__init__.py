"""Who holds a seat: devices, handovers and substitutes."""
