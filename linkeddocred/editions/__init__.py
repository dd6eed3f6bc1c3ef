"""From one edition of a corpus to another, with no I/O. See docs/editions.md."""
