"""Edits that repair findings."""
