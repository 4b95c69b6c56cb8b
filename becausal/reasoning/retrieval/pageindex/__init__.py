"""PageIndex as another supplier of a PDF's section tree. Quotes are still slices of our own text."""
