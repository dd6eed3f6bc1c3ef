"""Discover relation and entity types without labels. See docs/models.md."""
