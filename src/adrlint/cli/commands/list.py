"""List the records with their status and links."""

import argparse

from adrlint.cli.output import say
from adrlint.cli.session import Session
from adrlint.report import json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["json"], default="json")


def run(args: argparse.Namespace, session: Session) -> int:
    log = session.repo.log
    say(json.dump({"homes": json.homes(log), "records": [json.record_row(r, log) for r in log.records]}))
    return 0
