"""Correcting and tidying a wiki."""
