"""Finding the earlier decisions that bear on a case."""
