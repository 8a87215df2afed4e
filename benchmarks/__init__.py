"""Speed and accuracy runs. See README.md."""
