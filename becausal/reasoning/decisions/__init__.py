"""Recording, amending and importing decisions."""
