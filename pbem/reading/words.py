"""The words that surround orders in every game, in English and German.

Phrases are written as in `pbem.rules.Vocabulary`.
"""

from pbem.reading.kinds import Kind


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# At the head of a sentence these ask, though no question mark may follow.
ASKING_VERBS = word_set("is are ist sind geht kommt kommen wird")
PLEASE = word_set("please pls plz bitte")
SO = word_set("so also therefore deshalb daher deswegen darum hence thus drum somit folglich")
# Harmless in "a modest 2 back", but "big roll" and "safe ride" are remarks.
DESCRIBING = word_set(
    """quick simple plain little small tiny short big modest humble cautious careful gentle quiet
    steady safe boring trusty mere whole full klein kleine kleinen kleiner"""
)
# These take a turn back only as a whole clause: "I wish!", but not "I wish you luck".
RETRACTS_ALONE = frozenset({
    "i wish", "you wish", "as if", "no way", "not really", "do nothing", "cancelled", "canceled",
    "withdrawn", "rewind", "undo", "psych", "lass mal", "lass es", "lass das", "von wegen",
    "gestrichen", "drop it", "kill it", "skip it", "yeah right",
})  # fmt: skip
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

_TURN = "move/moves/turn/order/orders/go/play/choice/pick/answer/reply/response/decision"
_ZUG = "zug/wahl/antwort/entscheidung/spielzug/befehl"
_DO = "go/do/play/try/take/have/choose/pick"

PHRASES = {
    Kind.FILLER: f"""a, an, the, my, and, then, and then, with, now, right now, for now, here, just,
        simply, this time/turn/round, today, for me, after that, followed by, plus, play, playing,
        turn, order, orders, anyway, anyways, it is, this/that/the one, as follows, next up,
        firstly, finally, to begin/start with?, for a start, for beginning, record, enter, submit,
        submitted, as my move/turn, do, as well, der, die, das, den, dem, ein, eine, einen, einem,
        ne, mein, meine, meinen, meinem, meiner, und, dann, danach, mit, jetzt, nun, hier, mal,
        einfach, diesmal, heute, für mich, halt, eben, erstmal, erst, zunächst, anschließend,
        einmal, mir, bei mir, machen, für das/den/die, in dieser runde, wie folgt, nehme, nehm,
        schnell, zuerst, also, zug, spiele, spiel, spielen, mache, mach, diese/dieser runde, na,
        this/that will do, that'll do, for this {_TURN}, for this round, for today, for starters,
        for a change, for once, as usual, once more/again, straight, straight away, right away,
        quickly, cautiously, carefully, gently, quietly, slowly, boldly, bravely, happily,
        reluctantly, grudgingly, humbly, duly, hereby, herewith, officially, definitely, obviously,
        naturally, of course, certainly, clearly, gladly, nice and easy/slow/simple/safe/steady,
        lastly, secondly, thirdly, first of all, to finish, in addition, along/together with,
        as well as, namely, anyhow, regardless, all the same, from me, on my behalf, for my part,
        register, log, execute, process, accept, des, dies, diesen/diesem zug, für diesen zug,
        für diese runde, dieses mal, für heute, zum anfang/start/auftakt/schluss, zur abwechslung,
        hiermit, direkt, gleich mal, ganz, schlicht, kurz, vorsichtig, gemütlich, langsam, brav,
        mutig, tapfer, gemächlich, entspannt, locker, flott, fix, natürlich, definitiv, schön,
        wieder, noch mal/einmal, trotzdem, jedenfalls, und zwar, nämlich, zuletzt,
        als erstes/zweites/nächstes/letztes, von mir, meinerseits, eintragen, notieren, ausführen,
        trag, trage, tragen sie, folgenden zug, nen, nem, wähle, mich, schweren herzens,
        go ahead and, on this occasion, in this instance, vorerst, fürs erste, a couple of,
        couple of, bit of a, all the way, do the needful and, zu, mal wieder, ruhig, gleich,
        so weit, be bold/brave/careful/boring/cautious and, take my chances and,
        take a chance/risk/gamble and, risk it and, bleibe vorsichtig und""",
    Kind.SELF: """i, i'm, i am, ich, i choose/pick/do/say/try, wähle ich, i shall now, me too,
        myself, ich selbst, i select/elect/declare/order/submit, i make,
        ich nehme/nehm/mache/mach""",
    Kind.WILL: f"""i'll, i will/shall, i'll/lets {_DO} with/for?, i will {_DO} with/for?, let's,
        let me, let me {_DO}, let us, i'd/would like/love to?, i would/should like/love to?,
        i open/answer/reply/respond with, ich eröffne/antworte/kontere mit, i want/wish to?,
        i wanna, i'm/am going to, i am going to, gonna, going with/for, go with/for, i go with/for,
        i think/guess/reckon i'll, i think/guess i will, think/guess i'll,
        i decide/decided/choose to, i have decided to, i've decided to, my {_TURN} is/are?,
        my {_TURN} will be, is my {_TURN}, for/on my {_TURN}, here's/heres my {_TURN},
        here is/are/comes my {_TURN}, this is my {_TURN}, that's my {_TURN}, that is my {_TURN},
        here goes, here we/you/i go, here it is, time to, give me, second/another/new try/attempt,
        let me try again, ich möchte/will/werde/wähle, möchte/will/werde ich, ich würde gern/gerne,
        ich hätte gern/gerne, mein zug ist/lautet?, hier ist/kommt? mein zug, das ist mein zug,
        lass mich, ich entscheide mich für?, i opt for, i'm playing, my final? decision is?,
        is my final? decision, i'm/am gonna, i'm going/gonna go? with/for,
        i'll just/now? go/stick/settle with/for, i'll opt/plump for, opting for,
        i'll start/begin/open/answer/respond/reply/counter with, i start/begin/counter with,
        let's start/begin/open with?, i'll risk/chance/make a?, i'm/am choosing/doing/picking,
        i am playing/choosing, i elect to, i've/have chosen, i chose to,
        i've/have settled/decided on, i have settled/decided on, i'm/am going for/with,
        i am going for/with, i'd/would like to play/do/go, i would/should like to play/do/go,
        put/mark me down for, i'll have to, i will have to, i have/need to, i've got to, i gotta,
        i must, gimme, think i will, i suppose i'll, i think i'm going to,
        i think i'll {_DO} with/for?, might/may as well, i might/may as well, it has to be,
        it's got to be, it'll have to be, has to be, gotta be, it's time to/for, time for,
        my {_TURN} this time/turn/round is?, my {_TURN} for today/now is?,
        my {_TURN} for this turn/round/week is?, my first/opening move is?, final answer/decision,
        my final answer/move is?, please find my {_TURN} below?, here's/heres mine, here is mine,
        mine is, as my {_TURN}, mein/meine {_ZUG} ist/lautet?, hier ist/kommt? mein/meine {_ZUG},
        anbei mein zug, als meinen? zug, für meinen zug, ich beginne/starte/fange mit,
        ich versuche/versuch/probiere/probier es mit, ich versuch's/probier's mit,
        ich habe/hab mich für, entscheide ich mich für?, ich riskiere/riskier/wage es?, ich muss,
        muss ich, ich bitte um, würde ich gern/gerne, hätte gern/gerne, möchte, gib mir,
        ich bin dran, bin dran, zeit für, ich glaube/glaub ich, i elect/opt/resolve to,
        my opening/first? placement/placements is/are,
        my opening/first? placement/placements will be, dibs on, i claim, ich fang/fange mal? mit,
        ich starte/beginne mal?, i'm/am gonna have to, i'm/am going to have to""",
    Kind.BUT: "but, though, although, however, except, aber, sondern, jedoch, allerdings, obwohl",
    Kind.REASON: """so, because, cos, coz, cause, since, therefore, which, so that, in order to,
        hoping,
        to block/get/reach/grab/cut/keep/stop/kick/earn/collect/save/avoid/be/connect/close/win/see,
        and fingers crossed, and we'll/let's see, before, bevor, und dann? mal sehen/schauen,
        and kick/hope/see/block/get/grab/collect/earn/pray/win, kicking, blocking, towards, toward,
        weil, denn, deshalb, daher, deswegen, damit, darum, richtung, und hoffe/kicke/schmeiße,
        hence, thus, bc, cuz, as i/i'm/i've/it's, seeing as, hopefully,
        that/this/which should/ought/will, that'll, landing, leaving, taking me, putting me,
        bringing me, earning, collecting, knocking, sending, bumping, cutting, claiming, linking,
        connecting, aiming, and knock/bump/send/boot/cut/claim/wait/cross/call/let/leave/keep/save,
        and that's/we/we'll/let's, drum, somit, folglich, sodass, so dass, da ich, hoffentlich,
        in der hoffnung, und werfe/schicke/kassiere/hole/schaue/gut/fertig/tschüss/das,
        das sollte/müsste/dürfte, and off/out/away/down, and stock/fill/top up,
        to stock/fill/top up, to have/make/gain/refill, und raus/ab/weg""",
    Kind.HEDGE: """maybe, perhaps, probably, possibly, how about, vllt, vlt,
        i think/guess/suppose/reckon, i'd, i would, might, could, should, can, may, hmm, hm, hmmm,
        better, rather, prefer, vielleicht, wohl, eventuell, evtl, wahrscheinlich, ich glaube/denke,
        ich würde, könnte, sollte, kann, besser, lieber, ideally, presumably, preferably,
        potentially, conceivably, arguably, supposedly, apparently, allegedly, likely, prob, probs,
        prolly, mayb, idk, dunno, at a push/pinch, worst/best case, vermutlich, womöglich,
        möglicherweise, angeblich, idealerweise, notfalls, tendenziell, eher, ggf,
        gegebenenfalls""",
    Kind.REQUEST: """can/could/would/will you please? move/put/place/play/roll/draw/set/enter,
        can/could/may i please? have/get, kannst/könntest du, könnt ihr, können/könnten sie,
        can/could/would/will you please? record/register/log/pop/add/give/deal/send/take,
        would you kindly, would you be so kind as to""",
    Kind.CORRECTION: """actually, no wait, wait no, wait, oops, whoops, oups, i mean/meant, meant,
        make that/it, change that/it/this to?, change to, correction, edit, instead,
        on second thought, on second thoughts, second thoughts, or rather, changed my mind,
        after all, umentschieden, anders überlegt, i changed my mind, typo, should be/read,
        should have been, that should be/read, hang/hold on, nope, nah, my bad/mistake, ups, huch,
        halt nein/stopp, moment, warte, quatsch, korrektur, ich meine/meinte, meinte, doch,
        doch lieber, stattdessen, nee, ne doch, vertippt, tippfehler, oder besser/lieber/doch,
        wanted/meant to say/write/type, supposed to be/say/read, sollte heißen, soll/muss heißen,
        wollte sagen/schreiben, change of plan/plans/heart, new plan, planänderung, on reflection,
        come to think of it, then again, better yet/still, mach daraus/draus, wobei, bzw besser""",
    Kind.RETRACTION: """scratch/strike/ignore/forget/delete/scrap/hold that/this/it,
        ignore/disregard/forget/cancel the above/move/order/first, i take that/it back, never mind,
        nevermind, nvm, cancel, disregard, abort, wrong game/move/mail/order, that was a mistake,
        storno, abbrechen, falsches spiel, falscher zug, just/only? kidding/joking, jk,
        vergiss/streich/ignorier/ignoriere das/es, doch nicht, lieber nicht, nur spaß,
        nur ein scherz/witz, war ein scherz/witz, kommando zurück,
        belay/nix/bin/ditch/drop/skip/undo/retract/withdraw that/this/it,
        revoke/void/erase/remove/axe/kill/cancel/disregard/scrub that/this/it,
        undo, retract, retracted, withdrawn, cancelled, canceled, revoked, take that/it/this back,
        i take this back, forget i said that/it/anything, ignore me, psych, sike, as if, yeah right,
        you wish, fat chance, no way, not really, in my/your dreams, my foot, dream on,
        not a chance, over my dead body, rückgängig, zurückgezogen, stornieren, gestrichen,
        nehme/nehm das/es/ich zurück, nehme/nehm ich wieder zurück, von wegen, denkste, pustekuchen,
        vergiss/vergesst/streicht/lösch/lösche das/es/den, im leben nicht, schön wär's,
        träum weiter, withdraw/retract/reverse/undo/scrap/ignore the/my/that/this move/order/turn,
        take the/my/that/this move/order/turn back, take back the/my/that/this move/order/turn,
        rewind, back to the drawing board, take no action, do nothing, leave it/that for now,
        i wish, some other time, ein andermal, lass mal/es/das, lass das/es lieber/sein,
        ziehe/nehme/nehm den/meinen/diesen zug wieder? zurück, zug zurück, halt stopp/stop,
        kleiner spaß""",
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
        nur eine/ein frage/idee/test/vorschlag, sleep on it/that/this, think it/that/this over,
        think about it/that/this, more time, make up my mind, made up my mind, change my mind,
        get back to you, let you know, note to self, on hold, stand by, for the record only,
        not so fast, don't do/enter it/that/this, do not send/do/process/execute, to be confirmed,
        tbc, tbd, for reference, fyi, drüber/darüber schlafen/nachdenken,
        sag/sage/gebe/geb noch/morgen/später? bescheid, unter vorbehalt, ohne gewähr,
        nicht so schnell, noch nicht, noch offen, just/only checking/practising/trying, not mine,
        nicht meiner, write/mail/email/reply again, leave me/things/everything where/as,
        leave it as, don't move me, as you were, melde mich noch/nochmal/wieder,
        schreibe/schreib nochmal, not ready,
        give/need me? another/a/one more? day/minute/moment/sec/second/hour/while,
        give me until/till/time, in reserve, stop the press/presses,
        noch einen/etwas/mehr tag/moment/zeit, gib/gebt mir noch? zeit, lass/lasst mich stehen,
        got hold of my/the phone/tablet/keyboard/laptop, line/order/move above,
        above line/order/move, zeile oben, obige zeile""",
    Kind.QUESTION: """can/could/should/shall/may/do/did/would/will/must/am i/we,
        is/was/would it/that/this, does, what, what's, why, how, whether, where, who, wonder,
        wondering, question, kann/darf/soll/muss/könnte/sollte/dürfte ich/man, wie, warum, wieso,
        ob, wo, wer, welche, welches, frage, rückfrage, geht/ginge das, ist das/es,
        any thoughts/good/idea/ideas/advice/objections, thoughts, is there, are you sure,
        you/u sure, whats, how's, how come, which one, anyone know, curious,
        was meinst/meint/hältst/haltet/denkst/kostet/passiert/bringt, wieviel, weshalb, eh, huh,
        innit, you say/reckon/think, or not/what, gell, gelle, oder nicht/was, nicht wahr""",
    Kind.DENIAL: """no, not, never, don't, didn't, won't, can't, cannot, couldn't, wouldn't,
        shouldn't, isn't, wasn't, doesn't, neither, nor, without, instead of, rather than,
        anything but, avoid, refuse, nein, nicht, nie, niemals, kein, keine, keinen, ohne, statt,
        anstatt, weder, keinesfalls, haven't, hasn't, aren't, ain't, mustn't, hardly, nothing but,
        everything/all but, other than, apart from, nix, nichts, außer, bloß nicht, niemand""",
    Kind.STORY: """was, were, had, did, went, played, rolled, said, says, told, wrote, thought,
        tried, typed, sent, wanted, would, if only, would've, could've, should've,
        could/should/would have, wish, used to, last time/turn/game/round/week/move/night,
        yesterday, earlier, ago, previous, previously, once, remember, always, usually, almost,
        nearly, considered, recommends, suggests, suggested, sagt, meint, empfiehlt, thanks for,
        thank you for, means, war, waren, hatte, hatten, hätte, hättest, wäre, würde, wollte,
        dachte, sagte, gesagt, gespielt, gewürfelt, gezogen, gesetzt, gegangen, gestern, vorhin,
        damals, immer, fast, letztes mal/spiel, letzte/letzten/letzter runde/zug/woche/partie,
        danke für, bedeutet, heißt, normally, typically, originally, initially,
        every time/game/turn, each time/game/turn, according to, reckons, thinks, claims, advises,
        advised, recommended, quote, quoting, dreamt, dreamed, laut, zufolge, normalerweise,
        ursprünglich, sonst immer, jedes mal, neulich, früher, meinte er/sie, schrieb, rät,
        geträumt, im traum, not mine""",
    Kind.OTHER: """you, your, you're, you'll, you've, you'd, u, ur, he, she, they, his, her,
        their, he's, she's, someone, somebody, everyone, nobody, bot, du, dein, deine, deinen,
        deinem, dich, dir, ihr, euer, eure, sie, sein, seine, seinen, man, jemand""",
    Kind.PRAISE: """nice, good, great, lucky, unlucky, bad, lovely, terrible, awful, clever,
        brilliant, nasty, bold, close, wow, what a, ouch, schöner, guter, toller, netter, starker,
        gemeiner, typical, classic, predictable, original, sneaky, rude, cruel, harsh, brave, smart,
        genius, interesting, impressive, risky, tempting, unbelievable, seriously, typisch, frech,
        fies, gemein, schlau, interessant, verlockend, ernsthaft, respekt, cheeky, funny, strange,
        odd, weird, komisch""",
    Kind.PLAN: """next turn/time/round/move/go/week/game, my next, later, tomorrow, tonight,
        eventually, soon, someday, one/some day, monday, tuesday, wednesday, thursday, friday,
        saturday, sunday, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag,
        afterwards, plan, planning, thinking of/about, considering, tempted, leaning, in future,
        nächste/nächsten/nächster/nächstes/übernächste runde/zug/mal/woche, später, morgen,
        irgendwann, bald, plane, vorhaben, at some point, down the line, in a bit/while,
        in the morning, after lunch/dinner/work, turn after next, following turn/round,
        next month/year, nachher, demnächst, übermorgen, heute abend, künftig, im nächsten""",
    Kind.CONDITION: """if, unless, when, whenever, in case, provided, assuming, suppose, supposing,
        imagine, as long/soon as, depending, depends, otherwise, else, until, only if, what if,
        wenn, falls, sofern, sobald, angenommen, sonst, ansonsten, nur wenn/falls, providing,
        on condition, subject to, pending, contingent, conditional, barring, failing that,
        in the event, so long as, given that, till, should he/she/they/you,
        once he/she/they/you/you've, as soon as, the moment, in that/which case, vorausgesetzt,
        solange, es sei denn, vorbehaltlich, unter der bedingung/voraussetzung, für den fall,
        in dem/diesem fall, je nachdem, andernfalls, insofern, sollte er/sie, solltest du,
        permitting, proviso, stipulation, on the understanding/assumption, bedingung""",
    Kind.RIVAL: "or, either, versus, vs, alternatively, oder, entweder, alternativ, bzw",
}  # fmt: skip

SYMBOLS = {
    Kind.FILLER: "&+",
    Kind.HESITATION: "=→",
    Kind.HEDGE: "🤔🤷🙄🤦~",
    Kind.QUESTION: "❓❔¿",
    Kind.DENIAL: "👎❌🚫⛔",
}
