# A map for Through the Desert. Use it with: --option map=games/examples/map.yaml
# The map is copied into the game file, so later changes here affect no running game.
#
# One character is one hex. Columns are a, b, c... (up to 26), rows 1, 2, 3... (up to 40).
#
#   .      sand                        w   water site: gets a random token
#   #      mountain, or off the board  O   oasis site: five get a palm, the rest a token
#   1 2 3  water of that fixed value   B   bazaar site: sand without the bazaars module
#   P      a fixed palm
#
# Hexes are flat-topped, and columns b, d, f... sit half a hex lower. So a2 touches
# a1 a3 b1 b2, and b2 touches b1 b3 a2 a3 c2 c3.
#
# Any number of sites will do, but every leader needs a hex of sand that touches no palm or
# bazaar. With leaders=auto, no two of those hexes may touch, and none may touch an oasis site.
# Mountains that do not connect to the edge are the central range.
# Quote the rows, since # starts a comment, and give them all the same length.
rows:
  #  abcdefghijkl
  - "#..w...w...#"  # 1
  - "..O...w..O.."  # 2
  - "w...w......3"  # 3
  - "...##...B..."  # 4
  - ".w..#..w...w"  # 5
  - "..B......P.."  # 6
  - "w...O..w...."  # 7
  - "..w.......w."  # 8
  - "2....w..O..."  # 9
  - "..O.......w."  # 10
  - "#...w..1...#"  # 11

# Optional: 2 or 3 players use only this many rows.
small_rows: 8

# Optional: each pair is two neighbouring hexes with the river between them.
# This river runs down between columns f and g.
river: [
  [f1, g1], [f1, g2], [f2, g2], [f2, g3], [f3, g3], [f3, g4], [f4, g4],
  [f4, g5], [f5, g5], [f5, g6], [f6, g6], [f6, g7], [f7, g7], [f7, g8],
  [f8, g8], [f8, g9], [f9, g9], [f9, g10], [f10, g10], [f10, g11], [f11, g11],
]

# Optional, for the bazaars module: the hexes that touch each village.
villages:
  west: [a4, a5]
  east: [l6, l7]
