"""The one family of exceptions that the project raises on purpose."""


class EightOffError(Exception):
    """Something that a user can put right, said in a sentence.

    The sentence is kept as a template and its values, so that the window can translate it.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class InputError(EightOffError, ValueError):
    """Text or a file that cannot be read as what it should be."""


class IllegalMoveError(EightOffError):
    """A well-formed move or action that the rules do not allow here."""
