"""Standard output is for reports; everything else goes to standard error."""

import os
import sys


def say(text: str) -> None:
    sys.stdout.write(text if text.endswith("\n") or not text else text + "\n")


def tell(text: str) -> None:
    print(text.rstrip("\n"), file=sys.stderr)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
