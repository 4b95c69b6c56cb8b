"""What the graph may hold, as neomodel classes. Tests check the stored graph against them."""
