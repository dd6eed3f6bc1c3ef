"""Questions for people, and their decisions."""
