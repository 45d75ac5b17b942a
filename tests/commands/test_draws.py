"""Draws by agreement."""

import pytest

from tests import auction


@pytest.fixture(autouse=True)
def installed():
    with auction.installed(auction=auction.Discreet):
        yield


@pytest.fixture
def sale(club):
    club.new("auction", "sale")
    return club


def result(club):
    return club.show("sale")["result"]


@pytest.mark.parametrize("answer", ["yes", "I accept", "offer draw", "Agreed, thanks", "ja"])
def test_an_offer_that_is_accepted_ends_the_game(sale, answer):
    sale.reply("Ann", "bid 3\noffer draw")
    assert sale.last("Bob").subject == "[sale] Ann offers a draw" and result(sale) is None
    sale.reply("Bob", answer)
    assert result(sale) == "draw" and sale.show("sale")["winners"] == []
    assert "It is a draw." in sale.last("Ann") and "agreed to a draw" in sale.last("Ann")
    sale.ok("verify sale")


@pytest.mark.parametrize("answer", ["no", "bid 4"])
def test_a_no_or_a_turn_declines(sale, answer):
    sale.reply("Ann", "bid 3\noffer draw")
    offer = sale.last("Bob")
    sale.reply("Bob", answer)
    sale.reply("Bob", "yes", offer)
    assert result(sale) is None


def test_an_offer_outlasts_its_makers_own_turn(sale):
    sale.reply("Ann", "offer draw")
    offer = sale.last("Bob")
    sale.reply("Ann", "bid 3")
    sale.reply("Bob", "yes", offer)
    assert result(sale) == "draw"


def test_a_yes_to_an_old_offer_does_not_accept_a_new_one(sale):
    sale.reply("Ann", "bid 3\noffer draw")
    old = sale.last("Bob")
    sale.reply("Bob", "bid 4", sale.mails("Bob")[0])
    sale.reply("Ann", "offer draw")
    assert "That offer is closed." in sale.reply("Bob", "yes", old) and result(sale) is None


def test_every_player_must_agree(club):
    club.new("auction", "sale", "Ann Bob Cy")
    club.reply("Ann", "offer draw")
    assert "already agreed" in club.reply("Ann", "offer draw")
    assert "The draw now waits for: Cy." in club.reply("Bob", "yes") and result(club) is None
    club.reply("Cy", "yes")
    assert result(club) == "draw"


@pytest.mark.parametrize("words", ["I offer a draw.", "How about a draw?", "Ich biete Remis an"])
def test_an_offer_in_other_words_is_asked_about(sale, words):
    assert "You would offer a draw." in sale.reply("Ann", words)
    sale.reply("Ann", "yes")
    assert "Ann offers a draw" in sale.last("Bob")


def test_a_rewind_takes_the_draw_back(sale):
    sale.reply("Ann", "bid 3\noffer draw")
    sale.reply("Bob", "yes")
    sale.gm("rewind sale --to 1")
    assert result(sale) is None and sale.mover("sale") == "Bob"


def test_a_bot_never_agrees(club):
    club.new("auction", "sale", "Ann bot")
    assert "A bot never agrees to a draw." in club.reply("Ann", "offer draw")


def test_a_game_without_draws_says_so(dunes):
    assert "has no draw by agreement" in dunes.reply("Ann", "offer draw")


@pytest.mark.parametrize("mails", [["offer draw", "bid 3"], ["offer draw\nbid 3"]])
def test_the_turn_mail_that_follows_an_offer_carries_it_once(sale, mails):
    for text in mails:
        sale.reply("Ann", text)
    assert sale.last("Bob").words.count("Ann offers a draw.") == 1
    sale.reply("Bob", "yes")
    assert result(sale) == "draw"


@pytest.mark.parametrize("words", ["accept draw", "I accept your draw offer", "Remis angenommen"])
def test_an_offer_can_be_accepted_from_another_mail(sale, words):
    sale.reply("Ann", "offer draw")
    assert "accept the draw that is on offer" in sale.reply("Bob", words, sale.mails("Bob")[0])
    sale.reply("Bob", "yes")
    assert result(sale) == "draw"


@pytest.mark.parametrize(
    ("template", "shown"),
    [("Won by {{ game.winners }}.", "It is a draw."), ("A {{ game.result.kind }}!", "A draw!")],
)
def test_a_gms_headline_tells_of_a_draw_only_if_it_knows_them(sale, tmp_path, template, shown):
    (folder := tmp_path / "own").mkdir()
    sale.reply("Ann", "offer draw")
    (folder / "headline.txt.j2").write_text(template)
    sale.configure(templates_dir=str(folder))
    assert shown in sale.reply("Bob", "yes")
