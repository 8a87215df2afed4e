import pytest

from adrlint.engine.examples import repository_of


@pytest.mark.parametrize(
    ("notice", "is_generated"),
    [
        ("DO NOT EDIT.", True),
        ("Don't hand-edit it.", True),
        ("Do not editorialise.", False),
        ("Undo not edit.", False),
        ("<!-- adrlog -->", True),
        ("This table was auto-generated.", True),
        ("The list below is generated.", True),
        ("The index below was generated.", True),
        ("The playlist below is generated.", False),
    ],
)
def test_a_notice_anywhere_says_that_a_file_is_generated(notice, is_generated):
    repo = repository_of({"AGENTS.md": "Be brief.\n" * 60 + notice})
    assert repo.agents.installs.would_overwrite("AGENTS.md") == is_generated
