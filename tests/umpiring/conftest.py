import pytest

from tests.umpiring.helpers import OPENING, report


@pytest.fixture
def war(club):
    """Round 1 of an umpired game of Ann, Bob and Cy is open. The GM umpires."""
    club.new("umpired", "war", "Ann Bob Cy", "--deadline 2d --grace 1h")
    assert report(club, OPENING).status == 0
    return club
