"""The paper's equations, as functions of plain arrays."""
