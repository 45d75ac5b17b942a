"""Words that show a remark to be about the order beside it, in English and German."""

import re

from pbem.reading.words import word_set

POINTING = word_set("that thats this it its these those above das dies es oben obige obiges")
NAMING = word_set("this following folgendes")
PLAYING = word_set("play played playing spielen spiele")
A_TURN = word_set("move moves turn order orders play zug züge")
ABOUT_A_TURN = A_TURN | PLAYING | word_set(
    """legal illegal allowed permitted valid possible cost costs afford happen happens option
    options idea above below following syntax format opening opener opens moved blunder advice tip
    thought possibility gedanke
    suggestion hint guess prediction candidate candidates favourite favorite shortlist alternative
    erlaubt zulässig gültig möglich kostet kosten passiert idee folgendes oben unten tipp vorschlag
    eröffnung eröffnet möglichkeit möglichkeiten"""
)  # fmt: skip
DOING = word_set(
    """do does did done tried try sent send type typed wrote want count counts button finger gemacht
    tun machen macht getippt geschrieben zählt gilt"""
)
# The next words may be someone else's, or from another time.
REPORTING = word_set(
    """said says say told tells wrote writes suggests suggested recommends recommended advises
    advised reckons quote always usually normally remember dream dreamt dreamed imagine picture
    predict bet expect swears whispered shouted sagt sagte meint schrieb schreibt rät empfiehlt
    immer geträumt wette erinnerst"""
)
# The order named with these was the one that the writer wanted.
INTENDING = word_set("wanted intended supposed shouldve should wollte sollte gemeint")
# With these a second thought begins.
DISMAY = word_set(
    """no nein ne ugh argh damn dammit darn drat shit crap bugger oof eek yikes doh whoa woah mist
    verdammt scheiße oje ohje autsch stopp"""
)
WE = word_set("we anyone anybody wir jemand")
# A clause that begins with one of these has no life of its own: it says when or how an order holds.
FRAMING_WORDS = word_set(
    """in on at after once every each with within by from under upon given come were had as like
    only just not per via say even about around roughly im am an bei beim nach mit ab unter nur erst
    jedes jede ohne wie etwa"""
)
ADVERB = re.compile(r"\w{4,}(?:ly|weise|falls)")
ADDING = re.compile(
    r"(?:and |und )?(?:then|dann|danach|plus|after that|anschließend)\b(?! eben| halt)"
)
DELAYING = word_set("only first after before yet once nur erst nachdem bevor vorher noch")
# Stems that speak of taking back, of error, of jest and of waiting.
_DOUBTING = r"""too\s(?:expensive|costly|dear|risky|far|pric) zu\s(?:teuer|riskant|weit)
    ignor forget \w*fehler cold\sfeet kalte\sfü on\sice auf\seis shelv permitting
    not\smine bear\swith disregard retract withdr[ae]w rescind revo[kc] recant cancel annul void
    invalid scrap scratch strike delet eras discard reject abandon rul(?:ed?|ing)\sout overrul
    supersed mistak (?:in|my|an|beginners)\serror wrong accident unintend inadvert
    mis(?:typ|count|read|click|spoke|sent|calc) prematur too\s(?:soon|early|fast|hast|quick)
    hasty slip autocorrect pocket regret rubbish nonsense jok[ei] kidding jest teas bluff sarcas
    iron(?:y|ic) pretend fake prank lied?\b lying draft pencil placeholder provision prelimin
    tentativ test practi[cs] rehears dry\srun sample unsure uncertain undecid decid(?:e|ing)\b
    doubt torn\b dither reconsider rethink ponder mull musing brainstorm speculat toying weigh
    commit binding confirm approv permission go-ahead green\slight say-so postpon defer suspend
    wait\b await hold(?:ing)?\b pause freeze halt\s(?:das|mal)
    (?:other|opposite)\s(?:way|direction|one|table|match|board) something\selse different
    (?:real|proper|actual)\s(?:move|turn|order|one) to\sfollow (?:move|turn|order)\sfollows
    double.check verseh irrtum geirrt falsch ungültig hinfällig nichtig widerruf storn streich
    lösch vergiss vergesst verwerf verworf verz[äa]hl verschrieb verklick voreilig
    zu\s(?:früh|schnell) scherz witz späßchen unsinn blödsinn käse entwurf vorläufig probe
    unsicher unentschl zweifel überleg nachdenk überdenk grübel bedenkzeit bestätig verbindlich
    zustimm abwart warten?\b anders richtige[rn]?\szug folgt\b hold\sof keyboard tastatur"""
DOUBTING = re.compile(rf"\b(?:{'|'.join(_DOUBTING.split())})")
