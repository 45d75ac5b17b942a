# A range in the middle serves as fence for enclosures on both sides.
rows:
  - "##w....#w.....##"
  - "#.........w.w..#"
  - "w.O.w.B..O.w.w.w"
  - ".w.....w........"
  - "...w........w.O."
  - ".w....w#w......."
  - "....w.####B.w.w."
  - "..w..w.w#......w"
  - "#..w.....O..w..#"
  - "w.....B........w"
  - "..O........w.O.."
  - ".w.w..w.w......."
  - "................"
  - ".w..w..w.w.w..w."
  - ".............w.."
  - "#w.w..O...w....#"
  - "##......#..w..##"
small_rows: 13
villages:
  north: [k1, l1]
  west: [a6, a7]
  east: [p6, p7]
  southwest: [a12, a13]
