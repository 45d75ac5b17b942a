# The rival nomads of Through the Desert, as built in. To deal from fewer, shorten the list and
# use: --option nomad_deck=games/examples/nomads.yaml
# A deck has at least two cards that suit the map, and no card twice. These ten are all the
# goals that there are. Leaders count as camels.
cards:
  - oases       # Most oases scored.
  - river       # Most camels beside the river. Left out on a map without one.
  - mountain    # Most camels beside the central range. Left out on a map without one.
  - rim         # Most camels on the rim.
  - palms       # Most camels beside palms.
  - water       # Most water tokens.
  - area        # Most enclosed hexes.
  - enclosures  # Most enclosures.
  - long        # Largest single caravan.
  - even        # Largest smallest caravan.
