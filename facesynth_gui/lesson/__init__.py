"""Teaching mode: the lesson, the playground and bookmarks."""
