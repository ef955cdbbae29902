"""The Compare workspace: the methods side by side, and the paper's experiments."""
