"""Every mail command, tried by every role with every proof. Each cell is written out.

To add a command, add a row to MATRIX and to TRIALS. A cell is D (done), ? (asks first) or
. (refused). The columns are the proof that the mail carries:

    N  none: a new mail, whose subject names the game
    S  spent: a reply to a mail from before the sender's last turn
    O  other: a reply to a mail of a game that the sender only watches; the subject names their own
    L  live: a reply to the sender's latest mail

Only a seat's token can be spent, and a stranger has no token at all.
"""

import re
import shutil
from operator import methodcaller
from typing import NamedTuple
from unittest.mock import patch

import pytest

from tests.club import Clock, Club, typed_mail
from tests.provider import FULL, bounce

MATRIX = """
                stranger  member  spectator  player   gm   seated_gm
                N         N L     N O L      N S O L  N L  N S O L
(a turn)        .         . .     . . .      ? . . D  . .  ? . . D
board           D         D D     D D D      D D D D  D D  D D D D
history         D         D D     D D D      D D D D  D D  D D D D
replay          ?         ? D     ? D D      ? D D D  ? D  ? D D D
preview         .         . .     . . .      D D . D  . .  D D . D
queue           .         . .     . . .      ? . . D  . .  ? . . D
if              .         . .     . . .      ? . . D  . .  ? . . D
claim           .         . .     . . .      ? D . D  . .  ? D . D
say             .         . .     . . .      ? D . D  . .  ? D . D
tell            .         . .     . . .      ? D . D  . .  ? D . D
undo            .         . .     . . .      ? ? . D  . .  ? ? . D
offer           .         . .     . . .      ? ? . D  . .  ? ? . D
nudge           .         . .     . . .      ? D . D  . .  ? D . D
resign          .         . .     . . .      ? ? . ?  . .  ? ? . ?
rematch         .         . .     . . .      ? D . D  . .  ? D . D

games           D         D D     D D D      D D D D  D D  D D D D
rules           D         D D     D D D      D D D D  D D  D D D D
create          .         ? D     ? D D      ? D D D  ? D  ? D D D
add             .         . .     . . .      ? D D D  ? D  ? D D D
uninvite        .         . .     . . .      ? D D D  ? D  ? D D D
shuffle         .         . .     . . .      ? D D D  ? D  ? D D D
begin           .         . .     . . .      ? D D D  ? D  ? D D D
join            .         ? D     ? D D      ? D D D  ? D  ? D D D
watch           ?         ? D     ? D D      ? D D D  ? D  ? D D D
leave           .         . .     ? D D      . . . .  . .  . . . .
ratings         D         D D     D D D      D D D D  D D  D D D D
members         .         D D     D D D      D D D D  D D  D D D D
standings       D         D D     D D D      D D D D  D D  D D D D

set             .         ? D     ? D D      ? D D D  ? D  ? D D D
set address     .         ? ?     ? ? ?      ? ? ? ?  ? ?  ? ? ? ?
vacation        .         ? D     ? D D      ? D D D  ? D  ? D D D
vacation from   .         ? D     ? D D      ? D D D  ? D  ? D D D
set mail        .         ? D     ? D D      ? D D D  ? D  ? D D D
todo            .         D D     D D D      D D D D  D D  D D D D
stop            D         ? D     ? D D      ? D D D  ? D  ? D D D
start           ?         ? D     ? D D      ? D D D  ? D  ? D D D
gm              D         D D     D D D      D D D D  D D  D D D D
forget me       ?         ? ?     ? ? ?      ? ? ? ?  . .  . . . .
help            D         D D     D D D      D D D D  D D  D D D D

new             .         . .     . . .      . . . .  ? ?  ? ? ? ?
open            .         . .     . . .      . . . .  ? ?  ? ? ? ?
move            .         . .     . . .      . . . .  ? ?  ? ? ? ?
pause           .         . .     . . .      . . . .  ? ?  ? ? ? ?
resume          .         . .     . . .      . . . .  ? ?  ? ? ? ?
extend          .         . .     . . .      . . . .  ? ?  ? ? ? ?
timeout         .         . .     . . .      . . . .  ? ?  ? ? ? ?
timing          .         . .     . . .      . . . .  ? ?  ? ? ? ?
end             .         . .     . . .      . . . .  ? ?  ? ? ? ?
archive         .         . .     . . .      . . . .  ? ?  ? ? ? ?
unarchive       .         . .     . . .      . . . .  ? ?  ? ? ? ?
announce        .         . .     . . .      . . . .  ? ?  ? ? ? ?
answer          .         . .     . . .      . . . .  ? ?  ? ? ? ?
resend          .         . .     . . .      . . . .  ? ?  ? ? ? ?
invite          .         . .     . . .      . . . .  ? ?  ? ? ? ?
tournament      .         . .     . . .      . . . .  ? ?  ? ? ? ?
withdraw        .         . .     . . .      . . . .  ? ?  ? ? ? ?
join cup        .         ? D     ? D D      ? D D D  ? D  ? D D D
leave cup       .         . .     . . .      ? ? ? ?  . .  ? ? ? ?
begin cup       .         . .     . . .      . . . .  ? ?  ? ? ? ?
end cup         .         . .     . . .      . . . .  ? ?  ? ? ? ?
add to cup      .         . .     . . .      . . . .  ? ?  ? ? ? ?
pause cup       .         . .     . . .      . . . .  ? ?  ? ? ? ?
as              .         . .     . . .      . . . .  ? ?  ? ? ? ?
broadcast       .         . .     . . .      . . . .  ? ?  ? ? ? ?
readdress       .         . .     . . .      . . . .  ? ?  ? ? ? ?
ban             .         . .     . . .      . . . .  ? ?  ? ? ? ?
unban           .         . .     . . .      . . . .  ? ?  ? ? ? ?
forget          .         . .     . . .      . . . .  ? ?  ? ? ? ?

list            .         . .     . . .      . . . .  D D  D D D D
check           .         . .     . . .      . . . .  D D  D D D D
show            .         . .     . . .      . . . .  D D  D D D D
show --all      .         . .     . . .      . . . .  D D  ? ? ? ?
hint            .         . .     . . .      . . . .  D D  ? ? ? ?

result          .         . .     . . .      . . . .  ? ?  ? ? ? ?
rewind          .         . .     . . .      . . . .  ? ?  ? ? ? ?
replace         .         . .     . . .      . . . .  ? ?  ? ? ? ?
adopt           .         . .     . . .      . . . .  ? ?  ? ? ? ?
revert          .         . .     . . .      . . . .  ? ?  ? ? ? ?

status          .         . .     . . .      . . . .  D D  D D D D
trace           .         . .     . . .      . . . .  D D  D D D D
outbox          .         . .     . . .      . . . .  D D  D D D D
outbox --retry  .         . .     . . .      . . . .  ? ?  ? ? ? ?
retry           .         . .     . . .      . . . .  ? ?  ? ? ? ?
dismiss         .         . .     . . .      . . . .  ? ?  ? ? ? ?
"""

PEOPLE = {
    "stranger": "Zed",
    "member": "Meg",
    "spectator": "Eve",
    "player": "Ann",
    "gm": "gm",
    "seated_gm": "Sam",
}
SEATS = {"Ann": "race", "Sam": "trek"}  # Each plays against Bob. All others mean the game "race".


class Trial(NamedTuple):
    """What is sent, and the one sign that it was done. {game} and {mover} are filled in."""

    line: str
    answer: str = ""  # A pattern in the answer. It is enough only where nothing is stored.
    file: str = ""  # A pattern that is new in a game file.
    mail: str = ""  # A pattern in a mail to a third person.
    then: tuple[str, str] = ()  # A second command, and a pattern in its answer.
    before: object = None  # A function that prepares the club.


def in_both_games(line):
    def prepare(club):
        for mover, game in SEATS.items():
            club.ok(line.format(game=game, mover=mover))

    return prepare


def copy_a_file_in(club):
    text = club.file("side").read_text()
    club.file("spare").write_text(text.replace("name: side", "name: spare"))


def damage_a_file(club):
    club.file("side").write_text("damaged")


def ann_opens_a_game(club):
    club.reply("Ann", "create timbuktu anns bot Dan players=4")


def end_a_game(club):
    club.ok("end side")


def archive_a_game(club):
    end_a_game(club)
    club.ok("archive side")


def raise_an_alert(club):
    club.confirmed("Cy", "stop")


def run_late_in_doubt(club):
    for mover, game in SEATS.items():
        club.gm(f"timing {game} --deadline 1m --grace 0")
        club.deliver(bounce(club.last(mover, game), FULL, action="delayed"))
    club.wait("2m")


PASS_THE_TURN = in_both_games("move {game} --as {mover} 'forward 1'")
CUP = "tournament timbuktu cup --format swiss"
OPEN_A_CUP = methodcaller("ok", f"{CUP} --player Cy --player Dan --open")
START_A_CUP = methodcaller("ok", f"{CUP} --player Ann --player Sam")
TRIALS = {
    "(a turn)": Trial("forward 3", file="forward 3"),
    "board": Trial("board side", answer="TIMBUKTU: side"),
    "history": Trial("history {game}", answer="THE GAME SO FAR"),
    "replay": Trial("replay {game}", answer="The replay is attached"),
    "preview": Trial("preview forward 3", answer="If you played"),
    "queue": Trial("queue forward 3", file="forward 3", before=PASS_THE_TURN),
    "if": Trial("if forward 3 then forward 2", file="conditions", before=PASS_THE_TURN),
    "claim": Trial("claim Bob is stalling", mail="Bob is stalling"),
    "say": Trial("say Good luck", mail="Good luck"),
    "tell": Trial("tell Bob Good luck", mail="Good luck"),
    "undo": Trial("undo", mail="asks to take back"),
    "offer": Trial("offer draw", mail="offers a draw"),
    "nudge": Trial("nudge", mail="A nudge from", before=PASS_THE_TURN),
    "resign": Trial("resign", file="resignation"),
    "rematch": Trial("rematch", mail="invites you", before=in_both_games("end {game}")),
    "games": Trial("games", answer="OPEN GAMES"),
    "rules": Trial("rules timbuktu", answer="The rating card"),
    "create": Trial("create desert fresh", then=("games", "Game: fresh")),
    "add": Trial("add Cy to anns", mail="invites you", before=ann_opens_a_game),
    "uninvite": Trial(
        "uninvite Dan from anns", then=("board anns", "Free seats: 2"), before=ann_opens_a_game
    ),
    "shuffle": Trial("shuffle anns", then=("board anns", "by lot"), before=ann_opens_a_game),
    "begin": Trial("begin anns", file="name: anns", before=ann_opens_a_game),
    "join": Trial("join open", then=("games", "free seats: 2 of 4")),
    "watch": Trial("watch side", file="watchers"),
    "leave": Trial("leave {game}", file=r"(?s)\A(?!.*eve@).*name: race"),
    "ratings": Trial("ratings", answer="RATINGS: "),
    "members": Trial("members", answer="The club has|Member: "),
    "standings": Trial("standings cup", answer="TOURNAMENT cup", before=OPEN_A_CUP),
    "set": Trial("set zone Asia/Tokyo", then=("set", "Asia/Tokyo")),
    "set address": Trial("set address new@rig.test", mail="wants to get their game mail here"),
    "vacation": Trial("vacation 2d", then=("vacation", "Your clocks stand still")),
    "vacation from": Trial(
        "vacation from 2026-04-01 until 2026-04-03", then=("vacation", "Booked")
    ),
    "set mail": Trial("set mail digest", then=("set", "a day: digest")),
    "todo": Trial("todo", answer="WAITING FOR YOU|Nothing waits"),
    "stop": Trial("stop", answer="This is the last mail|You get no more mail"),
    "start": Trial("start", answer="You get mail from here again"),
    "gm": Trial("gm There is a bug", mail="There is a bug"),
    "forget me": Trial("forget me", answer="are erased from the server"),
    "help": Trial("help", answer="IN A GAME"),
    "new": Trial("new desert fresh --player bot --player di@rig.test", file="name: fresh"),
    "open": Trial("open desert fresh --seats 3 --player cy@rig.test", mail="given you a seat"),
    "move": Trial("move {game} --as {mover} forward 3", file="forward 3"),
    "pause": Trial("pause {game}", file="paused: true"),
    "resume": Trial("resume {game}", mail="resumed", before=in_both_games("pause {game}")),
    "extend": Trial("extend {game} 1d", mail="extended the deadline"),
    "timeout": Trial("timeout {game}", file="forfeit: time", before=run_late_in_doubt),
    "timing": Trial("timing {game} --grace 5h", mail="After 5 hours of grace"),
    "end": Trial("end {game}", file="ended: gm"),
    "archive": Trial("archive side", then=("list --all", "state: archived"), before=end_a_game),
    "unarchive": Trial("unarchive side", then=("list", "Game: side"), before=archive_a_game),
    "announce": Trial("announce {game} Don't dawdle", mail="dawdle"),
    "answer": Trial("answer cy@rig.test It is mended", mail="It is mended"),
    "resend": Trial("resend {game}", mail="sent the position again"),
    "invite": Trial("invite di@rig.test", mail="invites you"),
    "tournament": Trial(f"{CUP} --player bot --player di@rig.test", file="name: cup-1a"),
    "withdraw": Trial("withdraw cup Cy", mail="has withdrawn you", before=OPEN_A_CUP),
    "join cup": Trial("join cup", then=("standings cup", "with 3 entrants"), before=OPEN_A_CUP),
    "leave cup": Trial("leave cup", file="left the tournament", before=START_A_CUP),
    "begin cup": Trial("begin cup", file="name: cup-1a", before=OPEN_A_CUP),
    "end cup": Trial("end cup", mail="called off the tournament", before=OPEN_A_CUP),
    "add to cup": Trial(
        "add meg@rig.test to cup", mail="You are entered|entered in", before=OPEN_A_CUP
    ),
    "pause cup": Trial("pause cup", file="paused: true", before=START_A_CUP),
    "as": Trial("as Cy vacation 2d", mail="this command for you"),
    "broadcast": Trial("broadcast We meet on Friday", mail="We meet on Friday"),
    "readdress": Trial("readdress Cy di@rig.test", file="di@rig.test"),
    "ban": Trial("ban Dan", file="has left the club"),
    "unban": Trial("unban Dan", mail="lifted your ban", before=lambda club: club.ok("ban Dan")),
    "forget": Trial("forget Dan", file="Former member"),
    "list": Trial("list", answer="Game: side"),
    "check": Trial("check timbuktu", answer="No fault"),
    "show": Trial("show side", answer="TIMBUKTU: side"),
    "show --all": Trial("show {game} --all", answer="HAND: Bob"),
    "hint": Trial("hint {game}", answer="The bot would play", before=PASS_THE_TURN),
    "result": Trial("result {game} --draw --why It was agreed", file="ruling"),
    "rewind": Trial("rewind {game} --to 0", mail="rewound the game"),
    "replace": Trial("replace side Cy di@rig.test", file="di@rig.test"),
    "adopt": Trial("adopt spare", mail="moved the game", before=copy_a_file_in),
    "revert": Trial("revert side", file="name: side", before=damage_a_file),
    "status": Trial("status", answer=r"Games: \d running"),
    "trace": Trial("trace bob@rig.test", answer="way: to"),
    "outbox": Trial("outbox", answer="No mail waits|goes: next pass"),
    "outbox --retry": Trial("outbox --retry", answer="No mail waits|goes: next pass"),
    "retry": Trial("retry", answer="The next pass works"),
    "dismiss": Trial("dismiss", then=("status", "All is well"), before=raise_an_alert),
}


def read_matrix():
    """Returns the columns as pairs of role and proof, and each row's cells."""
    roles, proofs, *rows = filter(None, MATRIX.splitlines())
    groups = zip(roles.split(), re.split(" {2,}", proofs.strip()), strict=True)
    columns = [(role, proof) for role, group in groups for proof in group.split()]
    cells = (re.split(" {2,}", row, maxsplit=1) for row in rows)
    return columns, {name: dict(zip(columns, row.split(), strict=True)) for name, row in cells}


COLUMNS, EXPECTED = read_matrix()


def open_club(folder, clock):
    club = Club(folder, clock)
    club.configure(gms=["gm@rig.test", "sam@rig.test"])
    return club


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Ann and Sam are to move, each against Bob, who has drawn a secret card."""
    clock = Clock()
    with patch("time.time", clock.time):
        club = open_club(tmp_path_factory.mktemp("club"), clock)
        for name in ("Meg", "Eve", "gm"):
            club.gm(f"invite {name}@rig.test")
        club.new("timbuktu", "side", "Cy Dan")
        club.new("timbuktu", "other", "Cy Dan")
        for name, game in SEATS.items():
            club.new("timbuktu", game, f"{name} Bob")
            for mover, orders in (
                (name, "roll"),
                ("Bob", "draw"),
                (name, "back 1"),
                ("Bob", "forward 1"),
            ):
                club.gm(f"move {game} --as {mover} '{orders}'")
        club.reply("Cy", "create desert open players=4")
        club.reply("Eve", "watch race")
        for name in ("Eve", "Ann", "Sam"):
            club.reply(name, "watch other")
    assert "Drew a" in "".join(mail.words for mail in club.mails("Bob"))
    return club.folder


class Bench:
    """Sends one row's command to fresh copies of a prepared club, and sees what comes of it."""

    def __init__(self, built, folder, clock, trial):
        self.folder, self.clock, self.trial = folder, clock, trial
        self.prepared = open_club(shutil.copytree(built, folder / "prepared"), clock)
        if trial.before:
            trial.before(self.prepared)
            self.prepared.tick()
        self.files = game_files(self.prepared)

    def fresh(self):
        folder = self.folder / "copy"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.prepared.folder, folder, ignore=shutil.ignore_patterns("*@*"))
        return open_club(folder, self.clock)

    def proof(self, name, proof):
        if proof == "N" or not self.prepared.mails(name):
            return None
        game = "other" if proof == "O" else (SEATS | {"Eve": "race"}).get(name, "pbem")
        mails = [mail for mail in self.prepared.mails(name) if f"[{game}]" in mail.subject]
        return mails[0 if proof == "S" else -1]

    def send(self, club, name, line, answering):
        """Returns the mail's Message-ID."""
        game = SEATS.get(name, "race")
        line = line.format(game=game, mover="Sam" if game == "trek" else "Ann")
        raw = typed_mail(name, line, answering, Subject=f"[{game}] Hello")
        club.deliver(raw)
        return re.search(rb"Message-ID: (\S+)", raw)[1].decode()

    def outcomes(self, cells):
        """The cells share a pass as long as that stores nothing; otherwise each gets its own."""
        club = self.fresh()
        mails = {cell: (PEOPLE[cell[0]], self.proof(PEOPLE[cell[0]], cell[1])) for cell in cells}
        answers, stored, disturbed = self.attempt(club, self.trial.line, mails)
        if len(cells) > 1 and (stored or disturbed):
            return {cell: self.outcomes([cell])[cell] for cell in cells}
        found = {}
        for cell in cells:
            asks = any("Please confirm" in mail for mail in answers[cell])
            done = stored or self.answered(answers[cell])
            found[cell] = "D" if done else "changed" if disturbed else "?" if asks else "."
        return found

    def outcome_of_yes(self, role, proof):
        club, name = self.fresh(), PEOPLE[role]
        self.send(club, name, self.trial.line, self.proof(name, proof))
        club.tick()
        answers, stored, _ = self.attempt(club, "yes", {role: (name, club.last(name))})
        return "D" if stored or self.answered(answers[role]) else "."

    def answered(self, answers):
        return holds(self.trial.answer, [mail.words for mail in answers])

    def attempt(self, club, line, mails):
        """Returns the answers, whether the row's effect is stored, and whether anything else is."""
        trial = self.trial
        ids = {key: self.send(club, name, line, proof) for key, (name, proof) in mails.items()}
        askers = {name for name, _ in mails.values()} if trial.then else ()
        checks = [self.send(club, name, trial.then[0], self.proof(name, "L")) for name in askers]
        earlier = {mail.id for mail in all_mails(club)}
        club.tick()
        sent = [mail for mail in all_mails(club) if mail.id not in earlier]
        for mail in sent:
            assert_no_leak(mail, may_look=trial is TRIALS["show --all"])
        answers = {key: answers_to(sent, [id]) for key, id in ids.items()}
        assert all(answers.values()), f"A mail got no answer: {answers}"
        news = [mail for mail in sent if mail not in answers_to(sent, [*ids.values(), *checks])]
        files = game_files(club)
        changed = [name for name in files if files[name] != self.files.get(name)]
        stored = (
            holds(trial.file, [files[name] for name in changed])
            or holds(trial.mail, [mail.words for mail in news])
            or holds(trial.then and trial.then[1], [m.words for m in answers_to(sent, checks)])
        )
        news = [mail for mail in news if "is new here" not in mail.subject]  # A request to join.
        return answers, stored, bool(news) or files != self.files


def holds(pattern, texts):
    return bool(pattern) and any(re.search(pattern, text) for text in texts)


def game_files(club):
    return {path.name: path.read_text() for path in club.file().parent.iterdir()}


def all_mails(club):
    boxes = club.maildir("anyone").parent.glob("*@*")
    return [mail for box in boxes for mail in club.mails(box.name)]


def answers_to(mails, ids):
    return [mail for mail in mails if set(ids) & set(mail.message.get("References", "").split())]


def assert_no_leak(mail, may_look):
    name = mail.to.partition("@")[0]
    if "FINAL HAND" in mail or (may_look and name in ("gm", "sam") and "confirm" not in mail):
        return
    assert "HAND: " not in mail, mail
    assert "Drew a" not in mail or name == "bob", mail
    assert "YOUR HAND" not in mail or name not in ("zed", "meg", "eve", "gm"), mail


def test_the_matrix_has_a_row_for_each_command_in_help(club):
    listed = re.findall(r'(?m)^"([a-z]+)[ "]', club.write("gm", "help").text)
    umpired = {"roll", "wait", "orders", "close", "report", "umpire"}  # tests/umpiring has these.
    assert {*listed, "(a"} - umpired == {row.split()[0] for row in EXPECTED}
    assert list(TRIALS) == list(EXPECTED)


@pytest.mark.parametrize("row", EXPECTED)
def test_each_role_with_each_proof(built, tmp_path, clock, row, monkeypatch):
    monkeypatch.setattr("pbem.games.timbuktu.Timbuktu.draw_by_agreement", True)
    bench, expected = Bench(built, tmp_path, clock, TRIALS[row]), EXPECTED[row]
    # A cell that is to change something must not hide what another cell does.
    only_reads = TRIALS[row].answer and row not in ("stop", "start")
    alone = [cell for cell in COLUMNS if expected[cell] == "D" and not only_reads]
    found = bench.outcomes([cell for cell in COLUMNS if cell not in alone])
    for cell in alone:
        found |= bench.outcomes([cell])
    assert {cell: found[cell] for cell in COLUMNS} == expected
    if asked := [cell for cell in COLUMNS if expected[cell] == "?"]:
        assert bench.outcome_of_yes(*asked[-1]) == "D"
