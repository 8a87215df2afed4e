"""Refute before reporting: every candidate gets one verdict and a reason."""
