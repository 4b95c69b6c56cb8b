"""Any node of the graph: what it holds, what it is linked to, and what it was made from."""
