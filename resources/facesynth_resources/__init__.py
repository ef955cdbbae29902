"""Files that ship with FaceSynth: the built-in sample, the icon and the lesson."""
