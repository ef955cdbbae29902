"""Faces, animations, figures and tables as files."""
