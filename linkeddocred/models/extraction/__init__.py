"""Mentions, coreference and relations from one pass of one encoder. See docs/models.md."""
