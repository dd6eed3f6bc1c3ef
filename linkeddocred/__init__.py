"""Add Wikipedia and Wikidata links to an annotated corpus."""
