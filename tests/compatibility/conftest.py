from tests.e2e.conftest import desktop  # noqa: F401
