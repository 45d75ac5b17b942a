"""The known answers were worked out from `openssl dgst -sha256 -hmac seed`."""

import hashlib
import hmac
from collections import Counter
from itertools import permutations

from pbem.rules import Dice


def test_a_draw_is_the_first_eight_bytes_of_an_hmac_over_label_and_counter():
    dice = Dice("seed", "label")
    for counter in range(3):
        digest = hmac.new(b"seed", f"label:{counter}".encode(), hashlib.sha256).hexdigest()
        assert dice.below(2**64) == int(digest[:16], 16)


def test_known_rolls():
    dice = Dice("seed", "label")
    assert [dice.roll() for _ in range(10)] == [1, 6, 4, 5, 3, 5, 3, 3, 3, 4]
    assert dice.draws == 10


def test_known_shuffle_and_choice():
    assert "".join(Dice("seed", "label").shuffled("abcdef")) == "cfdeba"
    assert Dice("seed", "label").choice("abcdef") == "a"


def test_seed_and_label_both_change_the_stream():
    streams = [Dice("a", "x"), Dice("a", "y"), Dice("b", "x")]
    assert len({dice.below(2**64) for dice in streams}) == 3


def test_a_draw_that_would_bias_the_result_is_rejected():
    limit, raw, dice = 2**63 + 1, Dice("seed"), Dice("seed")
    kept = [number for number in (raw.below(2**64) for _ in range(40)) if number < limit]
    assert len(kept) < 40
    assert [dice.below(limit) for _ in kept] == kept


def test_every_order_of_a_shuffle_is_about_equally_likely():
    dice = Dice("seed")
    seen = Counter(tuple(dice.shuffled("abc")) for _ in range(3000))
    assert all(430 < seen[order] < 570 for order in permutations("abc"))
