"""The server's features. Importing this declares all their commands."""

from pbem.engine.transaction import Feature
from pbem.gm.feature import GmFeature
from pbem.lobbies.feature import LobbiesFeature
from pbem.members.feature import MembersFeature
from pbem.notify.feature import DigestFeature
from pbem.player.feature import PlayerFeature
from pbem.tournaments.feature import TournamentsFeature
from pbem.umpiring.feature import UmpiringFeature

# Tournaments come before members, so that an entrant who leaves resigns before a bot gets the seat.
FEATURES: tuple[Feature, ...] = (
    TournamentsFeature(),
    LobbiesFeature(),
    DigestFeature(),
    MembersFeature(),
    PlayerFeature(),
    GmFeature(),
    UmpiringFeature(),
)
