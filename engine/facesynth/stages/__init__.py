"""The paper's mathematics, as functions of arrays."""
