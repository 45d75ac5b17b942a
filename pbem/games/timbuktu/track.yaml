# The start is field 0. Fields that are not listed are brown.
mask: 64
snake: [4, 19, 31, 46, 58]
sun: [8, 23, 38, 50, 61]
oasis: [12, 27, 42, 54]
road: [[6, 17]]
river: [[37, 48]]
# Camels for 1 to 10 fields. A roll of 11 or 12 costs the same as 10.
forward: [1, 2, 4, 6, 9, 12, 16, 20, 25, 30]
back: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30]
