"""Rules, their selection, and the run. The engine knows no rule by name."""
