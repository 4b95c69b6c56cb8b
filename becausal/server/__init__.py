"""Private. Wires the parts together, and holds the entry points of the API and the worker."""
