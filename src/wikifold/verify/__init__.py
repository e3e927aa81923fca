"""Code checks every claim against the masked note, whichever extractor proposed it."""
