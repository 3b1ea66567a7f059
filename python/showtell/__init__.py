"""Fills a column from a few examples, and finds API calls from plain words."""
