# The djinn deck of Through the Desert, as built in. To play another mix, change the list and
# use: --option djinn_deck=games/examples/djinns.yaml
# A deck has at least two cards. List a card once for each copy.
cards: [
  red, green, blue, yellow, purple,                 # Place at least one camel of this colour.
  no red, no green, no blue, no yellow, no purple,  # Place none of this colour.
  three, three, three,                              # Place three camels.
  one, one, one,                                    # Place one camel.
]
