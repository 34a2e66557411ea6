"""Players that pupils write: finding them, running them, grading them, and tournaments."""
