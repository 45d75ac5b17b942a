"""German: its catalogue, its rules pages, and the mail of a club that speaks it.

After a change to the English, run `make messages` and translate what is new in pbem/locale/de.po.
"""

import html
import re
import textwrap
from functools import cache
from itertools import cycle

import pytest

from pbem.commands.command import COMMANDS
from pbem.commands.grammar import named_command, quote_if_command
from pbem.games.desert import Desert
from pbem.games.desert.words import GOAL, NOMAD
from pbem.games.timbuktu import Timbuktu
from pbem.render.catalogue import LOCALE, read_catalogue, translate
from pbem.render.extraction import extract
from pbem.render.layout import wrap_guarded
from pbem.render.templates import Templates
from pbem.text import times
from tests.club import Clock, Mail
from tests.reading.replies import outcome, reading, reply
from tests.releases import console
from tests.rules.games import new
from tests.transcript import Transcript
from tests.webrig import fetch, link_in, web_side
from tests.whole import test_transcripts

both_games = pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@cache
def entries():
    """Each English form with its German."""
    messages = list(read_catalogue(LOCALE / "de.po"))[1:]
    return [pair for m in messages for pair in zip(forms(m.id), forms(m.string), strict=True)]


def page(ruleset, language="de"):
    return Templates(None).rules_page(ruleset, language)


def quoted(text):
    return re.findall(r'"([^"]+)"', " ".join(text.split()))


def words(text):
    """The words outside quotes, code, slots and addresses, in lower case."""
    text = re.sub(r'"[^"]*"|`[^`]*`|\{\w+\}|\S+[@=/]\S+', " ", text)
    return set(re.findall(r"\b[^\W\d_]{2,}\b", text.lower()))


# The catalogue


def test_the_catalogue_is_in_line_with_the_source():
    ours, source = (
        {m.id for m in each if m.id} for each in (read_catalogue(LOCALE / "de.po"), extract())
    )
    assert source - ours == set(), "Run `make messages`, and translate these."
    assert ours - source == set(), "Run `make messages`."


def test_every_message_has_german_with_the_same_slots():
    def slots(text):
        return set(re.findall(r"\{\w+\}", text))

    assert [en for en, de in entries() if not de or slots(de) != slots(en)] == []
    assert [m.id for m in read_catalogue(LOCALE / "de.po") if m.fuzzy] == []


def test_no_translation_is_still_english_or_says_sie():
    english = {"the", "you", "your", "is", "of", "to", "and", "not", "has", "game", "turn", "reply"}
    texts = [de for _, de in entries()] + [page("desert"), page("timbuktu")]
    assert [text for text in texts if words(text) & english] == []
    assert [text for text in texts if re.search(r"[a-z,]\s(?:Sie|Ihnen|Ihre?)\b", text)] == []


def test_dates_and_durations():
    assert translate(times.moment(0, "UTC"), "de") == "Do., 1. Januar 1970, 00:00 UTC"
    spans = [translate(times.span(n), "de") for n in (1, 120, 90_000, 183_600)]
    assert spans == ["1 Sekunde", "2 Minuten", "1 Tag 1 Stunde", "2 Tage 3 Stunden"]


# What we tell a player to type

# What a message quotes, and how that is read. `+` is followed by what a player would add.
TYPED = {
    "ja": "yes",
    "nein": "no",
    "anstupsen": "nudge",
    "aufgeben": "resign",
    "beitreten +dunes": "join dunes",
    "brett": "board",
    "einstellungen": "set",
    "erstelle +desert dunes": "create desert dunes",
    "flüstere +Bob Gut gespielt": "tell Bob Gut gespielt",
    "gm +Das Brett stimmt nicht": "gm Das Brett stimmt nicht",
    "hilfe": "help",
    "partien": "games",
    "rangliste": "ratings",
    "regeln": "rules",
    "spiele": "games",
    "spielleitung +Bitte melde mich nach": "gm Bitte melde mich nach",
    "vormerken leeren": "queue clear",
    "wenn +vor 3 dann vor 2": "if forward 3 then forward 2",
    "revanche": "rematch",
    "rückgängig": "undo",
    "sag +Gut gespielt": "say Gut gespielt",
    "stopp": "stop",
    "urlaub +3d": "vacation 3d",
    "urlaub 7 Tage": "vacation 7 days",
    "urlaub aus": "vacation off",
    "urlaub bis +5.1.2027": "vacation until 5.1.2027",
    "urlaub vom 1.3. bis 14.3.": "vacation from 1.3. until 14.3",
    "urlaub stornieren": "vacation cancel",
    "aufgaben": "todo",
    "verlassen +dunes": "leave dunes",
    "verlauf": "history",
    "vormerken +vor 3 oder würfeln": "queue forward 3 or roll",
    "vormerken löschen": "queue clear",
    "vorschau +zurück 2": "preview back 2",
    "zuschauen +dunes": "watch dunes",
    "fahren": "ride",
    "bleiben": "stay",
}
TYPED_IN_GO = {
    "einverstanden": "agree",
    "nichts tot": "dead none",
    "tot +b5 c7": "dead b5 c7",
    "weiterspielen": "resume",
}
TYPED_IN_BACKGAMMON = {  # test_german_orders.py sends these.
    *("würfeln", "doppeln", "annehmen", "ablehnen", "automatik an", "automatik aus")
}
INSIDE_A_COMMAND = {"oder", "dann"}
TYPED_WHEN_UMPIRED = {
    *("== alle ==", "== niemand ==", "unentschieden", "Anweisungen:"),
    *("würfel 2w6", "2w6", "w20+3", "warte"),
}


@pytest.mark.parametrize("typed", TYPED)
def test_what_a_message_says_to_type_is_read_as_meant(typed):
    ours = "\n".join(de for _, de in entries())
    assert outcome(typed.replace("+", ""), sent=lambda: ours) == TYPED[typed]


@pytest.mark.parametrize("typed", TYPED_IN_GO)
def test_what_a_message_of_go_says_to_type_is_read_as_meant(typed):
    ours = "\n".join(de for _, de in entries())
    assert outcome(typed.replace("+", ""), "go", sent=lambda: ours) == TYPED_IN_GO[typed]


def test_what_the_messages_of_an_umpired_game_say_to_type_is_read_as_meant(club):
    club.configure(language="de")
    club.new("umpired", "krieg")
    club.reply("gm", "ja", club.reply("gm", "== alle ==\nLos\n== niemand ==\nGeheim"))
    assert "Los" in club.last("Ann") and "Geheim" not in club.last("Ann")
    answer = club.reply("Ann", "würfel 2w6\nwürfel w20+3\nwarte")
    assert all(text in answer for text in ("2d6 =", "1d20+3 =", "bis zu ihrer Frist offen"))
    assert "Anweisungen:\naufgeben" in club.reply("Ann", "Anweisungen:\naufgeben").text
    club.gm("close krieg")
    club.reply("gm", "ja", club.reply("gm", "== ergebnis ==\nunentschieden"))
    assert club.show("krieg")["result"] == "draw"
    assert english_in(" ".join(m.text for m in club.mails("Bob") + club.mails("gm"))) <= {"gm"}


def test_every_quoted_text_is_one_of_those_or_is_quoted_in_the_english_too():
    def bare(text):
        return re.sub(r" (?:\+.*|\{\w+\}|[A-Z]{2,})$", "", text)

    known = set(map(bare, TYPED | TYPED_IN_GO)) | INSIDE_A_COMMAND | {"senden"}
    known |= TYPED_WHEN_UMPIRED | TYPED_IN_BACKGAMMON
    strays = [
        text
        for en, de in entries()
        for text in quoted(de)
        if bare(text) not in known | set(map(bare, quoted(en)))
    ]
    assert strays == []


def commands_in(text):
    words = (TYPED_IN_GO.get(each, each) for each in quoted(text))  # Go has its own "resume".
    return {found.name for each in words if (found := named_command(each.lower()))}


def test_a_translation_names_the_commands_that_its_english_names():
    summaries = {command.summary: {name} for name, command in COMMANDS.items()}
    for en, de in entries():
        own = summaries.get(en, set())
        assert commands_in(de) | own == commands_in(en) | own, de


# The rules pages

EXAMPLES = {
    "desert": {
        "rot f7": "red f7",
        "setze rot auf f7": "red f7",
        "f7 rot": "red f7",
        "r f7": "red f7",
        "rot f7, blau g8": "red f7, blue g8",
        "extra rot f8": "extra red f8",
    },
    "timbuktu": {
        "vor 4": "forward 4",
        "würfeln": "roll",
        "zurück 3": "back 3",
        "karte ziehen": "draw",
        "vor 6 fahren": "forward 6 ride",
        "zurück 2 fahren": "back 2 ride",
        "fahren": "ride",
        "bleiben": "stay",
        "würfeln fahren": "roll ride",
        "würfeln bleiben": "roll stay",
        "fahren zurück": "ride back",
        "fahren jeep": "ride jeep",
        "fahren kanu": "ride canoe",
        "fahren nach 28": "ride to 28",
        "zurück 2 fahren jeep zurück": "back 2 ride jeep back",
    },
}


@both_games
def test_every_example_of_a_rules_page_is_read(ruleset):
    assert set(quoted(page(ruleset))) == set(EXAMPLES[ruleset])
    for text, order in EXAMPLES[ruleset].items():
        if not re.search("ride .", order):  # Those need a junction, as in test_timbuktu_tracks.py.
            assert outcome(text, ruleset, sent=lambda: page(ruleset)) == order


@both_games
def test_a_rules_page_keeps_up_with_the_english(ruleset):
    german, english = page(ruleset), page(ruleset, "en")

    def outline(text):
        return re.findall(r"(?m)^(?:#+|-|\||\*\*)", text)

    def facts(text):
        return set(re.findall(r"`[^`]+`|\b\d+\b", text))

    assert outline(german) == outline(english)
    assert facts(german) == facts(english)
    assert german.count("(Hausregel)") == english.count("(House)")
    options = {"desert": Desert, "timbuktu": Timbuktu}[ruleset].options
    assert [option.name for option in options if f"`{option.name}`" not in german] == []


@both_games
def test_a_rules_page_is_mailed_as_it_is_written(club, ruleset):
    club.configure(language="de")
    club.new(ruleset)
    mail = club.reply("Ann", "Regeln")
    assert mail.subject == "[dunes] Regeln"
    assert page(ruleset) in mail.text
    assert "<table" in mail.part("html")


def test_the_desert_page_gives_each_nomads_name_and_goal():
    for name, goal in GOAL.items():
        cells = (translate(NOMAD[name], "de"), name, translate(goal, "de"))
        assert re.search(r" +\| ".join(cells), page("desert"))


def test_the_timbuktu_page_gives_the_built_in_track():
    track = new(Timbuktu).table.track
    rows = [re.findall(r"\d+", line) for line in page("timbuktu").splitlines() if line[:2] == "| "]
    assert [tuple(map(int, row)) for row in rows[1:] if row] == [
        *(track.forward, track.back, track.snake, track.sun, track.oasis),
        *(sum(track.road, ()), sum(track.river, ())),
    ]


# Choosing German, and playing in it


@pytest.mark.parametrize("name", ["de", "Deutsch", "German"])
def test_a_player_chooses_german_and_goes_back(dunes, name):
    assert "Deine Mails kommen jetzt auf Deutsch." in dunes.reply("Ann", f"set language {name}")
    assert "Your mail now comes in English." in dunes.reply("Ann", "set language Englisch")


def test_the_setting_is_for_everyone_who_has_not_chosen(club):
    club.configure(language="de")
    club.new()
    first = club.last("Ann")
    assert first.subject == "[dunes] Du bist am Zug (1)"
    assert "Frist: Fr., 13. März 2026, 12:00 UTC" in first
    assert "Für jeden Zug hast du 3 Tage Zeit, dazu 1 Tag Nachfrist." in first
    assert '<html lang="de">' in first.part("html")
    assert "Willkommen!" in club.write("Zed", "Hallo?")
    assert "It is Ann's turn." in club.reply("Bob", "set language en")


def test_two_players_of_one_game_each_have_their_own_language(club):
    club.new("timbuktu")
    first = club.mover()
    second = "Bob" if first == "Ann" else "Ann"
    club.reply(first, "set language de")
    assert "Hat 4 Kamele bezahlt und Feld 3 erreicht." in club.reply(first, "vor 3")
    assert "Paid 4 camels and reached 3." in club.last(second)
    assert f"Kicked {first} back to 0." in club.reply(second, "forward 3")
    assert f"Hat {first} auf Feld 0 zurückgeworfen." in club.last(first)
    assert " SONNE " in club.last(first).text and " SUN " in club.last(second).text


def test_german_orders_are_played_refused_and_confirmed(club):
    club.configure(language="de")
    club.new()
    assert "stünde außerhalb des Bretts." in club.reply("Ann", "rot a1")
    place = club.hint().split()[1]
    assert "Bitte bestätigen" in club.write("Ann", f"rot {place}").subject
    assert "Es wurde nichts ausgeführt." in club.reply("Ann", "nein")
    assert club.turn() == 0
    club.reply("Ann", "Ja, bitte", club.write("Ann", f"rot {place}"))
    other = club.hint().split()[1]
    club.reply("Bob", f"Hallo Ann,\n\nich setze Grün auf {other}.\n\nViele Grüße\nBob")
    assert [entry["orders"] for entry in club.show()["log"]] == [f"red {place}", f"green {other}"]


def test_help_names_what_follows_a_command_in_german(club):
    club.configure(language="de")
    club.new()
    assert '"vacation DAUER"' in club.reply("Ann", "hilfe")
    assert 'Der Befehl lautet "preview ZUG".' in club.reply("Ann", "vorschau")


def test_a_sentence_is_wrapped_so_that_no_line_of_it_needs_quotes():
    def guard(line):
        return quote_if_command(None, line)

    line = "Für jeden Zug hast du 2 Tage Zeit, dazu 1 Tag Nachfrist. Danach wird die"
    assert wrap_guarded(f"{line} Spielleitung benachrichtigt.", guard) == [
        line.removesuffix(" die"),
        "die Spielleitung benachrichtigt.",
    ]
    assert wrap_guarded("x " + "y" * 70 + " hilfe", guard)[-1] != "hilfe"
    assert wrap_guarded("hilfe", guard) == ['"hilfe"']


# Whole stories

# Rulesets, settings and their values are written as they are typed.
NOTATION = words("desert timbuktu umpired en format plain html pictures on off all turn digest")
NOTATION |= {"daily", "extra"}  # The second is German too.


@cache
def english_words():
    english = [en for en, _ in entries()] + [page(name, "en") for name in EXAMPLES]
    german = [de for _, de in entries()] + [page(name) for name in EXAMPLES]
    return set().union(*map(words, english)) - set().union(*map(words, german)) - NOTATION


def english_in(text):
    return words(text) & english_words()


def shown(markup):
    return html.unescape(re.sub("(?s)<(style|script|code).*?</\\1>|<[^>]*>", " ", markup))


def assert_all_german(mails, names=""):
    """`names` are the story's own words, such as those of its games."""
    for mail in mails:
        for text in (mail.subject.partition("]")[2], mail.text, shown(mail.part("html") or "")):
            assert english_in(text) - words(names) == set(), mail
        assert max(map(len, mail.text.splitlines())) <= 72, mail
        if board := re.search(r"(?s)<pre[^>]*>(.*?)</pre>", mail.part("html") or ""):
            assert board[1].isascii() and html.unescape(board[1]).strip() in mail.text, mail


def with_new_words(mails):
    """The mails that say something which no earlier one said."""
    seen = set()
    for mail in mails:
        if not (said := set(re.findall(r"[^\W\d]{2,}", mail.text))) <= seen:
            seen |= said
            yield mail


def returns_of(mail, width):
    """The mail's text as it may come back with neither quote marks nor its marker line."""
    text = mail.text.partition("\n")[2]
    yield reply(text, is_new=True)
    for blocks in (text.split("\n"), text.split("\n\n")):
        yield reply("\n".join(textwrap.fill(block, width) for block in blocks), is_new=True)


def assert_none_is_a_command(mails, widths=range(21, 77, 3)):
    """Each mail is wrapped at the next of these widths."""
    for mail, width in zip(mails, cycle(widths)):
        position = "timbuktu" if "TIMBUKTU" in mail.text else "desert"
        for returned in returns_of(mail, width):
            found = reading(
                returned, position, is_gm=True, asked="resign", sent=lambda m=mail: m.text
            )
            assert (list(found.sure), list(found.doubtful), found.answer) == ([], [], None), mail


class GermanClub(Transcript):
    def confirmed(self, name, text):
        return self.reply(name, "ja", self.write(name, text))


@pytest.fixture(scope="module")
def program():
    """With a server of its own, a story always has the same dice."""
    with console() as run:
        yield run


@pytest.fixture
def verein(tmp_path, program, monkeypatch):
    example = property(lambda mail: re.search(r'Ein gültiger Zug wäre: "(.*?)"', mail.words)[1])
    monkeypatch.setattr(Mail, "example", example)
    club = GermanClub(tmp_path, Clock(), program)
    club.configure(language="de")
    return club


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [("desert", "--option modules=all --option map=river"), ("timbuktu", "")],
)
def test_a_whole_game_is_german(verein, ruleset, options):
    verein.new(ruleset, players="Ann bot bot", more=options)
    verein.play(1000)
    mails = verein.mails("Ann")
    assert len(mails) > 5 and mails[-1].subject == "[dunes] Die Partie ist zu Ende"
    assert all("<pre" in mail.part("html") for mail in mails)
    assert_all_german(mails, "test")
    assert_none_is_a_command(mails, widths=[20])
    assert_none_is_a_command(with_new_words(mails))


def test_a_month_of_commands_is_german(verein):
    test_transcripts.month(verein)
    boxes = sorted(verein.maildir("gm").parent.glob("*@*"))
    mails = [mail for box in boxes for mail in verein.mails(box.name)]
    assert len(mails) > 200
    assert_all_german(mails, "late gm chess")
    assert_none_is_a_command(with_new_words(mails))


@both_games
def test_the_web_pages_are_german(club, ruleset):
    club.configure(language="de")
    with web_side(club) as site:
        club.new(ruleset)
        club.skip(11 if ruleset == "desert" else 1)
        paths = ["", "ratings", "games/dunes", "replays/dunes", f"rules/{ruleset}", "nowhere"]
        links = [f"{site}/{path and path + '.html'}" for path in paths]
        for link in (*links, link_in(club.last(club.mover()))):
            markup = fetch(link).page
            assert 'lang="de"' in markup, link
            assert english_in(shown(markup)) <= {"outlook"}, link


def test_settings_have_german_names(dunes):
    answer = dunes.reply("Ann", "set Sprache Deutsch\nset zeitzone Europe/Berlin")
    assert "Du bist am Zug" in answer and "13:00 CET" in answer
