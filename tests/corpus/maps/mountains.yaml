# The map under the corpus' Desert positions. Never change it: the replies name its hexes.
rows:
  - "##w....#.w....##"
  - "#..w..w.......w#"
  - "w...........w..w"
  - "..O...w.O.w..O.."
  - ".....w.w.......w"
  - ".w.....#...B...."
  - "....B.####......"
  - ".w.w...w#..w..w."
  - "#....w...w.....#"
  - "w.w....B.....w.."
  - ".w.O.w.....O...."
  - "........w......w"
  - ".w.w...w...w.w.."
  - "................"
  - "w....O..w.w.O..."
  - "#......w.w.w..w#"
  - "##w..w..#....w##"
small_rows: 13
villages:
  north: [k1, l1]
  west: [a6, a7]
  east: [p6, p7]
  southwest: [a12, a13]
