"""The shape of a head and the angle of each photo, from the motion of a turn; and nodding it."""
