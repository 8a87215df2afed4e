"""What detectors assert, the verifier tests and fixers repair.

A claim defined in `claims/TOPIC.py` is checked by `verifier/TOPIC.py` and repaired by `fixes/TOPIC.py`.
"""
