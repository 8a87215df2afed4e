"""List the records with their status and links, or search them."""

import argparse

from adrlint.cli.output import say, tell, terminal_options
from adrlint.cli.reading import read_log
from adrlint.cli.session import Session
from adrlint.report import listing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "query", metavar="QUERY", nargs="*", help="words to find in titles and text; the best match is first"
    )
    parser.add_argument(
        "--status",
        metavar="STATUS",
        type=str.lower,
        choices=[status.value for status in listing.STATUS_STYLES],
        action="append",
        help="only records that are %(choices)s; repeatable",
    )
    parser.add_argument(
        "--format", choices=["text", "json", "tsv"], default="text", help="the list's form (default: text)"
    )


def run(args: argparse.Namespace, session: Session) -> int:
    repo, query = read_log(session), " ".join(args.query).strip()
    repo.log.ties.read_all()
    records = [match.record for match in session.project.search(query)] if query else repo.log.records
    records = [record for record in records if not args.status or record.status in args.status]
    if repo.log.records and not records:
        wanted = [f"is {' or '.join(args.status)}"] if args.status else []
        wanted += [f"matches '{query}'"] if query else []
        tell(f"adrlint: no record {' and '.join(wanted)}")
    if args.format == "json":
        say(listing.as_json(records, repo))
    elif args.format == "tsv":
        say(listing.as_tsv(records, repo.log))
    else:
        say(listing.as_table(records, repo.log, terminal_options(), is_ranked=bool(query)))
    return 0
