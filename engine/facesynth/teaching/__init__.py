"""What the lesson and the playground compute, and the lesson's text."""
