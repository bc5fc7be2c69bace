import pytest

from tests.client.driver import Driver


@pytest.fixture
def open_window(monkeypatch):
    opened = []

    def opener(**options):
        opened.append(Driver(monkeypatch, **options))
        return opened[-1]

    yield opener
    for driver in opened:
        if driver.app.go.running:
            driver.app.close()


@pytest.fixture
def ui(open_window):
    return open_window()
