"""The FaceSynth window."""
