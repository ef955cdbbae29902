"""The job, Algorithm 2's loop and the learned model."""
