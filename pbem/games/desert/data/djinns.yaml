# A colour: at least one camel of it. "no" and a colour: none of it. three, one: that many camels.
cards: [red, green, blue, yellow, purple,
        no red, no green, no blue, no yellow, no purple,
        three, three, three, one, one, one]
