from guidance_samples import LOG, record

from adrlint.engine.examples import repository_of
from adrlint.guidance.answer import guidance_for


def related(files, path):
    found = guidance_for(path, repository_of(LOG | files)).related
    return [(int(decision.record.number), decision.why[0].ground.value) for decision in found]


def test_what_the_files_beside_it_cite():
    files = {"web/live/a.py": "# ADR-0001\n", "web/live/b.py": "# ADR-0001\n"}
    assert related(files, "web/live/c.py") == [(2, "neighbours")]
    assert related(files, "web/admin/c.py") == []


def test_one_neighbour_among_many_is_too_weak():
    files = {f"web/m{n}.py": "" for n in range(20)} | {"web/m1.py": "# ADR-0002\n"}
    assert related(files, "web/m0.py") == []


def test_a_word_of_the_path_that_one_record_is_about():
    files = record(5, "Number invoices yearly", "The count restarts in January.")
    assert related(files, "src/InvoiceList.java") == [(5, "words")]
    others = record(6, "Mail", "An invoice is mailed.") | record(7, "Archive", "An invoice is kept.")
    assert related(files | others, "src/InvoiceList.java") == []


def test_wording_that_the_file_shares_with_a_record():
    files = record(
        5, "Back off", "A failed upload waits with jitter, doubling its `retry_delay` to a ceiling."
    )
    code = "def upload(retry_delay, jitter, ceiling):\n    return min(retry_delay * 2 + jitter, ceiling)\n"
    assert related(files | {"a.py": code}, "a.py") == [(5, "words")]
    assert related(files | {"a.py": "def upload(): ...\n"}, "a.py") == []


def test_a_chosen_package_that_the_file_imports():
    files = record(5, "Validate with Pydantic", "Input is checked at the edge.")
    assert related(files | {"a.py": "import pydantic\n"}, "a.py") == [(5, "package")]
    assert related(files | {"a.py": "import validate\n"}, "a.py") == []


def test_a_number_that_two_records_have_is_settled_by_a_guess():
    files = record(5, "Anchor lights", "They are white.") | record(5, "Number invoices", "From one.")
    found = guidance_for("invoice.py", repository_of(LOG | files | {"invoice.py": "# Per ADR-0005.\n"}))
    assert (found.governs, [decision.record.title for decision in found.related]) == ((), ["Number invoices"])


def test_no_guess_against_a_declared_scope():
    assert related({"web/a.py": "# ADR-0003\n", "web/b.py": "# ADR-0003\n"}, "web/c.py") == []


def test_at_most_three_and_none_that_governs():
    files = {}
    for number in range(5, 10):
        files |= record(number, f"Berth rule{'x' * number}", "So be it.")
        files |= {f"web/berth_{number}_{n}.py": "# ADR-5 ADR-6 ADR-7 ADR-8 ADR-9\n" for n in range(2)}
    numbers = [number for number, _ in related(files | {"web/berth.py": "# Per ADR-5.\n"}, "web/berth.py")]
    assert numbers == [6, 7, 8]


def test_only_a_few_files_are_read():
    repo = repository_of(LOG | {f"web/p{n // 10}/m{n}.py": "# ADR-0002\n" for n in range(500)})
    assert guidance_for("web/p7/new.py", repo).related
    assert len([path for path in repo.workspace.paths_read if path.endswith(".py")]) <= 30


def test_a_file_that_reads_like_it_outweighs_those_beside_it():
    code = " ".join(f"step_{n}()" for n in range(40))
    files = record(5, "Anchor lights", "They are white.") | {"web/a.py": code}
    files |= {f"web/m{n}.py": "# ADR-0002\n" for n in range(3)}
    assert related(files | {"api/b.py": "# ADR-0005\n"}, "web/a.py") == [(2, "neighbours")]
    assert related(files | {"api/b.py": f"# ADR-0005\n{code}"}, "web/a.py") == [(5, "neighbours")]


def test_a_far_file_is_looked_at_if_it_is_imported():
    code = " ".join(f"step_{n}()" for n in range(40))
    files = {f"{app}/m{n}.ts": "" for n in range(50) for app in ("api", "web")}
    files["api/tide-feed.ts"] = f"// ADR-0002\n{code}"
    assert related(files | {"web/a.ts": code}, "web/a.ts") == []
    importing = f"import '../api/tide-feed'\n{code}"
    assert related(files | {"web/a.ts": importing}, "web/a.ts") == [(2, "neighbours")]
