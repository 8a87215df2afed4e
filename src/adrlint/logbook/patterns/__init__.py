"""The LOGBOOK detectors. Each is a function named after its rule, whose file holds its thresholds."""
