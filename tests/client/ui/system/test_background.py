"""Work in the background that fails, and the log that tells of it."""

from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from eightoff.client.ui.system import error_log
from eightoff.client.ui.system.background import Background, SingleJob
from eightoff.shared.errors import InputError


@pytest.mark.parametrize(
    ("error", "is_a_bug"),
    [(ZeroDivisionError(), True), (BrokenExecutor(), False), (InputError("No."), False)],
)
def test_a_job_that_fails_is_over_and_only_a_bug_is_logged(home, error, is_a_bug):
    def work():
        raise error

    background, heard = Background(ThreadPoolExecutor, lambda: None), []
    job = SingleJob(background)
    job.submit(work, heard.append, failed=lambda: heard.append("failed"))
    assert job.busy
    background.executor.shutdown()
    background.deliver()
    assert (heard, job.busy, (home / "errors.log").exists()) == (["failed"], False, is_a_bug)


def test_a_full_log_is_begun_again_without_losing_the_errors_before(home):
    error_log.write(ValueError("long" * 300_000))
    error_log.write(ValueError("short"))
    assert "longlong" in (home / "errors.old.log").read_text()
    latest = (home / "errors.log").read_text()
    assert ("short" in latest, "longlong" in latest) == (True, False)
