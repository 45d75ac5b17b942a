"""A game's page, as a spectator sees it or as the seat does whose key is given."""

import hashlib
from typing import NamedTuple

from pbem.engine import banks, keys
from pbem.engine.clocks import deadline_for
from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.match.view import news_for, reports, view_of, visible_seats
from pbem.render.body import orders_in
from pbem.render.sections import Sections
from pbem.render.webpage import data_url, drawn
from pbem.render.wording import speaking
from pbem.rules import Plate
from pbem.text.messages import msg, unpack
from pbem.text.times import MINUTE
from pbem.web.players import page_of
from pbem.web.site import NoSuchPage, Site, committed
from pbem.web.taps import Pad, Taps, hex_colour, pad_for

_MOST_MESSAGES = 5


class Picture(NamedTuple):
    source: str
    width: int
    height: int


class Bar(NamedTuple):
    seat: int
    name: str
    page: str | None
    colour: str | None
    note: str
    time: str | None  # That is left for the turn, or else in the bank.
    is_due: bool


def _opened(tx: Transaction, name: str, taps: Taps | None) -> tuple[Match, int | None, str]:
    """The game, and the seat that the key opens with its address."""
    if taps and not keys.was_issued(name, taps.key):
        raise NoSuchPage
    match = committed(tx, name)
    seat = keys.seat_for(tx, match, taps.key) if taps else None
    return match, seat, (seat and match.seats[seat].address) or ""


def _messages(tx: Transaction, match: Match, address: str) -> list[str]:
    """The latest messages from other players that have been mailed to this one."""
    asked = tx.store.questions.put_to(address, tx.now) if address else []
    own = (each.question for each in asked if each.game == match.name and each.question.relay)
    return [unpack(question.text) for question in own if question.text][:_MOST_MESSAGES][::-1]


def _stamp(tx: Transaction, match: Match, seat: int | None, address: str) -> str:
    """What changes whenever this viewer's page would, and at no rival's secret act."""
    game, own = match.game, seat and match.seats[seat]
    public = match.turn, len(game.acts), game.paused, game.ended, match.movers
    private = seat, own and own.sealed, seat and game.draw_offer, _messages(tx, match, address)
    seen = public, private, bool(tx.listing(match.name).held)
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def stamp_of(site: Site, name: str, taps: Taps | None) -> str:
    with site.look() as tx:
        return _stamp(tx, *_opened(tx, name, taps))


def game_page(
    site: Site, language: str, name: str, taps: Taps | None = None, is_live: bool = True
) -> str:
    """Render a game's page. With a valid key in `taps`, it is that seat's, in their language."""
    with site.look() as tx:
        match, seat, address = _opened(tx, name, taps)
        listing, stamp = tx.listing(name), _stamp(tx, match, seat, address)
        language = tx.language(address) if address else language
        subject = keys.send_subject(tx, match, address) if address else ""
        due = None if match.game.paused or listing.held else deadline_for(tx, listing, address)
        deadline = tx.when(due, address) if due else None
        bars, messages = _bars(tx, match), _messages(tx, match, address)
    view, rules = view_of(match, seat), match.rules
    can_play = seat in match.acting and not (match.game.paused or match.is_umpired)
    pad = pad_for(match, seat, taps) if taps and seat and can_play else None
    label = keys.label_of(taps.key) if taps else None
    side = seat or (label.seat if label and label.seat in match.seats else None)
    with speaking(language):
        picture = _picture(match, seat, side, pad)
        legend = [(data_url(image), text) for image, text in rules.legend(match.table, seat)]
    return site.page(
        "game",
        language,
        "../",
        rules=[f"#board {{ --ratio: {picture.width / picture.height:.5f} }}"] if picture else [],
        game=view,
        sections=Sections(site.templates, rules, view, language, pad and pad.table),
        deadline=deadline,
        bars=bars if is_live else [bar._replace(time=None) for bar in bars],  # A file cannot count.
        side=side or 1,
        is_held=bool(listing.held),
        passed=_what_became_of_it(match, label) if taps and not seat else None,
        aim=rules.aim,
        news=news_for(match, seat),
        picture=picture,
        legend=legend,
        pad=pad,
        taps=pad.here if pad else taps,
        stamp=stamp,
        subject=subject,
        messages=messages,
        has_company=sum(bool(other.address) for other in match.game.seats) > 1,
        may_offer=rules.draw_by_agreement and not any(other.bot for other in match.game.seats),
        offer=match.game.draw_offer if seat else None,
    )


def _what_became_of_it(match: Match, label: keys.Label | None) -> str:
    """What an old link's turn came to, as far as a spectator may know."""
    seat, turn, _ = label or (0, match.turn, "")
    entries = [entry for entry in match.game.log[turn:] if entry.seat == seat][:1]
    if not (news := [*reports(match, entries, visible_seats(match, None)).values()]):
        return msg(
            "The turn that this link was for has passed, so you see the game as a spectator."
        )
    if entries[0].by == "player":
        return msg("Your turn was played: {turn}.", turn=orders_in(news[0].headline))
    return msg("This turn has passed. {news}.", news=news[0].headline)


def _bars(tx: Transaction, match: Match) -> list[Bar]:
    listing, rules = tx.listing(match.name), match.rules
    left = {} if match.over else {seat: float(bank) for seat, bank in banks.left(tx, match).items()}
    for owed in listing.owed if not match.game.paused else ():
        if owed.seat not in left and (due := deadline_for(tx, listing, owed.address)):
            left |= {owed.seat: due - tx.now} if owed.address else {}
    has_scores = rules.keeps_score and (match.over or rules.open_scores())
    scores = rules.scores(match.game.state) if has_scores else None
    bars = []
    for number, seat in match.seats.items():
        plate = rules.plate(match.table, number) or Plate(str(scores[number - 1]) if scores else "")
        page = page_of(tx.store, seat.address) if seat.address else None
        time = _briefly(left[number]) if number in left else None
        colour = hex_colour(plate.colour)
        bars.append(Bar(number, seat.name, page, colour, plate.note, time, number in match.movers))
    return bars


def _briefly(left: float) -> str:
    hours, minutes = divmod(max(0, round(left / MINUTE)), 60)
    if hours < 24:
        return msg("{hours}h {minutes}m", hours=hours, minutes=minutes)
    return msg("{days}d {hours}h", days=hours // 24, hours=hours % 24)


def _picture(match: Match, seat: int | None, side: int | None, pad: Pad | None) -> Picture | None:
    rules, table = match.rules, match.table if pad is None or pad.table is None else pad.table
    seat = seat or (side if rules.open_hands() else None)
    own = seat and drawn(match.name, lambda: rules.picture_for(table, match.hand(seat), seat))
    own = own or (side and drawn(match.name, lambda: rules.picture_from(table, side)))
    image = own or drawn(match.name, lambda: rules.picture(table))
    return Picture(data_url(image), *image.size) if image else None
