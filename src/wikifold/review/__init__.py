"""Drafting a review and settling it, both as plain values."""
