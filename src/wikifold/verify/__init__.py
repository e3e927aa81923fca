"""Code checks every claim against the masked note, whichever extractor proposed it."""

from wikifold.verify.claims import verify

__all__ = ["verify"]
