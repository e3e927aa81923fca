"""Writing notes into the inbox."""
