"""Read and write dataset formats."""
