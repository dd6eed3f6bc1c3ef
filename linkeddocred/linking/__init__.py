"""Pure logic: from a document and its evidence to links. Nothing here does I/O."""
