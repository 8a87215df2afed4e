import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def isolated_environment():
    """Keeps the developer's git settings, and whatever runs the tests, from changing results."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "PRE_COMMIT", "ADRLINT_", "GITHUB_")) or name in ("CI", "NO_COLOR"):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        yield
