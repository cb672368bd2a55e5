"""The text of the rules pages, one chapter to a module."""
