"""Private. From files to documents, passages and claims."""
