"""Browsers that make a websocket hard to come by."""

import pytest

from tests.e2e.seat.samples import FORBIDDEN

# As Safari with Private Relay is reported to: slow to open, and one at a time.
RELAYED = """
const Real = WebSocket;
window.sockets = 0;
window.WebSocket = class extends EventTarget {
  constructor(...given) {
    super();
    if (++window.sockets > 1) return;
    setTimeout(() => {
      if (this.closed) return;
      this.real = new Real(...given);
      for (const kind of ["open", "message", "close"])
        this.real.addEventListener(kind, (it) => this.dispatchEvent(new it.constructor(kind, it)));
    }, %d);
  }
  send(frame) { this.real.send(frame) }
  close() { this.closed = true; this.real?.close() }
}"""
NO_SOCKET = "this browser cannot open a live connection"


def test_one_slow_websocket_is_enough(evening):
    evening.host(tournament=True)
    bo = evening.guest(script=RELAYED % 8000)
    assert bo.evaluate("() => window.sockets") == 1


@pytest.mark.parametrize("script", [FORBIDDEN, RELAYED % 10**6], ids=["forbidden", "never opens"])
def test_a_page_that_answers_without_its_websocket_says_so(evening, script):
    evening.host()
    bo = evening.phone(script=script)
    bo.type_name("Bo")
    bo.shows(NO_SOCKET)


def test_no_answer_at_all_is_told_apart_from_that(evening):
    _, network = evening.host(), evening.network()
    bo = evening.phone(evening.link(network.port))
    bo.waits_for("#name")
    network.cut()
    bo.type_name("Bo")
    bo.shows("The host's computer does not answer.")


def test_a_link_with_a_full_stop_after_it(evening):
    ann = evening.host()
    evening.guest(link=evening.link() + ").")
    assert ann.seat_of("Bo")
