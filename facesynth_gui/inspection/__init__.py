"""The Inspect workspace: which samples were removed, why, and overruling that."""
