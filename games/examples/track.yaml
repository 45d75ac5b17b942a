# The track and rating card of Der Weg nach Timbuktu, as built in. To play the printed ones,
# change the numbers and use: --option track=games/examples/track.yaml
# The track is copied into the game file, so later changes here affect no running game.

# The last field, from 10 to 99. The start is field 0. Fields that are not listed are brown,
# and no field may be listed twice, except as a stop of several routes.
mask: 64

# Adventure fields. Each list is optional.
snake: [4, 19, 31, 46, 58]  # Left with a machete.
sun: [8, 23, 38, 50, 61]    # Left with a helmet.
oasis: [12, 27, 42, 54]     # Left with a tent.

# Change fields: a list of routes, each with two or more stops. Each list is optional.
# A ride goes to the route's next stop, forward or back. Routes may share a stop, as in
#   road: [[6, 17, 28], [44, 55]]
#   river: [[17, 33, 44]]
road: [[6, 17]]    # By jeep.
river: [[37, 48]]  # By canoe.

# The camels that 1 to 10 fields cost going forward, and earn going back.
# A roll of 11 or 12 costs the same as 10. A card so dear that the mask cannot be reached is refused.
forward: [1, 2, 4, 6, 9, 12, 16, 20, 25, 30]
back: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30]
