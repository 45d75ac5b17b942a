"""The words that surround orders in every game, in English and German.

Phrases are written as in `pbem.rules.Vocabulary`.
"""

from pbem.intake.reading.kinds import Kind


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# At the head of a sentence these ask, though no question mark may follow.
ASKING_VERBS = word_set("is are ist sind geht kommt kommen wird")
PLEASE = word_set("please pls plz bitte")
SO = word_set("so also therefore deshalb daher deswegen darum")
ABOUT_A_TURN = word_set(
    """legal illegal allowed permitted valid possible move moves turn order orders play played
    playing cost costs afford happen happens option options idea above below following syntax format
    opening mistake blunder advice tip suggestion hint guess prediction erlaubt zulässig gültig
    möglich zug züge spielen spiele kostet kosten passiert idee folgendes oben unten fehler tipp
    vorschlag"""
)
DOING = word_set("do did done tried try sent send type typed want gemacht tun machen")
# Words with which no sentence ends.
DANGLING = word_set(
    """a an the my your his our their its of to at by for from with without into onto on than as and
    or but nor if unless because whether that's is are was were be been am will would could should
    might may can must shall i i'll i'd i've i'm we he she they you'll you'd he'll she'll let's not
    don't didn't won't can't never just only then play plays played go goes went say says said type
    typed try tried choose chose pick put place like about after before instead versus vs maybe
    either der die den dem des ein eine einen einem einer mein meine meinen dein deine deinen und
    oder aber wenn falls weil dass ob als wie mit ohne von zu zum zur für bei statt ich er wäre
    hätte würde war ist sind nicht nie dann spiele spielt"""
)
# Words with which a remark may end, though it has no full stop.
CLOSING = word_set(
    """this it you me all everyone guys folks here there today tonight yesterday week weekend day
    days morning evening late delay wait reply work holiday holidays vacation trip home busy luck
    fun game one too again now soon well back please thanks sorry ever ok okay heute gestern woche
    wochenende urlaub arbeit verspätung spät glück spaß spiel euch dir dich zusammen hier unterwegs
    leute"""
)

_TURN = "move/turn/order/orders/go/play/choice"
_DO = "go/do/play/try/take/have/choose/pick"

PHRASES = {
    Kind.FILLER: """a, an, the, my, and, then, and then, with, now, right now, for now, here,
        just, simply, this time/turn/round, today, for me, after that, followed by, plus, play,
        playing, turn, order, orders, anyway, anyways, it is, this/that/the one, as follows,
        next up, firstly, finally, to begin/start with?, for a start, for beginning, record,
        enter, submit, submitted, as my move/turn, do, as well, der, die, das, den, dem, ein,
        eine, einen, einem, ne, mein, meine, meinen, meinem, meiner, und, dann, danach, mit,
        jetzt, nun, hier, mal, einfach, diesmal, heute, für mich, halt, eben, erstmal, erst,
        zunächst, anschließend, einmal, mir, bei mir, machen, für das/den/die, in dieser runde,
        wie folgt, nehme, nehm, schnell, zuerst, also, zug, spiele, spiel, spielen, mache, mach,
        diese/dieser runde, na""",
    Kind.SELF: "i, i'm, i am, ich, i choose/pick/do/say/try, wähle ich",
    Kind.WILL: f"""i'll, i will/shall, i'll/lets {_DO} with/for?, i will {_DO} with/for?, let's,
        let me, let me {_DO}, let us, i'd/would like/love to?, i would/should like/love to?,
        i open/answer/reply/respond with, ich eröffne/antworte/kontere mit, i want/wish to?,
        i wanna, i'm/am going to, i am going to, gonna, going with/for, go with/for,
        i go with/for, i think/guess/reckon i'll, i think/guess i will, think/guess i'll,
        i decide/decided/choose to, i have decided to, i've decided to, my {_TURN} is/are?,
        my {_TURN} will be, is my {_TURN}, for/on my {_TURN}, here's/heres my {_TURN},
        here is/are/comes my {_TURN}, this is my {_TURN}, that's my {_TURN}, that is my {_TURN},
        here goes, here we/you/i go, here it is, time to, give me, second/another/new try/attempt,
        let me try again, ich möchte/will/werde/wähle, möchte/will/werde ich,
        ich würde gern/gerne, ich hätte gern/gerne, mein zug ist/lautet?,
        hier ist/kommt? mein zug, das ist mein zug, lass mich, ich entscheide mich für?,
        i opt for, i'm playing, my final? decision is?, is my final? decision""",
    Kind.BUT: "but, though, although, however, except, aber, sondern, jedoch, allerdings, obwohl",
    Kind.REASON: """so, because, cos, coz, cause, since, therefore, which, so that, in order to,
        hoping,
        to block/get/reach/grab/cut/keep/stop/kick/earn/collect/save/avoid/be/connect/close/win/see,
        and fingers crossed, and we'll/let's see, before, bevor, und dann? mal sehen/schauen,
        and kick/hope/see/block/get/grab/collect/earn/pray/win, kicking, blocking, towards,
        toward, weil, denn, deshalb, daher, deswegen, damit, darum, richtung,
        und hoffe/kicke/schmeiße""",
    Kind.HEDGE: """maybe, perhaps, probably, possibly, how about, vllt, vlt,
        i think/guess/suppose/reckon, i'd, i would, might, could, should, can, may, hmm, hm, hmmm,
        better, rather, prefer, vielleicht, wohl, eventuell, evtl, wahrscheinlich,
        ich glaube/denke, ich würde, könnte, sollte, kann, besser, lieber""",
    Kind.REQUEST: """can/could/would/will you please? move/put/place/play/roll/draw/set/enter,
        can/could/may i please? have/get, kannst/könntest du, könnt ihr, können/könnten sie""",
    Kind.CORRECTION: """actually, no wait, wait no, wait, oops, whoops, oups, i mean/meant, meant,
        make that/it, change that/it/this to?, change to, correction, edit, instead,
        on second thought, on second thoughts, second thoughts, or rather, changed my mind,
        after all, umentschieden, anders überlegt, i changed my mind, typo, should be/read,
        should have been, that should be/read, hang/hold on, nope, nah, my bad/mistake, ups, huch,
        halt nein/stopp, moment, warte, quatsch, korrektur, ich meine/meinte, meinte, doch,
        doch lieber, stattdessen, nee, ne doch, vertippt, tippfehler, oder besser/lieber/doch""",
    Kind.RETRACTION: """scratch/strike/ignore/forget/delete/scrap/hold that/this/it,
        ignore/disregard/forget/cancel the above/move/order/first, i take that/it back,
        never mind, nevermind, nvm, cancel, disregard, abort, wrong game/move/mail/order,
        that was a mistake, storno, abbrechen, falsches spiel, falscher zug,
        just/only? kidding/joking, jk, vergiss/streich/ignorier/ignoriere das/es, doch nicht,
        lieber nicht, nur spaß, nur ein scherz/witz, war ein scherz/witz, kommando zurück""",
    Kind.RESERVE: f"""don't/not play/send/count/submit/enter/execute/process,
        do not play/count/submit/enter, not my/a real/final/actual? {_TURN},
        not final/decided/sure/certain, not for real, not yet, don't hold me to it, undecided,
        haven't decided, still thinking/deciding, let me think, thinking aloud, thinking out loud,
        hold off, for example/instance, an/the/your/as example, eg, zb, beispiel,
        other/another game, andere/anderen partie, andere/anderes spiel, can't/cannot decide,
        hypothetically, hypothetical, in theory,
        just/only a/an test/idea/thought/draft/question/suggestion, just asking/testing/wondering,
        that's/thats what, that is/was what, that was my, tentative, tentatively, provisional,
        nicht spielen/ausführen/werten/sicher/endgültig, noch nicht spielen/ausführen/entschieden,
        kein zug, nicht mein zug, theoretisch, ich überlege, überlege noch,
        nur eine/ein frage/idee/test/vorschlag""",
    Kind.QUESTION: """can/could/should/shall/may/do/did/would/will/must/am i/we,
        is/was/would it/that/this, does, what, what's, why, how, whether, where, who, wonder,
        wondering, question, kann/darf/soll/muss/könnte/sollte/dürfte ich/man, wie, warum, wieso,
        ob, wo, wer, welche, welches, frage, rückfrage, geht/ginge das, ist das/es""",
    Kind.DENIAL: """no, not, never, don't, didn't, won't, can't, cannot, couldn't, wouldn't,
        shouldn't, isn't, wasn't, doesn't, neither, nor, without, instead of, rather than,
        anything but, avoid, refuse, nein, nicht, nie, niemals, kein, keine, keinen, ohne, statt,
        anstatt, weder, keinesfalls""",
    Kind.STORY: """was, were, had, did, went, played, rolled, said, says, told, wrote, thought,
        tried, typed, sent, wanted, would, if only, would've, could've, should've,
        could/should/would have, wish, used to, last time/turn/game/round/week/move/night,
        yesterday, earlier, ago, previous, previously, once, remember, always, usually, almost,
        nearly, considered, recommends, suggests, suggested, sagt, meint, empfiehlt, thanks for,
        thank you for, means, war, waren, hatte, hatten, hätte, hättest, wäre, würde, wollte,
        dachte, sagte, gesagt, gespielt, gewürfelt, gezogen, gesetzt, gegangen, gestern, vorhin,
        damals, immer, fast, letztes mal/spiel, letzte/letzten/letzter runde/zug/woche/partie,
        danke für, bedeutet, heißt""",
    Kind.OTHER: """you, your, you're, you'll, you've, you'd, u, ur, he, she, they, his, her,
        their, he's, she's, someone, somebody, everyone, nobody, bot, du, dein, deine, deinen,
        deinem, dich, dir, ihr, euer, eure, sie, sein, seine, seinen, man, jemand""",
    Kind.PRAISE: """nice, good, great, lucky, unlucky, bad, lovely, terrible, awful, clever,
        brilliant, nasty, bold, close, wow, what a, ouch, schöner, guter, toller, netter, starker,
        gemeiner""",
    Kind.PLAN: """next turn/time/round/move/go/week/game, my next, later, tomorrow, tonight,
        eventually, soon, someday, one/some day, monday, tuesday, wednesday, thursday, friday,
        saturday, sunday, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag,
        afterwards, plan, planning, thinking of/about, considering, tempted, leaning, in future,
        nächste/nächsten/nächster/nächstes/übernächste runde/zug/mal/woche, später, morgen,
        irgendwann, bald, plane, vorhaben""",
    Kind.CONDITION: """if, unless, when, whenever, in case, provided, assuming, suppose,
        supposing, imagine, as long/soon as, depending, depends, otherwise, else, until, only if,
        what if, wenn, falls, sofern, sobald, angenommen, sonst, ansonsten, nur wenn/falls""",
    Kind.RIVAL: "or, either, versus, vs, alternatively, oder, entweder, alternativ, bzw",
}  # fmt: skip

SYMBOLS = {
    Kind.FILLER: "&+",
    Kind.HESITATION: "=→",
    Kind.HEDGE: "🤔🤷🙄🤦~",
    Kind.QUESTION: "❓❔¿",
    Kind.DENIAL: "👎❌🚫⛔",
}
