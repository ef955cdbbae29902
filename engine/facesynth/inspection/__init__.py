"""What became of each sample, and why."""
