"""The journal's pages, with undo and redo."""
