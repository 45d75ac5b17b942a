# The cards from which two are dealt. The rules page gives each one's goal.
cards: [oases, river, mountain, rim, palms, water, area, enclosures, long, even]
