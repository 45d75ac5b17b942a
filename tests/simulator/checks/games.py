"""Whatever changed in a game, someone meant it: no turn is lost, doubled or taken early."""

from math import inf

from pbem.text.times import MINUTE, span
from tests.simulator.checks.results import check_result
from tests.simulator.checks.tournaments import has_withdrawn
from tests.simulator.ledger import PLAYERS, Breach, Debt, Game, Position, Turn, is_present
from tests.simulator.post import UNDONE, Share

_SLACK = 2 * MINUTE
_TELLING_PILE = 10  # Unseen cards. Fewer might be shuffled into the same order by chance.


def check_changes(world, run):
    ledger = world.ledger
    if ledger.lost_database:
        return
    records = dict(world.query("SELECT name, record FROM files"))
    for name in [name for name in ledger.games if name not in records]:
        if run != "restore":
            raise Breach("a game vanished", name)
        ledger.former_holders[name] |= ledger.games[name].holders
        _owe_news(world, ledger.games.pop(name).position)
    for name, record in records.items():
        game = ledger.games.get(name)
        if game is None:
            game = ledger.games[name] = Game(Position(record), Turn(world.now), world.now)
            ledger.counts["games"] += 1
            _note_position(world, game)
        elif record != game.position.record:
            old, game.position = game.position, Position(record)
            (_check_restored if run == "restore" else _check_change)(world, game, old)
            game.changed = world.now
            _note_position(world, game)


def check_files(world):
    """After a run that was not killed, each file is what was committed, unless we spoiled it."""
    for name, game in () if world.ledger.lost_database else world.ledger.games.items():
        if game.is_file_checked and game.file_state == "ours":
            continue
        [(text,)], path = (
            world.query("SELECT text FROM files WHERE name = ?", name),
            world.file(name),
        )
        if path.exists() and path.read_text() == text:
            game.file_state, game.is_file_checked = "ours", True
        elif game.file_state == "ours":
            raise Breach("a torn file", f"{path.name} is not what was committed")


def _note_position(world, game):
    ledger, new = world.ledger, game.position
    game.is_file_checked = False
    game.holders |= set(enumerate(new.addresses, 1))
    ledger.seeds[new.seed] = new.name
    if not new.over and new.seed in ledger.published:
        raise Breach("a secret leaked", f"{new.name} goes on with a seed that was mailed")
    _check_pile(ledger, game)
    if new.paused:
        game.turn.due.clear()
        game.turn.told, game.turn.resumed = False, inf
    elif game.turn.resumed == inf:
        game.turn.resumed = world.now


def _check_pile(ledger, game):
    """A seed that was mailed gives away every pile that it dealt."""
    new, game.unseen = game.position, min(game.unseen, len(game.position.pile))
    ledger.piles[new.seed].add(new.pile)
    known = (seed for seed in ledger.published if ledger.seeds.get(seed) == new.name)
    is_known = any(new.pile in ledger.piles[seed] for seed in known)
    if is_known and not new.over and game.unseen >= _TELLING_PILE:
        raise Breach("a secret leaked", f"{new.name} goes on with a pile that was mailed")


def _owe_news(world, position):
    for address in () if position.over else position.present:
        if address not in world.ledger.stopping and address not in world.ledger.dead:
            world.ledger.debts.append(Debt(address, world.now, game=position.name))


def _check_restored(world, game, old):
    """A restore may take turns back, if the players are told."""
    new = game.position
    kept = _common_turns(old, new)
    for letter in world.ledger.meant[new.name]:
        if letter.spent_on is not None and letter.spent_on > kept:
            letter.spent_on = None
    if (old.log, old.mover) != (new.log, new.mover):
        _owe_news(world, new)
        game.turn = Turn(world.now)


def _common_turns(old, new):
    pairs = enumerate(zip(old.log, new.log, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(old.log), len(new.log)))


def _check_change(world, game, old):
    new, kept = game.position, _common_turns(old, game.position)
    if (acts := new.data["acts"])[-1:] != old.data["acts"][-1:]:
        kept = min(kept, acts[-1]["turn"])  # A bot may have played the same again after a rewind.
    rewound = kept < len(old.log) or (old.over and not new.over)
    if rewound and not _licensed(world, game, "rewind"):
        _check_undo(world, game, old, kept)
    for entry in new.log[kept:]:
        is_first = not rewound and entry["turn"] == kept + 1
        _check_turn(world, game, old, entry, is_first)
        game.spent[old.addresses[entry["seat"] - 1]] = world.now
    for number, (before, after) in enumerate(zip(old.seats, new.seats, strict=True), 1):
        if rewound and after.get("bot") and before.get("address", "").endswith(".invalid"):
            continue  # A forgotten player's seat goes to the bot when their game runs again.
        if before.get("address") != after.get("address"):
            _require(world, game, "replace")
            is_same = before["name"] == after["name"] and game.file_state == "ours"
            if is_same and not _has_a_seat(world, before.get("address")):
                world.ledger.moves.add((before.get("address"), after.get("address")))
        elif before.get("resigned") is None and after.get("resigned") is not None:
            _check_resignation(world, game, old, number)
    if not rewound and old.addresses == new.addresses:
        _check_banks(world, game, old)
    if new.data.get("ruling") not in (None, old.data.get("ruling")):
        _require(world, game, "result")
        world.ledger.counts["rulings"] += 1
    elif new.ended == "gm" and old.ended != "gm":
        _require(world, game, "end")
    elif new.paused != old.paused and not new.over:
        _require(world, game, "pause" if new.paused else "resume")
    if new.over and not old.over:
        check_result(world, new)
    is_undone = UNDONE in str(acts[len(old.data["acts"]) :])
    if is_undone and any(_letters(world, game, each, "undo") for each in old.addresses):
        game.turn.due.clear()  # One pass may have played a turn and taken it back.
        game.turn.call = None
        _note_overtaken(world.ledger, new.name)
    if rewound:
        _note_overtaken(world.ledger, new.name)
        game.spent = dict.fromkeys(old.addresses, world.now)
    if rewound or (len(old.log), old.mover) != (len(new.log), new.mover):
        game.turn = Turn(world.now)


def _has_a_seat(world, address):
    query = "SELECT 1 FROM files WHERE instr(CAST(record AS TEXT), ?)"
    return bool(world.query(query, f'"address":"{address}"'))


def _note_overtaken(ledger, name):
    for debt in ledger.debts:
        if debt.game == name and debt.letter and debt.letter.fetched:
            debt.letter.is_overtaken = True


def _check_banks(world, game, old):
    """Only the mover's bank shrinks, and by no more than the time that has gone by."""
    for seat, (before, after) in enumerate(zip(old.banks, game.position.banks, strict=True), 1):
        if before - after > (world.now - game.turn.began) * (seat == old.to_move) + _SLACK:
            raise Breach(
                "an unfair timeout", f"seat {seat} of {old.name} lost {span(before - after)}"
            )


def _licensed(world, game, command):
    licences = world.ledger.licences
    for licence in licences:
        if (licence.game, licence.command) == (game.position.name, command) and licence.is_valid:
            licences.remove(licence)
            return True
    return False


def _require(world, game, command):
    if not _licensed(world, game, command):
        raise Breach("an unmeant change", f'{game.position.name}: the GM gave no "{command}"')


def _letters(world, game, address, means):
    meant, name = world.ledger.meant, game.position.name
    # A reply to a tournament's mail counts once its writer has confirmed it for this game.
    cups = meant[name.partition("-")[0]] if "-" in name else ()
    letters = [*meant[name], *(each for each in cups if each.confirmed_for == name)]
    return [each for each in letters if (each.sender, each.means) == (address, means)]


def _check_turn(world, game, old, entry, is_first):
    by, index, new = entry.get("by", "player"), entry["seat"] - 1, game.position
    what = f'turn {entry["turn"]} of {new.name}, "{entry["orders"]}" by {by}'
    world.ledger.counts[f"turns by {by}"] += 1
    world.events.append(what)
    if by in ("player", "queue"):
        _spend_letter(world, game, old.addresses[index], entry, what)
    elif by == "gm":
        _require(world, game, "move")
    elif by == "timeout":
        if not is_first or old.policy != "bot":
            raise Breach("an unfair timeout", f"{what}, which had no such deadline")
        _check_timeout(world, game, old, what)
    elif by == "bot" and is_present(old.seats[index]) and is_present(new.seats[index]):
        raise Breach("an unmeant or doubled turn", f"{what}, for a player who is present")


def _spend_letter(world, game, address, entry, what):
    means = "queue" if entry.get("by") == "queue" else "turn"
    same = [e for e in _letters(world, game, address, means) if e.orders == entry["orders"]]
    before = game.position.log[entry["turn"] - 2]["orders"]
    same = [e for e in same if e.condition in ("", before)]
    fit = [e for e in same if e.fetched and (e.confirmed or not e.stale)]
    unspent = [letter for letter in fit if letter.spent_on is None]
    if not unspent:
        details = f"{what}, for which {address} sent no order that is still unspent"
        raise Breach("an unmeant or doubled turn", details)
    letter = next((each for each in unspent if each in game.turn.due), unspent[-1])
    letter.spent_on = entry["turn"]
    world.ledger.counts["conditional turns"] += bool(letter.condition)
    world.ledger.counts["turns among several"] += isinstance(letter, Share)
    if means == "turn":
        world.ledger.dead.discard(address)


def _check_timeout(world, game, old, what):
    turn = game.turn
    if turn.due:
        raise Breach("a lost turn", f"{what}, although {turn.due[0]}")
    if turn.is_waived:
        return
    is_hidden = old.policy == "forfeit" and not world.settings["bounces_by_mail"]
    is_doubted = turn.doubted > max(game.changed, world.ledger.restored)
    if (is_hidden or is_doubted) and not turn.is_timed_out:
        raise Breach("an unfair timeout", f"{what}, in doubt of its mail and without the GM")
    if not turn.told:
        raise Breach("an unfair timeout", f"{what}, but no mail about it had reached {old.mover}")
    if old.allowed is None or turn.had < old.allowed - _SLACK:
        raise Breach("an unfair timeout", f"{what}, when {old.mover} had had {span(turn.had)}")


def _check_resignation(world, game, old, seat):
    address, name = old.addresses[seat - 1], old.name
    if any(letter.confirmed for letter in _letters(world, game, address, "resign")):
        world.ledger.counts["resignations"] += 1
    elif has_withdrawn(world, name, address):
        world.ledger.counts["withdrawals"] += 1
    elif (old.policy == "forfeit" or old.is_abandoned) and old.to_move == seat:
        world.ledger.counts["forfeits"] += 1
        _check_timeout(world, game, old, f"{address} forfeited {name}")
    else:
        raise Breach("an unmeant change", f"{address} never resigned {name}")


def _check_undo(world, game, old, kept):
    """Each player has agreed to go back that far, or asked to with their own last turn."""
    world.ledger.counts["undos"] += 1
    for address in set(old.present) & set(game.position.present) & set(PLAYERS):
        agreed = game.consents.get(address, len(old.log))
        if asked := _letters(world, game, address, "undo"):
            own = [
                entry["turn"]
                for entry in old.log
                if entry["seat"] == old.seat_of(address)
                and entry.get("by", "player") in ("player", "queue", "gm")
            ]
            times = 1 + sum(letter.confirmed for letter in asked)  # One pass can work several.
            agreed = min(agreed, min(own[-times:], default=len(old.log) + 1) - 1)
        if kept < agreed:
            details = f"{old.name} went back to turn {kept} without the consent of {address}"
            raise Breach("a lost turn", details)
