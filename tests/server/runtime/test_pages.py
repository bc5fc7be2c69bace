import asyncio
import os
from functools import partial

from eightoff.server.runtime.pages import Pages
from eightoff.server.web.page import DeferredPage, Page


async def test_a_page_is_built_once_for_each_version_and_a_failure_spoils_no_other():
    pages, built, answers = Pages(), [], asyncio.Queue()

    def ask(version, build=None):
        def prepare():
            built.append(version)
            return build or partial(Page, version)

        pages.get(DeferredPage("page", version, prepare), answers.put_nowait)

    try:
        for version in (b"first", b"first", b"second"):
            for _ in range(20):
                ask(version)
            assert {(await answers.get()).body for _ in range(20)} == {version}
        ask(b"fatal", partial(os._exit, 1))
        assert (await answers.get()).status == 503
        ask(b"third")
        assert (await answers.get()).body == b"third"
    finally:
        pages.close()
    assert built == [b"first", b"second", b"fatal", b"third"]
