"""Catalogues, and templates in another language. "xx" puts every wording in brackets."""

import html
import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import pbem
from pbem.errors import Refusal
from pbem.games.desert import Desert
from pbem.games.timbuktu import Timbuktu
from pbem.match.view import News, View
from pbem.render import catalogue
from pbem.render.board import Board
from pbem.render.body import Body, Content
from pbem.render.catalogue import languages, translate
from pbem.render.extraction import extract, update
from pbem.render.templates import Templates
from pbem.rules import Dice, joined, msg, not_one_of, plural
from pbem.text import names, times
from pbem.text.messages import mapped, pack, unpack
from tests.rules.games import new, write
from tests.webrig import fetch, link_in, web_side

HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);\\n"

"""


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    folder, po = tmp_path_factory.mktemp("locale"), Catalog(fuzzy=False)
    for message in list(extract())[1:]:
        many = message.pluralizable
        po.add(message.id, [f"«{id}»" for id in message.id] if many else f"«{message.id}»")
    with (folder / "xx.po").open("wb") as file:
        write_po(file, po)
    return folder


@pytest.fixture
def xx(bracketed, monkeypatch):
    """On a board too, where the brackets would otherwise become ASCII."""
    monkeypatch.setattr("pbem.render.wording.ascii_wording", catalogue.wording)
    monkeypatch.setattr(catalogue, "LOCALE", bracketed)


@pytest.fixture
def yy(tmp_path, monkeypatch):
    """Writes the catalogue of the language "yy"."""
    monkeypatch.setattr(catalogue, "LOCALE", tmp_path)
    return lambda entries: (tmp_path / "yy.po").write_text(HEADER + entries, "utf-8")


def outside_brackets(text):
    """The words of three letters or more that were not translated."""
    while (less := re.sub("«[^«»]*»", " ", text)) != text:
        text = less
    return set(re.findall(r"\b[A-Za-z]{3,}\b", text))


def untranslated_arguments(message):
    """The words that a message holds as plain text, other than in orders."""
    if isinstance(message, dict):
        inner = (value for key, value in message.items() if key not in ("id", "orders"))
        return set().union(*map(untranslated_arguments, inner))
    if isinstance(message, list):
        return set().union(*map(untranslated_arguments, message))
    return set(re.findall("[A-Za-z]{3,}", str(message)))


def assert_all_translated(message):
    assert not untranslated_arguments(pack(message))
    assert not outside_brackets(translate(unpack(pack(message)), "xx")) - ORDER_WORDS


ORDER_WORDS = {"forward", "back", "roll", "draw", "ride", "stay"}
GAMES = [
    (Desert, 5, {"modules": "all", "map": "river"}),
    (Desert, 2, {}),
    (Timbuktu, 4, {}),
]


def content_of(game, turn):
    rules, seat, over = game.rules, game.to_move or 1, game.to_move is None
    seats = range(1, len(game.scores) + 1)
    view = View(
        **dict.fromkeys(View.__struct_fields__)
        | {
            "name": "g1",
            "ruleset": type(rules).__name__.lower(),
            "title": rules.title,
            "turn": turn,
            "names": {n: f"P{n}" for n in seats},
            "seat": seat,
            "to_move": game.to_move,
            "over": over,
            "winners": [1, 2] if over else [],
            "standings": list(enumerate(game.scores, 1)) if over else [],
            "absent": {1: "away", 2: "resigned"},
            "table": game.table,
            "hands": {n: game.hand(n) for n in seats},
            "queue": ["roll"],
            "is_asked": not over,
            "example": None if over else "roll",
            "choices": [] if over else list(rules.choices(game.table, game.hand(seat))),
            "seed_hash": "00",
            "seed": "11" if over else None,
        }
    )
    news = [News(times.span(turn * 4000), joined(event.text for event in game.events))]
    board = Board(Templates(None), rules, view)
    deadline = times.moment(turn * 1e6, "UTC")
    return Content([rules.title], view, board, news, deadline, show_hash=True)


@pytest.mark.parametrize(("ruleset", "players", "options"), GAMES)
def test_no_english_is_left_in_the_mails_of_a_whole_game(xx, ruleset, players, options):
    opening = new(ruleset, players, **options)
    for turn, game in enumerate([opening, *opening.turns("any_turn" if options else "bot")]):
        for event in game.events:
            assert_all_translated(event.text)
        if turn % 6 and game.to_move:
            continue
        content = content_of(game, turn)
        for _, effect in content.view.choices:
            assert_all_translated(effect)
        report = Body(Templates(None), content, language="xx")
        page = report.html(True, "a@example.org", "")
        assert '<html lang="xx">' in page
        for text in (report.text(), html.unescape(re.sub("<[^>]*>", "", page))):
            left = outside_brackets(text) - ORDER_WORDS - {"pbem"}
            assert left <= set(getattr(game.table, "villages", ()))
            assert not re.search(r"(?<!«)\b(?:tent|jeep|helmet|purple)\b(?!»)", nouns(text))


def nouns(text):
    """The lines that list cards or colours."""
    return "\n".join(re.findall(r"«(?:Cards:|Leaders to place:|Supply:).*", text))


@pytest.mark.parametrize(("ruleset", "players", "options"), GAMES)
def test_every_refusal_is_a_message_all_through(xx, ruleset, players, options):
    dice, refused = Dice("wrong"), set()
    for game in new(ruleset, players, **options).turns("any_turn" if options else "bot"):
        for _ in range(3):
            if ruleset is Desert:
                colour = dice.choice(["red", "blue", "extra green"])
                turn = f"{colour} {dice.choice('abcdefghijklmn')}{dice.roll(14)}"
            else:
                turn = dice.choice(["ride", "back 9", f"forward {dice.roll(11)} ride"])
            try:
                game.play(turn)
            except Refusal as refusal:
                assert_all_translated(refusal.message)
                refused.add(re.sub(r"\w*\d+", "", str(refusal))[:60])
    assert len(refused) > 5


@pytest.mark.parametrize(
    "check", [names.game_name, names.address, times.seconds, times.time_limit, times.zone_named]
)
def test_refusals_of_names_and_times_are_translated(xx, check):
    with pytest.raises(Refusal) as refusal:
        check("Berlyn!")
    assert outside_brackets(translate(refusal.value.message, "xx")) == set()


def test_a_wrong_word_gets_a_whole_sentence_for_its_noun(xx):
    assert translate(not_one_of("game", "dune", ["dunes"]), "xx") == (
        '«There is no game "dune".» «Did you mean "dunes"?» «Choose from: dunes.»'
    )
    assert translate(not_one_of(msg("tent"), "x", []), "xx") == '«There is no «tent» "x".»'


def test_times_are_made_of_messages(xx):
    assert translate(times.span(90_000), "xx") == "«1 day» «1 hour»"
    assert translate(times.moment(0, "UTC"), "xx") == "««Thu» 1 «Jan» 1970 00:00 UTC»"


def test_help_and_welcome_are_translated(xx):
    groups = {msg("tent"): [SimpleNamespace(usage="go", summary=msg("jeep"))]}
    templates = Templates(None)
    text = templates.render("help.txt.j2", "xx", groups=groups, rulesets=["desert"])
    text += templates.render("welcome.txt.j2", "xx", titles=[Desert.title], may_join=False)
    assert outside_brackets(text) == set()
    assert "«TENT»:" in text
    assert "«Through the Desert»" in text


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_the_web_pages_are_translated(xx, club, ruleset):
    club.configure(language="xx", name="C")
    with web_side(club) as site:
        club.new(ruleset, "g1", "P1 P2")
        club.new(ruleset, "g2", "P1 P2")
        club.gm("end g2")
        seat = link_in(club.last(club.mover("g1"), "g1"))
        turn = f"&do={quote(club.hint('g1').removesuffix(' ride'))}"
        paths = ["/", "/ratings.html", "/games/g2.html", "/nothing", "/replays/g2.html"]
        pages = [fetch(url) for url in (seat, seat + turn, *(site + path for path in paths))]
    for answer in pages:
        labels = re.findall('(?:alt|aria-label)="(.*?)"', answer.page)
        prose = answer._replace(page=re.sub(r"(?s)<(code|pre|title)\b.*?</\1>", "", answer.page))
        assert outside_brackets(" ".join([prose.words, *labels])) <= {"Gmail", "Outlook", "Yahoo"}
    data = json.loads(re.search('application/json">(.*)</script>', pages[-1].page)[1])
    assert data["words"]["turn"] == "«Turn {turn} of 0»"
    assert outside_brackets(" ".join(data["words"].values())) == set()


def test_a_stored_plural_finds_its_form_by_its_number(yy):
    forms = 'msgstr[0] "un"\nmsgstr[1] "{n} du"\nmsgstr[2] "{n} mu"'
    yy(f'msgid "{{n}} ox"\nmsgid_plural "{{n}} oxen"\n{forms}')
    stored = [unpack(pack(plural("{n} ox", "{n} oxen", n))) for n in (1, 2, 5)]
    assert [translate(message, "yy") for message in stored] == ["un", "2 du", "5 mu"]
    assert languages() == ["en", "yy"]


@pytest.mark.parametrize(
    "entries",
    [
        "",
        'msgid "Hi {who}."\nmsgstr ""',
        '#, fuzzy\nmsgid "Hi {who}."\nmsgstr "Ho {who}."',
        'msgid "Hi {who}."\nmsgstr "Ho {wer}."',
        'msgid "Hi {who}."\nmsgstr "Ho."',
        "this is no catalogue",
    ],
)
def test_english_stands_in_for_an_entry_that_is_not_fit(yy, entries):
    yy(entries)
    assert translate(msg("Hi {who}.", who="Ann"), "yy") == "Hi Ann."


def test_a_catalogue_saved_on_windows_is_read(yy, tmp_path):
    text = HEADER + 'msgid "river"\nmsgstr "Flüsschen"\n'
    (tmp_path / "yy.po").write_text(text, "utf-8-sig", newline="\r\n")
    assert translate(msg("river"), "yy") == "Flüsschen"


def test_plain_text_and_names_are_never_translated(xx):
    message = mapped(msg("Drew {card}.", card="{2}"), lambda _: "tent")
    assert [translate(text, "xx") for text in ("tent", message)] == ["tent", "«Drew tent.»"]
    assert translate(msg("tent"), "../nowhere") == "tent"


def test_a_plug_in_brings_its_own_catalogue(xx, tmp_path, monkeypatch):
    write(tmp_path, HEADER + 'msgid "Trump!"\nmsgstr "Atout!"', "xx.po")
    monkeypatch.setattr(Timbuktu, "catalogues", tmp_path)
    assert translate(joined([msg("Trump!"), msg("tent")]), "xx") == "Atout! «tent»"


def test_an_override_prints_messages_in_the_language_and_escapes_arguments(yy, tmp_path):
    yy('msgid "red ox"\nmsgstr "roter Ochs"\n\nmsgid "Hi {who}."\nmsgstr "<\'{who}\'>"')
    write(tmp_path, "{% macro say(x) %}{{ x }}{% endmacro %}", "parts.j2")
    source = '{% from "parts.j2" import say %}{{ say(x) }}|{{ x | capitalize }}|{{ [x] | join }}|'
    write(tmp_path, source + '{{ msg("Hi {who}.", who="<i>") }}', "a.html.j2")
    text = Templates(str(tmp_path)).render("a.html.j2", "yy", x=msg("red ox"))
    assert text == "roter Ochs|Roter Ochs|roter Ochs|&lt;'&lt;i&gt;'&gt;"


def test_a_rules_page_in_the_language_comes_first(tmp_path):
    (tmp_path / "desert").mkdir()
    write(tmp_path, "Regeln", "desert/rules.yy.md")
    templates = Templates(str(tmp_path))
    assert templates.render("desert/rules.md", "yy") == "Regeln"
    assert "camel" in templates.render("desert/rules.md")
    assert "camel" in templates.rules_page("timbuktu", "yy")


def test_the_gms_own_rules_page_comes_before_a_shipped_translation(tmp_path, monkeypatch):
    (tmp_path / "own" / "timbuktu").mkdir(parents=True)
    write(tmp_path, "Regeln", "rules.yy.md")
    monkeypatch.setattr(Timbuktu, "templates", tmp_path)
    assert Templates(str(tmp_path / "own")).rules_page("timbuktu", "yy") == "Regeln"
    write(tmp_path, "House rules", "own/timbuktu/rules.md")
    assert Templates(str(tmp_path / "own")).rules_page("timbuktu", "yy") == "House rules"


def test_a_translated_board_is_ascii_and_keeps_its_shape(yy):
    legend = "To go along a route: road needs a jeep, river a canoe."
    words = {
        "road": "Straße",
        "SNAKE": "SCHLANGE",
        "SUN": "СОЛНЦЕ",
        "START: {seats}": "DÉPART: {seats}",
        "Back earns:": "Rückwärts bringt:",
        legend: "„Für“ " + "Flüsse " * 12,
        "Cards in the pile: {cards}": "Übrig: {cards}",
    }
    yy("\n\n".join(f'msgid "{id}"\nmsgstr "{text}"' for id, text in words.items()))
    board = content_of(new(Timbuktu), 0).board.for_reader(None, "yy")
    text = "\n".join(board.lines)
    assert text.isascii()
    assert max(map(len, board.lines)) <= 72
    assert {len(line) for line in board.lines if line.startswith(("|", "+"))} == {65}
    for expected in ("Strasse", "SCHLANG>", " SUN ", "DEPART: [1] [2]", '"Fuer" Fluesse'):
        assert expected in text
    assert text.count("Fluesse") == 12
    assert board.lines[-1].startswith("Rueckwaerts bringt:   3   6")
    assert board.lines[-2].startswith("Forward costs:        1   2")
    assert board.facts[-1] == "Übrig: 20"


def test_the_picture_is_drawn_once_for_each_language(xx):
    board = content_of(new(Timbuktu), 0).board
    assert board.for_reader(None, "xx").png is board.for_reader(None, "xx").png is not None
    assert (board.facts[-1][:5], board.for_reader(None, "xx").facts[-1][:5]) == ("Cards", "«Card")


def test_updating_a_catalogue_keeps_translations_and_finds_nested_calls(tmp_path):
    write(tmp_path, 'msg("A {b}", b=f(rules.plural("{n} c", "{n} cs", 2)), d=msg(e))', "a.py")
    write(tmp_path, '{{ msg("Old") }}', "a.txt.j2")
    path = write(
        tmp_path, HEADER + 'msgid "Old"\nmsgstr "Alt"\n\nmsgid "Gone"\nmsgstr "Weg"', "yy.po"
    )
    update(path, extract([tmp_path]))
    with path.open("rb") as file:
        found = {message.id: message.string for message in list(read_po(file))[1:]}
    assert found.keys() == {"A {b}", ("{n} c", "{n} cs"), "Old"}
    assert found["Old"] == "Alt"
    assert f"#: {tmp_path.name}/a.py\n" in path.read_text()


def test_no_english_form_belongs_to_two_messages():
    owners = defaultdict(list)
    for message in extract():
        for form in set(message.id) if message.pluralizable else [message.id]:
            owners[form].append(message.id)
    assert [ids for ids in owners.values() if len(ids) > 1] == []


def test_an_english_mail_loads_nothing_that_it_does_not_use():
    script = (
        "import sys; from pbem.render import body, templates;"
        "templates.Templates(None).rules_page('timbuktu'); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "pbem.games.timbuktu" in loaded
    assert not loaded & {"babel", "PIL", "difflib", "markdown_it"}
    assert not loaded & {"pbem.games.desert", "pbem.games.timbuktu.bot"}


def test_one_file_teaches_the_reader_a_language(tmp_path):
    pytest.importorskip("chess")
    folder = shutil.copytree(Path(pbem.__file__).parent / "locale", tmp_path / "locale")
    (folder / "fr.toml").write_text(
        '[phrases]\ngreeting = "salut"\nclaim = "je joue"\n[commands]\nboard = "plateau"\n'
        '[games."Chess".details]\nknight = "cavalier"\n'
    )
    script = (
        "import sys, pathlib, pbem.text.languages as files\n"
        "files.FOLDER = pathlib.Path(sys.argv[1])\n"
        "from tests.reading.replies import outcome\n"
        "print(outcome('Salut Bob, je joue cavalier g5\\n\\nplateau', 'chess'))"
    )
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True)
    assert done.stdout == "Ng5; board\n", done.stderr
