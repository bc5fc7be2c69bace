"""How every HTML page is filled in: users' text is escaped, and a missing value is an error."""

from collections.abc import Callable
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from eightoff.shared.i18n.language import Language
from eightoff.shared.text import nth_that_day

if TYPE_CHECKING:
    import jinja2


def templates_in(
    folder: Traversable, words: Language, finalize: Callable[[object], object] | None = None
) -> "jinja2.Environment":
    import jinja2  # late, since it would slow every start for the sake of a rare page

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: folder.joinpath(name).read_text("utf-8")),
        autoescape=True,
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(words=words, tr=words.tr, trn=words.trn)
    environment.filters["nth_that_day"] = nth_that_day
    return environment
