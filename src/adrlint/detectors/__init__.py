"""Detectors propose candidates. They aim at recall, and never print or write."""
