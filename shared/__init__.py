"""What the server and the client have in common: the rules, the solver and the protocol.

Only `api` is public. The other modules are internal, and may change.
"""

from eightoff.shared.system.compiled import run_the_source_if_it_has_changed

run_the_source_if_it_has_changed()
