"""Private. A model as a file: each format reads and writes the same plain sketch of it."""
