"""Each mail that the server hands over: whom it tells what, and that it gives nothing away."""

import re

from pbem.text.times import DAY, HOUR
from tests.simulator.checks.results import check_example
from tests.simulator.ledger import PLAYERS, Breach
from tests.simulator.post import GM

OUTSIDERS_SHARE = 0.15
_MOST_BOUNCES = 6
_TOKEN = re.compile(r"\b[a-z2-7]{16}\b")
_SEED = re.compile(r"\b[0-9a-f]{32}\b")
_CONDITION = re.compile(r'"if ([a-z0-9 ]+) then ([a-z0-9 ]+)"')
_CARDS = re.compile(r"^Cards: ", re.M)


def check_attempts(world):
    ledger = world.ledger
    for attempt in world.provider.attempts:
        mail, fault = attempt
        for each in (mail, *mail.parts):
            _check_secrets(ledger, each)
        letters = [ledger.letters[each] for each in mail.refers_to if each in ledger.letters]
        if robot := next((letter for letter in letters if letter.robot), None):
            raise Breach("a robot was answered", f"{robot}, and got {mail}")
        if attempt.accepted:
            _check_quota(world, mail)
        if fault is None:
            _deliver(world, mail, letters)
        elif fault.dead:
            for part in [*mail.parts] or [mail]:
                _note_dead(world, part, letters)
            ledger.dead.add(mail.to)
            if mail.is_stop_notice and mail.to in ledger.stopping:
                ledger.silenced[mail.to] = world.now
        else:
            ledger.counts["mails refused or bounced"] += 1
            if attempt.accepted:  # A mail that came back may be put off for as long as a day.
                ledger.trouble_at[mail.to] = world.now + DAY
                _note_bounce(ledger, mail)
    for game in ledger.running():
        game.turn.told |= game.position.mover in ledger.silenced and not game.position.paused


def _note_bounce(ledger, mail):
    """A mail about several turns is given up for them all, once one of them has bounced enough."""
    games = filter(None, (ledger.games.get(part.game) for part in (mail, *mail.parts)))
    turns = [g.turn for g in games if mail.to == g.position.mover and mail.made >= g.turn.began]
    for turn in turns:
        turn.bounces += 1
    for turn in turns:
        turn.is_unreachable |= any(each.bounces >= _MOST_BOUNCES for each in turns)


def _note_dead(world, mail, letters):
    """The server has done what it can. That will do for a bot to stand in, but not for a loss."""
    game = world.ledger.games.get(mail.game)
    was_told = game and game.turn.told
    _tell(world, mail, letters)
    if game and game.position.policy == "forfeit" and mail.to == game.position.mover:
        game.turn.told, game.turn.is_unreachable = was_told, True


def _check_secrets(ledger, mail):
    ledger.owners.setdefault(mail.token, mail.to)
    for token in _TOKEN.findall(f"{mail.head} {mail.text}"):
        owner = ledger.owners.get(token, mail.to)
        if owner != mail.to and (owner, mail.to) not in ledger.moves:
            raise Breach("a secret leaked", f"{mail} holds a token of {owner}")
    for seed in _SEED.findall(mail.text):
        ledger.published.add(seed)
        game = ledger.games.get(ledger.seeds.get(seed))
        if game and game.position.seed == seed and not game.position.over:
            raise Breach("a secret leaked", f"{mail} holds the seed of a running game")
    if mail.to == GM:
        return
    if shown := [each for each in PLAYERS if each != mail.to and each in mail.text]:
        raise Breach("a secret leaked", f"{mail} shows the address {shown[0]}")
    for turn, answer in _CONDITION.findall(mail.text):
        own = (each.text for each in ledger.letters.values() if each.sender == mail.to)
        if f"if {turn} then {answer}" not in own:
            raise Breach("a secret leaked", f"{mail} shows another's conditional turn")
    game = ledger.games.get(mail.game)
    if game and not (game.position.over or _SEED.search(mail.text)):  # The end shows all.
        earlier = ledger.former_holders[mail.game] if mail.made < ledger.restored else set()
        foreign = [seat for seat in mail.hands if (seat, mail.to) not in game.holders | earlier]
        if foreign or len(_CARDS.findall(mail.text)) > max(1, len(mail.hands)):
            raise Breach("a secret leaked", f"{mail} shows another's hand")


def _check_quota(world, mail):
    accepted, most = world.ledger.accepted, world.settings["limits"]["per_day"]
    if not most or mail.id in world.ledger.delivered:  # A crash can make it leave twice.
        return
    accepted.append((world.now, mail.to.endswith("@outside.test")))
    while accepted[0][0] <= world.now - DAY:
        accepted.popleft()
    if len(accepted) > most:
        raise Breach("the quota was overdrawn", f"{len(accepted)} mails left in a day")
    if (share := sum(outsider for _, outsider in accepted)) > most * OUTSIDERS_SHARE:
        raise Breach("the quota was overdrawn", f"outsiders got {share} of {most} mails in a day")


def _deliver(world, mail, letters):
    ledger = world.ledger
    ledger.counts["mails delivered"] += 1
    ledger.mailboxes[mail.to].append(mail)
    ledger.last_mail[mail.to, mail.game] = mail
    if mail.to == GM:
        ledger.note_gm_heard(mail.text, world.now)
    if mail.is_digest and mail.id not in ledger.delivered:
        _check_digest(ledger, mail)
    if mail.asks and mail.id not in ledger.delivered:
        ledger.questions.append(mail)
        del ledger.questions[:-20]
    ledger.delivered.add(mail.id)
    if mail.is_last_answer:
        ledger.capped[mail.to] = mail.made
    if mail.is_stop_notice and mail.to in ledger.stopping:
        ledger.silenced[mail.to] = world.now
    elif not mail.is_answer and mail.made > ledger.silenced.get(mail.to, mail.made):
        del ledger.silenced[mail.to]
    _tell(world, mail, letters)
    game = ledger.games.get(mail.game)
    if game and _is_about_this_turn(game, mail):
        # The pass that spent their token may have written to them before it did, too.
        is_later = mail.made > game.spent.get(mail.to, 0)
        if is_later or f"({len(game.position.log) + 1})" in mail.subject:
            game.turn.call = mail
        if mail.made >= game.changed:
            check_example(game.position, mail)


def _check_digest(ledger, mail):
    """One a day, unless its reader has asked for other mail, which sends what waits."""
    ledger.counts["digests"] += 1
    before = ledger.last_digest.get(mail.to, 0)
    ledger.last_digest[mail.to] = max(before, mail.made)
    theirs = (each.text for each in ledger.letters.values() if each.sender == mail.to)
    others = ["set mail all", "set mail turn", *["set mail digest"] * (mail.to in ledger.daily)]
    has_switched = any(text in others for text in theirs)
    if abs(mail.made - before) < 20 * HOUR and not (has_switched or ledger.restored > before):
        raise Breach("a doubled digest", f"{mail} is the second in a day")
    if mail.hands or _CARDS.search(mail.text):
        raise Breach("a secret leaked", f"{mail} shows a hand")


def _is_about_this_turn(game, mail):
    return mail.calls_to_move and mail.to == game.position.mover and mail.made >= game.turn.began


def _tell(world, mail, letters):
    ledger, game = world.ledger, world.ledger.games.get(mail.game)
    for part in mail.parts:
        _tell(world, part, [])
    if game and _is_about_this_turn(game, mail) and mail.made >= game.turn.resumed:
        game.turn.told = True
    ledger.debts = [debt for debt in ledger.debts if not _pays(debt, mail, letters)]
    for letter in letters:
        game = ledger.games.get(letter.game)
        if game and letter in game.turn.due:
            game.turn.due.remove(letter)
            is_gm_at_work = any(each.game == letter.game for each in ledger.licences)
            if game.trouble < letter.written and not is_gm_at_work:
                raise Breach("a lost turn", f"{letter}, but only got {mail}")


def _pays(debt, mail, letters):
    if debt.letter:
        return debt.letter in letters
    return (
        mail.to == debt.address
        and mail.made >= debt.since
        and debt.game in mail.subject + mail.text
    )
