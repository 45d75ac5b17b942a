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
from pbem.match.options import names_a_bot
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of

_WORD = re.compile(r"'([^']*)'(?= |$)|\"([^\"]*)\"(?= |$)|(\S+)")


_TYPES: dict[object, object] = {bool: bool, Sequence[str]: list[str]}


def for_typer(params: Sequence[Argument], complete_name: Any = None) -> Callable[..., None]:
    """A function that does nothing, from whose signature Typer makes a parser of the arguments."""

    def parameter(argument: Argument) -> Parameter:
        name, kind, is_required, (help, form, is_text, *_) = argument
        complete = complete_name if name == "name" else None
        info = typer.Argument(help=help, metavar=form or name.upper(), autocompletion=complete)
        if argument.flag:
            info = typer.Option(argument.flag, help=help, metavar=form.partition(" ")[2] or None)
        base = list[str] if is_text and not argument.flag else _TYPES.get(kind, str)
        hint = Annotated[base, info]  # type: ignore[valid-type]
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
    for name in (each.name for each in command.params if each.param.is_text and not each.flag):
        text = str(arguments.get(name, ""))
        sizes = accumulate((len(word) + 1 for word in reversed(words)), initial=-1)
        count = next((n for n, size in enumerate(sizes) if size == len(text)), 0)
        if count > 1 and text == " ".join(words[-count:]):  # Quotes within a text are part of it.
            arguments[name] = line[found[-count].start() :]
    return arguments


def parse_words(command: Command, words: Sequence[str], by_mail: bool = False) -> Arguments:
    """The arguments that were given, by name. Raises `BadInput`."""
    params = tuple(each for each in command.params if each.param.by_mail or not by_mail)
    ordered = _options_first(params, list(words), by_mail)
    try:
        parsed = _parser(params).make_context(command.name, ordered, allow_extra_args=True)
    except typer.BadParameter as error:
        lacking = next(e for e in params if error.param and e.name == error.param.name)
        argument = lacking.flag or lacking.usage
        raise BadInput(msg("{argument} is missing.", argument=argument)) from None
    if parsed.args:
        raise BadInput(msg('"{word}" is one word too many.', word=parsed.args[0][:40]))
    texts = {each.name for each in params if each.param.is_text and not each.flag}
    given = {name: value for name, value in parsed.params.items() if value or value == ""}
    return {name: " ".join(value) if name in texts else value for name, value in given.items()}


def _options_first(params: Sequence[Argument], rest: list[str], by_mail: bool) -> list[str]:
    """The words as a shell would give them: each option with its whole value, and then the others.

    Once a text has begun, "--" is a dash in it. In a mail's message, so is any flag.
    """
    flags = {each.flag: each for each in params if each.flag}
    leading = sum(not (each.flag or each.param.is_text) for each in params)
    options, others = list[str](), list[str]()
    while rest:
        flag, equals, value = (word := rest.pop(0)).partition("=")
        if word == "--" and len(others) <= leading:
            break
        if word == "--" or not word.startswith("--") or (by_mail and not flags):
            others.append(word)
        elif (option := flags.get(flag.lower())) is None:
            raise BadInput(not_one_of("flag", flag, flags))
        elif option.kind is bool:
            options.append(option.flag)
        else:
            value = value if equals else _take_value(option, rest, len(others) >= leading)
            options.append(f"{option.flag}={value}")
    return [*options, "--", *others, *rest]


def _take_value(option: Argument, rest: list[str], is_last: bool) -> str:
    """Remove an option's value from the words. A text ends at a flag, and a player at an address.

    Without an address, it has several words only if `is_last`: the other arguments are given.
    """
    words = list(takewhile(lambda word: not word.startswith("--"), rest))
    if not words:
        raise BadInput(msg("{flag} needs a value.", flag=option.flag))
    is_player, size = option.param.form.endswith("PLAYER"), 1
    if option.param.is_text and not (is_player and names_a_bot(words[0])):
        ends = (size for size, word in enumerate(words, 1) if is_player and "@" in word)
        size = next(ends, len(words) if is_last else 1)
    del rest[:size]
    return " ".join(words[:size])
