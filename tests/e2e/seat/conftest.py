import pytest

from tests.browser import chromium
from tests.e2e.seat.evening import Evening


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def evening(browser, processes):
    with Evening(browser, processes) as begun:
        yield begun
