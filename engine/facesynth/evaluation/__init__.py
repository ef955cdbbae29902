"""Comparing the methods: side by side, on hidden photos, and by the maps that they draw."""
