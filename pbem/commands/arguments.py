"""Reading a GM's arguments with Typer's parser, by mail and at the terminal."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from inspect import Parameter, Signature
from itertools import accumulate, takewhile
from typing import Annotated, Any

import typer

from pbem.commands.command import Arguments, Command
from pbem.commands.params import Argument
from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of

_WORD = re.compile(r"'([^']*)'(?= |$)|\"([^\"]*)\"(?= |$)|(\S+)")


_TYPES: dict[object, object] = {bool: bool, Sequence[str]: list[str]}


def for_typer(params: Sequence[Argument], complete_name: Any = None) -> Callable[..., None]:
    """A function that does nothing, from whose signature Typer makes a parser of the arguments."""

    def parameter(argument: Argument) -> Parameter:
        name, kind, is_required, (help, form, is_text, _) = argument
        complete = complete_name if name == "name" else None
        info = typer.Argument(help=help, metavar=form or name.upper(), autocompletion=complete)
        if argument.flag:
            info = typer.Option(argument.flag, help=help, metavar=form.partition(" ")[2] or None)
        hint = Annotated[list[str] if is_text else _TYPES.get(kind, str), info]  # type: ignore[valid-type]
        default = Parameter.empty if is_required else None
        return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=hint)

    def function() -> None: ...

    function.__signature__ = Signature([*map(parameter, params)])  # type: ignore[attr-defined]
    return function


@cache
def _parser(params: tuple[Argument, ...]) -> Any:
    app = typer.Typer(add_completion=False)
    app.command(add_help_option=False)(for_typer(params))
    return typer.main.get_command(app)


def parse_line(command: Command, line: str) -> Arguments:
    """Read what follows the command's name in a mail, where there is no shell to split it."""
    found = list(_WORD.finditer(line))
    words = [match[match.lastindex or 0] for match in found]
    arguments = dict(parse_words(command, words, by_mail=True))
    for name in (each.name for each in command.params if each.param.is_text):
        text = str(arguments.get(name, ""))
        sizes = accumulate((len(word) + 1 for word in reversed(words)), initial=-1)
        count = next((n for n, size in enumerate(sizes) if size == len(text)), 0)
        if count > 1 and text == " ".join(words[-count:]):  # Quotes within a text are part of it.
            arguments[name] = line[found[-count].start() :]
    return arguments


def parse_words(command: Command, words: Sequence[str], by_mail: bool = False) -> Arguments:
    """The arguments that were given, by name. Raises `BadInput`."""
    params = tuple(each for each in command.params if each.param.by_mail or not by_mail)
    flags = [each.flag for each in params if each.flag]
    for word in takewhile("--".__ne__, words if flags else ()):
        if word.startswith("--") and (flag := word.partition("=")[0]).lower() not in flags:
            raise BadInput(not_one_of("flag", flag, flags))
    try:
        parsed = _parser(params).make_context(
            command.name,
            _with_whole_names(words),
            allow_extra_args=True,
            allow_interspersed_args=bool(flags),
            ignore_unknown_options=True,  # As in "back -1".
            token_normalize_func=str.lower,
        )
    except typer.BadParameter as error:
        lacking = next(e for e in command.params if error.param and e.name == error.param.name)
        argument = lacking.flag or lacking.usage
        raise BadInput(msg("{argument} is missing.", argument=argument)) from None
    except typer.TyperException as error:
        raise BadInput(str(error)) from None
    if parsed.args:
        raise BadInput(msg('"{word}" is one word too many.', word=parsed.args[0][:40]))
    texts = {each.name for each in command.params if each.param.is_text}
    given = {name: value for name, value in parsed.params.items() if value or value == ""}
    return {name: " ".join(value) if name in texts else value for name, value in given.items()}


def _with_whole_names(words: Sequence[str]) -> list[str]:
    """Join the words of a `--player` that has no quotes, up to the address or the next flag.

    A name without an address has several words only below the ruleset and the game's name.
    """
    whole, rest = list[str](), list(words)
    while rest:
        whole.append(rest.pop(0))
        if whole[-1].lower() == "--player" and rest and rest[0].lower() != "bot":
            name = list(takewhile(lambda word: not word.startswith("--"), rest))
            is_below = len(whole) > 2 and not any(word.startswith("--") for word in whole[:2])
            sizes = (size for size, word in enumerate(name, 1) if "@" in word)
            size = next(sizes, len(name) if is_below else 1)
            rest[:size] = [" ".join(rest[:size])] if size else []
    return whole
