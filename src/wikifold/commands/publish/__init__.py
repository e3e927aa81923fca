"""`fold --push`: the fold, kept in step with a remote and its pull requests."""
