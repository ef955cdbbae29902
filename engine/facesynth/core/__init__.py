"""Recipes, samples, parameters, edits, snapshots and faces, and what a method is."""
