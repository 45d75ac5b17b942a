"""A mail with a line for each of several games. Each game's share is read as a mail of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import takewhile

from msgspec import structs

from pbem.commands.grammar import exact_orders, named_command
from pbem.engine import tokens
from pbem.engine.games import open_game
from pbem.engine.holds import Held, hold
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.intake.arrival import Arrival
from pbem.intake.questions import excerpt
from pbem.intake.which_game import labelled_games, opens_a_message
from pbem.mail.read.lines import Line, normalise
from pbem.reading import read, read_lines
from pbem.reading.echo import without_echoes
from pbem.reading.requests import is_final
from pbem.reading.scene import Miss, Reading, split_label
from pbem.rules.registry import working_rulesets
from pbem.store.questions import Asked, Question
from pbem.store.tokens import Token, new_token
from pbem.text.messages import joined, msg
from pbem.text.spelling import nearest

_STAND_IN = Line("thanks", "thanks")  # For a game's line, when the rest of the mail is read.


@dataclass
class Share(Arrival):
    """What a mail says about one game, or with no `name`, all that it says besides."""

    name: str | None = None
    lines: Sequence[Line] = ()
    question: Asked | None = None  # The part of our question that it answers.
    given: Reading | None = None  # Its reading, unless that comes from its lines.
    rest: Reading = field(default_factory=Reading)  # Of the lines that belong to no game.

    @cached_property
    def game(self) -> str | None:
        return self.name

    @cached_property
    def asked(self) -> Asked | None:
        return self.question

    @cached_property
    def proving_token(self) -> Token | None:
        own = tokens.for_game(self.tx, self.token, self.name) if self.token and self.name else None
        return own or self.token

    @cached_property
    def whole_text(self) -> None:
        """A line is never a whole text."""

    @cached_property
    def _read(self) -> Reading:
        """A word that is not accounted for elsewhere in the mail may be about any of its games."""
        found = self.given or read_lines(self.lines, self.scene)
        if self.lines and self.rest.unknown and self.scene.confirms:
            final = [each for each in found.sure if is_final(each)]
            found = found._replace(
                sure=[each for each in found.sure if each not in final],
                doubtful=[*final, *found.doubtful],
                is_faint=found.is_faint or self.rest.takes_back,
            )
        return found._replace(blocks=self.rest.blocks)


def shares_of(arrival: Arrival) -> list[Share]:
    """The mail's shares, the rest first. Empty if it is about one game in the ordinary way."""
    tx, token = arrival.tx, arrival.token
    if arrival.too_big or arrival.mail.fault or arrival.is_unsubscribe:
        return []
    if arrival.answers_umpired_game or any(
        e.command.name == "report" for e in arrival.reading.sure
    ):
        return []
    head = tx.store.questions.find(token.question, tx.now) if token else None
    parts = tx.store.questions.in_group(head) if head and head.question.is_head else []
    games, others, misses = _split(arrival)
    is_for_all = token and any(tokens.for_game(tx, token, name) for name in games)
    if not (parts or (games and (is_for_all or misses or [*games] != [arrival.game]))):
        return []
    parts = [part for part in parts if part.game not in games]
    firsts = {p.game: f"{p.game}: {p.question.yes[0]}" for p in parts if p.question.yes}
    for name, line in (firsts | {name: lines[0].text for name, lines in games.items()}).items():
        if name and (why := _why_held(tx, name)):
            misses.append(Miss(line, joined([why, msg("Send that line again then.")])))
            parts = [part for part in parts if part.game != name]
            games.pop(name, None)
    share = partial(Share, tx, arrival.mail, arrival.at, arrival.too_big)
    asked = [e for p in parts for e in share(name=p.game).stored(p.question.yes)]
    scene = share().scene._replace(asked=asked, pending=parts[0].question.blocks if parts else ())
    rest = read(arrival.mail, scene, others)
    rest = rest if parts else _with_retractions(rest)
    answer = rest._replace(sure=(), doubtful=(), misses=(), language=None)
    own = rest._replace(
        misses=[*misses, *rest.misses], answer=None if parts or games else rest.answer
    )
    questions = {head.game: head} if head and not head.question.is_head else {}
    return [
        share(given=own, rest=rest),
        *(share(name=part.game, question=part, given=answer, rest=rest) for part in parts),
        *(share(name=g, lines=games[g], question=questions.get(g), rest=rest) for g in games),
    ]


def _why_held(tx: Transaction, name: str) -> str | None:
    """Open the game, or say why that fails."""
    try:
        if tx.store.games.find(name):
            open_game(tx, name)
    except Held as held:
        hold(tx, held)
        return held.for_players
    return None


def _with_retractions(rest: Reading) -> Reading:
    """Take a "no" or an "undo" that is about no game for doubt about every turn."""
    undos = [each for each in (*rest.sure, *rest.doubtful) if each.command.name == "undo"]
    if not (undos or rest.answer == "no"):
        return rest
    return rest._replace(
        sure=[each for each in rest.sure if each not in undos],
        doubtful=[each for each in rest.doubtful if each not in undos],
        unknown=rest.unknown or (undos[0].text if undos else "no"),
        takes_back=True,
    )


def _unjoined(line: Line, own: Sequence[str]) -> list[Line]:
    """The line, cut before each further game's name, as some clients join lines."""
    if not (own and split_label(line.text)[0]):
        return [line]
    pieces = re.split(rf"(?i)[,;]? (?=(?:{'|'.join(map(re.escape, own))}):)", line.text)
    return [line._replace(text=piece, plain=normalise(piece)) for piece in pieces]


def _game_of_the_top(arrival: Arrival, top: Sequence[Line]) -> str | None:
    """The game whose mail is answered, if the lines above the first name ask for anything."""
    tx = arrival.tx
    game = tx.store.games.find(arrival.token.game or "") if arrival.token and top else None
    if game is None or _why_held(tx, game.name):
        return game.name if game else None
    share = Share(tx, arrival.mail, arrival.at, arrival.too_big, name=game.name)
    found = read_lines(top, share.scene)
    return game.name if found.sure or found.doubtful or found.answer or found.misses else None


def _split(arrival: Arrival) -> tuple[dict[str, list[Line]], list[Line], list[Miss]]:
    """Each game's lines, the other lines, and those whose label is a slip for a game's name."""
    tx, typed = arrival.tx, arrival.mail.typed()
    if not labelled_games(tx, arrival.address, [line.text for line in typed]):
        return {}, typed, []
    own = [game.name for game in tx.store.games.unfinished_of(arrival.address)]
    lines = [
        each for line in without_echoes(typed, arrival.scene.sent) for each in _unjoined(line, own)
    ]
    names = {n.lower(): n for n in labelled_games(tx, arrival.address, [e.text for e in lines])}
    top = [*takewhile(lambda line: split_label(line.text)[0] not in names, lines)]
    games = {home: top} if (home := _game_of_the_top(arrival, top)) else {}
    others, misses, name, above = [_STAND_IN] * len(games), list[Miss](), None, _STAND_IN
    is_message = False
    for line in lines[len(top) if home else 0 :]:
        is_message |= opens_a_message(line.text)
        label, text = (None, "") if is_message else split_label(line.text)
        if label in names:
            name = names[label]
        elif not (name and _goes_on(tx, name, above, line)):
            name = None
        above = line
        if name:
            games.setdefault(name, []).append(line)
        elif label and _is_a_slip(tx, label, text, own):
            misses.append(Miss(line.text, msg('You have no game called "{name}".', name=label)))
        else:
            others.append(line)
            continue
        others.append(_STAND_IN)
    return games, others, misses


def _goes_on(tx: Transaction, name: str, above: Line, line: Line) -> bool:
    """Whether a line without a name belongs to the game of the line above it."""
    if above.text.endswith(":"):
        return True
    game, command = tx.store.games.find(name), named_command(line.plain)
    rules = working_rulesets().get(game.ruleset) if game else None
    is_more = (command and command.is_plan) or exact_orders(rules, line.text)
    return line.adjacent and bool(line.continues or is_more)


def _is_a_slip(tx: Transaction, label: str, text: str, own: list[str]) -> bool:
    """Whether this is a turn under a wrong name. Any other text may take a turn back."""
    rulesets = {working_rulesets().get(tx.listing(name).ruleset) for name in own}
    is_a_name = tx.store.games.find(label) or tx.named(label) or nearest(label, own)
    return bool(is_a_name) and any(exact_orders(rules, text) for rules in rulesets)


def as_one_answer(rest: Share, replies: Sequence[Notice]) -> list[Notice]:
    """The shares' replies below one head, whose question stands for all of theirs."""
    tx, group, lines = rest.tx, new_token(), list[str]()
    questions = tx.store.questions
    for notice in replies:
        if notice.question:
            question = structs.replace(notice.question, group=group, remark="", thread=None)
            questions.add(notice.address, notice.game, tx.now, question)
        elif asked := questions.find(notice.asked):
            questions.put(asked.id, question := structs.replace(asked.question, group=group))
        else:
            continue
        lines += [f"{notice.game}: {line}" if notice.game else line for line in question.yes]
    head = Notice(rest.address, None, subject=msg("Your games"), is_shared=True)
    if lines:
        unknown = excerpt(rest.rest.unknown)
        text = joined(
            [
                msg("Please confirm. These have not been done yet:"),
                *(f'  "{line}"' for line in lines),
                msg('This was not understood: "{text}"', text=unknown) if unknown else None,
                msg('To go ahead with all, reply "yes". Otherwise reply with what you meant.'),
            ],
            "\n",
        )
        question = Question(tuple(lines), group=group, is_head=True)
        head = replace(head, text=text, subject=msg("Please confirm"), question=question)
    again = msg("The question about this game is still open.")
    plain = (replace(n, text=again) if n.asked else n for n in replies)
    return [head, *(replace(each, question=None, asked=None) for each in plain)]
