"""Questions about a wiki. None of them changes it."""
