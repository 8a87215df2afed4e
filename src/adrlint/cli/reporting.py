"""Sends a report where the options say."""

import argparse
from importlib import import_module

from adrlint.cli.output import say, wants_colour
from adrlint.engine.results import Report
from adrlint.report.options import RenderOptions

FORMATS = ("json",)


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default=FORMATS[0])
    parser.add_argument("--show", choices=["all"], help="also list hardening, pre-existing and refuted rows")


def emit(report: Report, args: argparse.Namespace) -> None:
    options = RenderOptions(show_all=args.show == "all", colour=wants_colour())
    say(import_module(f"adrlint.report.{args.format}").render(report, options))
