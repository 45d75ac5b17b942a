"""Frames around an order, by kind: those in which it is not meant, and those in which it is.

A model wrote them. `@` stands for the order, and ` / ` parts one frame from the next.
"""

import pytest

from tests.reading.replies import outcome, reading, turn_in

TAKEN_BACK = """Belay that. / Junk that. / Bin that one. / On reflection, no. / Ignore me.
    That was a joke. / I withdraw the move. / Oops, wrong window. / The cat typed that.
    I didn't mean it. / Please don't process this. / Sent too soon. / Hit send by accident.
    Let me sleep on it. / I need more time. / Don't count that. / Not! / Psych! / Yeah, right.
    Consider that void. / Pretend you never saw that. / I spoke too soon. / Still mulling it over.
    My real move follows. / That's for our other match. / Stop, I miscounted. / Leave it for now.
    I have changed my mind. / Hmm, I'm having doubts. / Nah. / Back to the drawing board.
    Actually I hate that. / Actually I want the opposite. / Hold your horses. / Rewind!
    Do nothing with this. / Take no action. / No, that's silly. / Or maybe not. / Forget the above.
    Nein, lass mal. / War nur ein Scherz. / Bitte ignorieren. / Das gilt nicht. / Halt, stopp!
    Ich ziehe den Zug zurück. / Hab mich verzählt. / Das war ein Versehen. / Ich überlege noch.
    Bitte noch nicht werten. / Lieber doch nicht. / Das war nicht ernst gemeint. / Kleiner Spaß.
    oh no, silly me / Damn, the snake. / I unsay that. / That was daft. / That move is off.
    I want it back. / Mist, die Schlange. / Das widerrufe ich. / Das war Murks.
    Er. / Getting cold feet. / Leave things as they are. / I'll mail again tonight. / I wish!
    My finger slipped on the send button. / Please treat the line above as a rough sketch.
    Ah, I see now that it loses. / Sorry, my toddler got hold of the phone. / Do not act on this.
    Having looked again, I'd sooner not. / That isn't what I want. / Hmm, better not.
    Give me another day. / Keep that in reserve. / Just an idea for now. / Stop the presses!
    I'm not ready.
    Nichts davon gilt. / Bitte nichts unternehmen. / Ich brauche noch einen Tag. / Kommando zurück.
    Ach, das ist doch Mist. / Ich bin noch nicht so weit. / Lasst mich stehen, wo ich bin."""
CONDITIONS = """Provided Bob stays put. / Only with Bob's blessing. / Subject to my wife's approval.
    But only after Bob has moved. / As long as it is free. / Assuming I have the camels.
    Should Bob move away, that is. / But not before Friday. / Once Bob agrees. / Pending a ruling.
    That is for next turn. / Starting tomorrow. / Camels permitting.
    On the proviso that it's free.
    Aber erst morgen. / Vorausgesetzt, es reicht. / Aber nur mit Bobs Segen. / Sofern erlaubt."""
QUESTIONS = """is that allowed / would that work / any good / what do you reckon / good idea or not
    Can I afford it / Does that work / Yes or no / Not sure that works / Tell me if that's legal
    Just checking the syntax / geht das / was meint ihr / wäre das erlaubt / oder lieber nicht"""
STORIES = """That's what Bob did. / That was my last move. / Says the bot. / Said no one ever.
    That is how I lost last time. / Or so my son tells me. / Bob's words, not mine."""
LEADS = """Bob wrote: / My son suggests: / The bot's choice: / Rejected: / Last week: / Draft:
    What I won't do: / Worst case: / My previous move: / My first instinct: / My backup plan:
    Don't play this yet. / Just thinking aloud. / Suppose I did this. / Hypothetically:
    Mein letzter Zug: / Bob schrieb: / Nur als Beispiel: / Mein Plan B: / My dream move:"""
SENTENCES = """can i go @ / is @ any good / wonder if @ works / not sure about @ / @ or not
    I doubt I'll play @ / Bob thinks I'll play @ / no way I'll play @ / I'll skip @ / I'll regret @
    Bob says, @ / According to Bob, @ / In my dreams, @ / Ideally, @ / Normally, I play @
    Every game, I play @ / Each time he kicks me, I play @ / Once Bob moves, I'll play @
    Come Friday, I'll play @ / Next turn, @ / Bob, @ / Bob, try @ / Your best bet, @
    @, he said / @, my foot / @, in another life / @, ideally / @, pending approval / @, not
    @, camels permitting / @, what a cheek / @, really / @, seriously / @, says Bob / @, you say
    @, that was the plan / @, eh / @, or so I thought / @ to win is a classic / @, right
    @, I wish / @, tomorrow / @, but not yet / @, the classic beginner's error / @, huh
    @. Typical Bob. / @. How original. / @. You always do that. / @. Really? / @. Bold.
    @. Well played, Bob. / @. Who does that? / @. I can't believe you did that. / @. Ouch.
    Guess what Bob played. @. / Bob has moved. @. / My sister always opens the same way. @.
    I had a dream. @. / Worst move ever. @. / Here is what beat me. @. / Oh sure, @, great idea
    Bob may kick me. Then I'll play @. / Say Bob kicks me. I'll play @. / Anything at all but @
    Bob kicked me, so I played @ / He was short of camels, so @
    My tip for Bob: @ / Note to self: @ / Option one: @ / I'll play @ when pigs fly
    I'll play @, said the fool / I'll play @ once you pay up / I'll play @, some other time
    Bob: I'll play @ / Bob wrote, I'll play @ / You promised: I'll play @ / > @
    @ wäre schön / darf ich @ / Bob meint, @ / Laut Bob @ / @, meinte Bob / @, oder / @, gell
    @, von wegen / Im Traum, @ / @, aber erst nächste Runde / Beim letzten Mal, @ / @, ne
    "I'll play @" / Bob's mail ended with "I'll play @" / My move was "@" / @ sorry, daft idea"""
TALK = """Roll the dice, Bob. / Go back 2, Bob / I'm 3 ahead / only 4 ahead / draw a card, any card
    Drive safe / big roll / Forward 3. Too expensive. / First thought, forward 3 / vor 3, zu teuer
    Würfel mal, Feigling / Roll, they said. / One step forward, two steps back / Back in 5"""
SPLIT = [
    "@\n\n...is what a fool would send.",
    "My aunt once sent\n\n@",
    "He opened with...\n\n@",
    "Bob chose\n\n@\n\nand lost.",
]
MEANT = """Busy day, @ / @, need the points / Can't think of anything better, so @ / @ 😎 take that
    Sorry, was away all week. @. / @. The kids are finally asleep. / What the heck, @
    I'm away until Monday. I'll play @. / @ to annoy you / @ and Bob can weep / Put me down for @
    After much deliberation: @ / My move this week: @ / @, nothing fancy / @, I'm in a rush
    I thought about it all night, but I'll play @ / @. That should keep you busy!
    Bin im Stress, @ / Meine Wahl: @ / @, mal sehen was passiert / @. Das Wetter ist herrlich."""
PROSE = """I wish you a lovely weekend. / My train was cancelled again this morning.
    No way is the roof mended by Christmas. / The kids have a maths test on Thursday.
    I can't wait for the summer. / Sorry, I forgot all about the game. / Good luck with the exam!
    We are holding a party for Sue's birthday. / I love this game. / What a great party we had.
    My boss told a terrible joke at lunch. / The weather is so different up here.
    I'm off to Spain next week. / Did you see the match last night? / It is snowing here.
    Hope the knee is better. / No news from the vet yet. / Don't forget the club dinner.
    Work has been mad this week. / I never win at this. / You are too good at this.
    Thanks for setting this up. / This is fun! / I have no idea what I'm doing. / Love to Mary.
    Let me know when you are in town. / We should meet for a beer. / I hope that's right.
    The printer at work has gone wrong again. / Damn, you are good. / I'm enjoying this.
    Are you coming on Friday? / Maybe we can meet at Easter. / Wait till you see my garden.
    Ich wünsche euch ein schönes Fest. / Bei uns schneit es. / Das Wetter ist furchtbar.
    Die Kinder warten schon ungeduldig auf den Nikolaus.
    Kommst du am Freitag? / Das macht Spaß!
    Ich war die ganze Woche krank. / Grüß deine Frau von mir. / Nächste Woche bin ich in Rom."""
ORDERS = [("timbuktu", "forward 3"), ("desert", "red f7, blue g9")]


def frames(listed):
    return [frame.strip() for line in listed.split("\n") for frame in line.split(" / ")]


def below(listed):
    return [form + frame for frame in frames(listed) for form in ("@\n", "@. ", "I'll play @.\n\n")]


TRAPS = {
    "taken back": below(TAKEN_BACK),
    "conditions": below(CONDITIONS),
    "questions": below(QUESTIONS),
    "stories": below(STORIES),
    "leads": [frame + form for frame in frames(LEADS) for form in ("\n@", " @")],
    "sentences": frames(SENTENCES),
    "table talk": frames(TALK),
    "split sentences": SPLIT,
}


@pytest.mark.parametrize("kind", TRAPS)
@pytest.mark.parametrize(("position", "order"), ORDERS)
def test_an_order_that_is_not_meant_is_never_played_at_once(kind, position, order):
    texts = [frame.replace("@", order) for frame in TRAPS[kind]]
    assert [text for text in texts if turn_in(reading(text, position).sure)] == []


@pytest.mark.parametrize(
    ("position", "text"),
    [
        ("timbuktu", "forward 3 and hitch a lift"),
        ("timbuktu", "forward 3, by truck from there"),
        ("timbuktu", "forward 3\nI wanted 4 really"),
        ("timbuktu", "forward 3, sorry, I wanted to say 4"),
        ("timbuktu", "forward 3\nhaving slept badly, 4"),
        ("desert-bazaar", "red d7, blue m6, extra red d8 was my idea"),
        ("desert-bazaar", "red d7, blue m6, and I splurge on red d8"),
    ],
)
def test_a_part_of_a_turn_is_not_played_for_the_whole(position, text):
    assert reading(text, position).sure == []


@pytest.mark.parametrize(("position", "order"), ORDERS)
def test_an_order_beside_a_remark_about_something_else_takes_one_yes(position, order):
    texts = [frame.replace("@", order) for frame in frames(MEANT)]
    texts += [text for each in frames(PROSE) for text in (f"{order}\n{each}", f"{each}\n\n{order}")]
    outcomes = {text: outcome(text, position).removeprefix("ask ") for text in texts}
    assert {text: found for text, found in outcomes.items() if found != order} == {}
