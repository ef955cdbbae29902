"""Which photos are neighbours in pose, and the layout that they form."""
