"""The only importer of GitPython. Paths here are relative to the repository, except in a `Snapshot`."""
