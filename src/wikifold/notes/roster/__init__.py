"""Who was at a meeting, in whatever layout the note lists them."""
