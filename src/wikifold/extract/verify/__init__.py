"""Code checks every claim against the masked note, whichever extractor proposed it."""

from wikifold.extract.verify.claims import verify

__all__ = ["verify"]
