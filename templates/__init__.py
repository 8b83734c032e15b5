"""A package, so that an installed site finds its templates."""
