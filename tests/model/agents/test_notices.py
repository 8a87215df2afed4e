import re

from hypothesis import given
from hypothesis import strategies as st

from adrlint.base.words import entry


@given(st.from_regex(re.compile(entry("installers.generated_notice"), re.ASCII), fullmatch=True))
def test_a_notice_of_generated_text_has_a_hint(notice):
    assert any(hint in notice for hint in entry("installers.notice_hints"))
