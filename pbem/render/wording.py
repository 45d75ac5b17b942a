"""Giving templates `msg` and `plural`, and translating the messages that they print."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import jinja2
from jinja2 import filters
from jinja2.nodes import EvalContext
from markupsafe import Markup, escape

from pbem.render.catalogue import ENGLISH, ascii_wording, wording
from pbem.text.messages import SPOKEN, Argument, Message, msg, plural, translated


@contextmanager
def speaking(language: str, in_ascii: bool = False, ruleset: str | None = None) -> Iterator[None]:
    """Translate every message that a template prints within this block into this language."""
    look_up = partial(ascii_wording if in_ascii else wording, language=language, ruleset=ruleset)
    before = SPOKEN.set(None if language == ENGLISH else look_up)
    try:
        yield
    finally:
        SPOKEN.reset(before)


def teach(environment: jinja2.Environment) -> None:
    """Add `msg` and `plural`, and translate a message before it is printed or filtered."""
    environment.finalize = _translated
    environment.globals.update(msg=_msg, plural=_plural)
    environment.filters.update(join=_join, capitalize=_capitalize)
    for name in ("upper", "lower", "title", "trim"):
        environment.filters[name] = _translating(environment.filters[name])


def _translated(value: object) -> object:
    return translated(value) if isinstance(value, Message) else value


@jinja2.pass_eval_context
def _msg(context: EvalContext, id: str, /, **args: Argument) -> str:
    return _said(msg(id, **args), context.autoescape)


@jinja2.pass_eval_context
def _plural(context: EvalContext, one: str, many: str, n: int, /, **args: Argument) -> str:
    return _said(plural(one, many, n, **args), context.autoescape)


def _said(message: Message, in_html: bool) -> str:
    """Translate a message. In HTML its own quotes stay, and arguments are escaped unless markup."""
    if not in_html:
        return str(_translated(message))
    args: dict[str, Argument] = {}
    for slot, value in message.args.items():
        items = [value] if isinstance(value, str | int) else value
        args[slot] = [escape(_translated(item)) for item in items]
    sentence = look_up(message) if (look_up := SPOKEN.get()) else message.id
    return Markup(Message(html.escape(sentence, quote=False), args))


def _translating(original: Callable[..., object]) -> Callable[..., object]:
    return lambda value, *args, **named: original(_translated(value), *args, **named)


@jinja2.pass_eval_context
def _join(
    context: EvalContext, value: Iterable[object], d: str = "", attribute: str | int | None = None
) -> str:
    if attribute is not None:
        value = map(filters.make_attrgetter(context.environment, attribute), value)
    return filters.sync_do_join(context, map(_translated, value), d)


def _capitalize(value: str) -> str:
    """Capitalise a text. A translation keeps its other capitals, such as in German nouns."""
    if isinstance(value, Message) and (text := str(_translated(value))) != value:
        return text[:1].upper() + text[1:]
    return filters.do_capitalize(value)
