"""A game's page, as a spectator sees it or as the seat does whose key is given."""

from typing import NamedTuple

from pbem.engine import banks, keys
from pbem.engine.clocks import deadline_for
from pbem.match.match import Match
from pbem.match.view import news_for, view_of
from pbem.render.sections import Sections
from pbem.render.webpage import data_url, drawn
from pbem.web.site import NoSuchPage, Site, committed
from pbem.web.taps import Pad, Taps, pad_for


class Picture(NamedTuple):
    source: str
    width: int
    height: int


def game_page(site: Site, language: str, name: str, taps: Taps | None = None) -> str:
    """Render a game's page. With a valid key in `taps`, it is that seat's, in their language."""
    if taps and not keys.was_issued(name, taps.key):
        raise NoSuchPage
    with site.look() as tx:
        match = committed(tx, name)
        listing = tx.listing(name)
        seat = keys.seat_for(tx, match, taps.key) if taps else None
        address = match.seats[seat].address if seat else None
        language = tx.language(address) if address else language
        subject = keys.send_subject(tx, match, address) if address else ""
        due = None if match.game.paused or listing.held else deadline_for(tx, listing, address)
        deadline = tx.when(due, address) if due else None
        time_left = banks.in_words(tx, match)
    view = view_of(match, seat)
    pad = pad_for(match, seat, taps) if taps and seat and view.is_asked else None
    return site.page(
        "game",
        language,
        "../",
        game=view,
        sections=Sections(site.templates, match.rules, view, language, pad and pad.table),
        deadline=deadline,
        banks=time_left,
        is_held=bool(listing.held),
        is_old_key=bool(taps) and seat is None,
        aim=match.rules.aim,
        news=news_for(match, seat),
        picture=_picture(match, seat, pad),
        pad=pad,
        subject=subject,
    )


def _picture(match: Match, seat: int | None, pad: Pad | None) -> Picture | None:
    rules, table = match.rules, match.table if pad is None or pad.table is None else pad.table
    own = (
        drawn(match.name, lambda: rules.picture_for(table, match.hand(seat), seat))
        if seat
        else None
    )
    image = own or drawn(match.name, lambda: rules.picture(table))
    return Picture(data_url(image), *image.size) if image else None
