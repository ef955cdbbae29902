"""Learn a map of a turning head from a few photos, and synthesize the face at any point."""
