"""A private copy of unsaved work, which outlives a crash, a kill or a logout."""
