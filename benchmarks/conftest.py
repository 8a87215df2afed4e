import pytest

from benchmarks.monorepo import SIZES
from benchmarks.repositories import repository


def pytest_addoption(parser):
    parser.addoption("--size", choices=list(SIZES), default="1x", help="the generated repository to use")


@pytest.fixture(scope="session")
def generated(request):
    return repository(request.config.getoption("size"))
