"""What anyone may ask about the server."""

from pbem.club.members import may_join
from pbem.commands.caller import Call
from pbem.commands.registry import COMMANDS, Command
from pbem.errors import Refusal
from pbem.render.layout import Rows
from pbem.rules.registry import ruleset, working_rulesets
from pbem.text.names import default_name
from pbem.text.spelling import count

_MOST_RATED = 50
_MOST_LISTED = 40


def welcome(call: Call) -> str:
    return call.desk.office.templates.render(
        "welcome.txt.j2",
        titles=[rules.title for rules in working_rulesets().values()],
        may_join=may_join(call.desk, call.person.address),
    )


def help_(call: Call, text: str) -> str:
    groups: dict[str, list[Command]] = {}
    for command in COMMANDS.values():
        if command.role != "gm" or call.is_gm:
            groups.setdefault(command.group, []).append(command)
    templates = call.desk.office.templates
    return templates.render("help.txt.j2", groups=groups, rulesets=list(working_rulesets()))


def rules(call: Call, text: str) -> str:
    name = text or (call.game and call.open().match.game.ruleset)
    if not name:
        raise Refusal(f"Name a ruleset: {', '.join(working_rulesets())}.")
    title = ruleset(name).title
    return call.desk.office.templates.render(f"{name}/rules.md") or f"{title} has no rules page."


def games(call: Call) -> str:
    store = call.desk.store
    lobbies = [
        (lobby.name, lobby.ruleset, f"{lobby.size - len(lobby.seats)} of {lobby.size}")
        for lobby in store.lobbies.all()[:_MOST_LISTED]
    ]
    own = [game for game in store.games.of(call.person.address) if game.status != "over"]
    others = [game for game in store.games.running(_MOST_LISTED) if game not in own]
    sections = {
        'OPEN GAMES, for "join NAME"': Rows(("Game", "ruleset", "free seats"), lobbies, "None.")
    }
    for heading, listed in (("YOUR GAMES", own), ('RUNNING GAMES, for "watch NAME"', others)):
        rows = [(g.name, g.ruleset, ", ".join(g.players), g.waiting or "") for g in listed]
        sections[heading] = Rows(("Game", "ruleset", "players", "waiting for"), rows, "None.")
    return "\n\n".join(f"{heading}\n{rows}" for heading, rows in sections.items())


def ratings(call: Call, text: str) -> str:
    """Worked out from the results each time, so that a rewind takes its result back."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    store, model, sections = call.desk.store, PlackettLuce(), []
    for name, rules in ({text: ruleset(text)} if text else working_rulesets()).items():
        rated: dict[str, PlackettLuceRating] = {}
        played: dict[str, list[int]] = {}
        for places in store.results.of(name):
            if len(places) < 2:  # A game against bots alone.
                continue
            teams = [[rated.get(address) or model.rating()] for address in places]
            after = model.rate(teams, ranks=[float(place) for place in places.values()])
            for (address, place), (rating,) in zip(places.items(), after, strict=True):
                rated[address] = rating
                played.setdefault(address, []).append(place)
        lines = [f"RATINGS: {rules.title}"]
        best_first = sorted(rated, key=lambda address: -rated[address].ordinal())
        for rank, address in enumerate(best_first, 1):
            if rank <= _MOST_RATED or address == call.address:
                person, record = store.people.get(address), played[address]
                turns = person.on_time + person.late
                lines.append(
                    f"No. {rank}, {person.name or default_name(address)}: "
                    f"{rated[address].ordinal():.1f}, {count(record.count(1), 'win')} in "
                    f"{count(len(record), 'game')}, {person.on_time} of {turns} turns on time"
                )
        sections.append("\n".join(lines if rated else [*lines, "No rated game has ended yet."]))
    return "\n\n".join(sections)
