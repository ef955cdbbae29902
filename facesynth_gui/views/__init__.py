"""Widgets that draw the state and pass on what the user does."""
