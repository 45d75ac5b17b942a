# 200 replies to a turn mail, written and labelled by a model without sight of the parser.
# The positions are those of positions.py.
# `means` is the turn that the writer wants played now, or null if there is none.

- position: timbuktu
  language: en
  style: casual
  text: "forward 4\n\nSorry Bob, nothing personal 😄"
  means: forward 4

- position: timbuktu
  language: en
  style: casual
  text: "Morning all! I'll roll."
  means: roll

- position: timbuktu
  language: en
  style: hurried
  text: "fwd 5\n\nSent from my iPhone"
  means: forward 5

- position: timbuktu
  language: en
  style: formal
  text: "Good evening,\n\nI should like to advance six fields, please.\n\nKind regards,\nAnn"
  means: forward 6

- position: timbuktu
  language: en
  style: dictated
  text: "go forward for spaces full stop"
  means: forward 4

- position: timbuktu
  language: en
  style: non-native
  text: "Hello, I am going 2 fields to back for have more camels. Thank you"
  means: back 2

- position: timbuktu
  language: en
  style: casual
  text: "Forward 3 and I'll take the jeep down the road. Wheee!"
  means: forward 3 ride

- position: timbuktu
  language: en
  style: casual
  text: "Just a card for me this time, thanks."
  means: draw

- position: timbuktu
  language: en
  style: hurried
  text: "foward 7 pls"
  means: forward 7

- position: timbuktu
  language: en
  style: casual
  text: "Feeling lucky. Roll, and ride if I land on the road."
  means: roll ride

- position: timbuktu
  language: en
  style: casual
  text: "Bob's had it too easy for too long. Four steps ahead and off he goes."
  means: forward 4

- position: timbuktu
  language: en
  style: dictated
  text: "okay um move me three no sorry two fields forward"
  means: forward 2

- position: timbuktu
  language: en
  style: formal
  text: "My order for this turn is \"roll stay\".\n\nYours sincerely,\nAnn Whitcombe"
  means: roll stay

- position: timbuktu
  language: en
  style: casual
  text: "Back from Cornwall, sorry for the wait!\n\nforward 9\n\nAnn x"
  means: forward 9

- position: timbuktu
  language: en
  style: hurried
  text: "3 back thx"
  means: back 3

- position: timbuktu
  language: en
  style: non-native
  text: "I want throw the dices please"
  means: roll

- position: timbuktu
  language: en
  style: casual
  text: "Move me up to field 8 please"
  means: forward 5

- position: timbuktu
  language: en
  style: casual
  text: "forward 3, but I'm keeping the jeep for later"
  means: forward 3

- position: timbuktu
  language: en
  style: hurried
  text: "forward 5\noops I mean forward 6"
  means: forward 6

- position: timbuktu
  language: en
  style: casual
  text: "Go big or go home: ten forward 🐪🐪🐪"
  means: forward 10

- position: timbuktu
  language: en
  style: casual
  text: "I was tempted to roll but the dice hate me. Forward one."
  means: forward 1

- position: timbuktu-later
  language: en
  style: casual
  text: "Ha, spotted it! back 2 ride\nSee you in Timbuktu, Bob"
  means: back 2 ride

- position: timbuktu-later
  language: en
  style: hurried
  text: "on the train, 2 fwd"
  means: forward 2

- position: timbuktu-later
  language: en
  style: formal
  text: "Dear all,\nAs I am short of camels, I shall retreat five fields.\nBest wishes,\nAnn"
  means: back 5

- position: timbuktu-later
  language: en
  style: dictated
  text: "go back to fields and then use the jeep"
  means: back 2 ride

- position: timbuktu-later
  language: en
  style: non-native
  text: "I take one card from the pile. Greetings from Lisbon!"
  means: draw

- position: timbuktu-later
  language: en
  style: casual
  text: "Oh go on then, roll the dice 🎲"
  means: roll

- position: timbuktu-later
  language: en
  style: casual
  text: "I'll land on Bob and kick him. Revenge for last week!"
  means: forward 2

- position: timbuktu-later
  language: en
  style: hurried
  text: "BACK 10\nbroke lol"
  means: back 10

- position: timbuktu-later
  language: en
  style: casual
  text: "draw\n\n--\nAnn Fletcher\nTreasurer, Tuesday Night Gamers\n01632 960 412"
  means: draw

- position: timbuktu-later
  language: en
  style: casual
  text: "Four forward for me. Is anyone going to the pub on Thursday?"
  means: forward 4

- position: timbuktu-later
  language: en
  style: non-native
  text: "Please to move my figure 5 case forward"
  means: forward 5

- position: timbuktu-later
  language: en
  style: casual
  text: "Not going forward with only 12 camels. Back 7."
  means: back 7

- position: timbuktu-later
  language: en
  style: dictated
  text: "role and stay wherever I land thanks"
  means: roll stay

- position: timbuktu-later
  language: en
  style: casual
  text: "Two back to 33, then hop in the jeep to 44."
  means: back 2 ride

- position: timbuktu-later
  language: en
  style: hurried
  text: "bakc 3\n\nGet Outlook for Android"
  means: back 3

- position: timbuktu-later
  language: en
  style: formal
  text: "I will spend all twelve of my camels to move forward six fields. Thank you."
  means: forward 6

- position: timbuktu-later
  language: en
  style: casual
  text: "Hmm. I need a helmet before I go near that sun, so I'm drawing a card."
  means: draw

- position: timbuktu-later
  language: en
  style: casual
  text: "roll ride 🤞 come on double sixes"
  means: roll ride

- position: timbuktu-later
  language: en
  style: casual
  text: "Nice one Bob, didn't see that coming.\nI'll drop back six and stock up.\nCheers, A."
  means: back 6

- position: timbuktu
  language: en
  style: casual
  text: "Would forward 4 send Bob all the way to the start or just to the snake?"
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Whatever you do, don't roll for me. I'll send my move tonight."
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Last game my brother typed\n\nforward 10\n\non his first turn and was broke for an hour 😂"
  means: null

- position: timbuktu
  language: en
  style: hurried
  text: "fwd 4 or fwd 5, cant decide, more later"
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Bob, if I were you I'd go back 3 and hide."
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "forward 6\n\nActually, bin that. I need to count my camels again."
  means: null

- position: timbuktu
  language: en
  style: formal
  text: "I look forward to resuming on the 4th, when I am back from leave.\n\nRegards,\nAnn"
  means: null

- position: timbuktu
  language: en
  style: non-native
  text: "Sorry, what is meaning \"roll ride\"? I not understand this"
  means: null

- position: timbuktu
  language: en
  style: dictated
  text: "remind me to draw a card after I've picked up the kids"
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Thanks for setting this up, the board looks lovely!"
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "Next turn I'll probably do back 2 ride. Still working out this one."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "If Bob promises not to kick me afterwards, I'll go forward 4. Deal, Bob?"
  means: null

- position: timbuktu-later
  language: en
  style: hurried
  text: "back in 10"
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "I never said forward 2! That was Bob's idea."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "Shall we just call it a draw? 😅"
  means: null

- position: timbuktu-later
  language: en
  style: formal
  text: "Could you tell me how many camels \"back 8\" would earn? I shall then decide."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "roll\n\n...is what a braver woman would say. Give me until tomorrow."
  means: null

- position: timbuktu-later
  language: en
  style: non-native
  text: "Yesterday I did go back 4 and it was big mistake. Today I must think more."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "Wow Bob, you're on a roll"
  means: null

- position: timbuktu-later
  language: en
  style: hurried
  text: "draw\nwait no hold off, havent seen the map yet"
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "4 vor. Tschüss, Bob! 👋"
  means: forward 4

- position: timbuktu
  language: de
  style: casual
  text: "Moin, ich würfle.\nLG Ann"
  means: roll

- position: timbuktu
  language: de
  style: formal
  text: "Guten Abend,\n\nich möchte sechs Felder vorrücken.\n\nMit freundlichen Grüßen\nAnn Berger"
  means: forward 6

- position: timbuktu
  language: de
  style: hurried
  text: "2 zurueck\n\nVon meinem iPhone gesendet"
  means: back 2

- position: timbuktu
  language: de
  style: dictated
  text: "ich gehe drei Felder vor und nehme dann den Jeep Punkt"
  means: forward 3 ride

- position: timbuktu
  language: de
  style: casual
  text: "Ich zieh erstmal ne Karte, man weiß ja nie."
  means: draw

- position: timbuktu
  language: de
  style: non-native
  text: "Hallo, ich gehen fünf Feld nach vorne bitte"
  means: forward 5

- position: timbuktu
  language: de
  style: casual
  text: "Ab zur Oase! Neun vorwärts."
  means: forward 9

- position: timbuktu
  language: de
  style: hurried
  text: "vorwärst 7 danke"
  means: forward 7

- position: timbuktu
  language: de
  style: casual
  text: "Würfeln bitte, aber ohne Mitfahren, ich bleibe dann stehen."
  means: roll stay

- position: timbuktu
  language: de
  style: dictated
  text: "äh vier nein Quatsch zwo Felder nach vorn"
  means: forward 2

- position: timbuktu
  language: de
  style: casual
  text: "Sorry, war übers Wochenende bei meiner Mutter.\n\nvor 8\n\nBis Dienstag!"
  means: forward 8

- position: timbuktu
  language: de
  style: casual
  text: "Ich ziehe auf Feld 7 und schmeiße Bob raus 😈"
  means: forward 4

- position: timbuktu
  language: de
  style: casual
  text: "Ein Schritt zurück, Anlauf nehmen :-)"
  means: back 1

- position: timbuktu-later
  language: de
  style: casual
  text: "Zwei zurück und mit dem Jeep rüber auf die 44. Da guckste, was?"
  means: back 2 ride

- position: timbuktu-later
  language: de
  style: hurried
  text: "würfeln!! muss los"
  means: roll

- position: timbuktu-later
  language: de
  style: formal
  text: "Hallo zusammen,\nda mir die Kamele ausgehen, setze ich acht Felder zurück.\nViele Grüße\nAnn"
  means: back 8

- position: timbuktu-later
  language: de
  style: casual
  text: "Tut mir ja leid, Bob (nicht wirklich): zwei vor."
  means: forward 2

- position: timbuktu-later
  language: de
  style: non-native
  text: "Ich nehme ein Karte von Stapel. Danke schön"
  means: draw

- position: timbuktu-later
  language: de
  style: dictated
  text: "bitte sieben Felder rückwärts neue Zeile liebe Grüße Anne"
  means: back 7

- position: timbuktu-later
  language: de
  style: casual
  text: "Ich würfle und fahre mit, falls es geht."
  means: roll ride

- position: timbuktu-later
  language: de
  style: hurried
  text: "5 vor lg"
  means: forward 5

- position: timbuktu-later
  language: de
  style: casual
  text: "Würfeln ist mir zu riskant. Ich geh lieber 5 zurück."
  means: back 5

- position: timbuktu-later
  language: de
  style: casual
  text: "Karte ziehen\n\nWer bringt am Freitag eigentlich die Chips mit?"
  means: draw

- position: timbuktu-later
  language: de
  style: casual
  text: "forward 1\nMehr ist diesmal nicht drin. Gruß in die Runde"
  means: forward 1

- position: timbuktu-later
  language: de
  style: hurried
  text: "zurück 3, ach nee, zurück 4"
  means: back 4

- position: timbuktu-later
  language: de
  style: casual
  text: "Alles auf eine Karte: sechs Felder weiter!"
  means: forward 6

- position: timbuktu
  language: de
  style: casual
  text: "Was kostet mich denn 7 vor?"
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "Ich würfle heute ganz bestimmt nicht mehr. Zug kommt morgen."
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "vor 4\n\nHalt, Kommando zurück! Ich schlaf nochmal drüber."
  means: null

- position: timbuktu
  language: de
  style: formal
  text: "Ich bin bis zum 6. verreist und melde mich danach zurück.\nFreundliche Grüße"
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "Bob, geh du mal schön 3 zurück, dann bleiben wir Freunde."
  means: null

- position: timbuktu
  language: de
  style: hurried
  text: "entweder 5 vor oder karte, weiß noch nich"
  means: null

- position: timbuktu
  language: de
  style: non-native
  text: "Ich habe vor 3 Tage geschrieben, ist mein Mail angekommen?"
  means: null

- position: timbuktu-later
  language: de
  style: casual
  text: "Mein Mann meint, ich soll\n2 zurück\nschreiben. Ich trau dem Braten aber nicht und überlege noch."
  means: null

- position: timbuktu-later
  language: de
  style: casual
  text: "Hätte ich vorhin bloß gewürfelt 🙈"
  means: null

- position: timbuktu-later
  language: de
  style: dictated
  text: "in der übernächsten Runde will ich dann eine Karte ziehen für jetzt weiß ich es noch nicht"
  means: null

- position: timbuktu-later
  language: de
  style: casual
  text: "Wenn ich 3 vor gehe, sitze ich ohne Helm fest, oder?"
  means: null

- position: timbuktu-later
  language: de
  style: hurried
  text: "bin kurz vor 6 zuhause, dann zug"
  means: null

- position: timbuktu-later
  language: de
  style: formal
  text: "Bitte führen Sie „zurück 5“ noch nicht aus, ich warte auf eine Regelauskunft."
  means: null

- position: desert-leader
  language: en
  style: casual
  text: "red f7 to kick things off. Good luck Bob!"
  means: red f7

- position: desert-leader
  language: en
  style: formal
  text: "Hello,\n\nI would like to place my blue leader on k10.\n\nBest regards,\nAnn"
  means: blue k10

- position: desert-leader
  language: en
  style: hurried
  text: "e9 green\nSent from my Galaxy"
  means: green e9

- position: desert-leader
  language: en
  style: dictated
  text: "put the yellow leader on G three please"
  means: yellow g3

- position: desert-leader
  language: en
  style: non-native
  text: "I am choosing the violet one and put him in M7."
  means: purple m7

- position: desert-leader
  language: en
  style: casual
  text: "Pink on j12, because it's the prettiest camel 🌸"
  means: red j12

- position: desert-leader
  language: en
  style: hurried
  text: "blu c7 ta"
  means: blue c7

- position: desert-leader
  language: en
  style: casual
  text: "Haven't played this in years! Let's try green at k6 and see what happens."
  means: green k6

- position: desert-leader
  language: en
  style: casual
  text: "Yellow f7... no, make that h10."
  means: yellow h10

- position: desert-leader
  language: en
  style: casual
  text: "My purple chap goes to f3.\n\nAnn\n(typed with a cat on the keyboard)"
  means: purple f3

- position: desert
  language: en
  style: casual
  text: "red f7, blue g9\n\nYour go, Bob!"
  means: red f7, blue g9

- position: desert
  language: en
  style: casual
  text: "Two greens please, k4 and m3. Thirsty lot 💧"
  means: green k4, green m3

- position: desert
  language: en
  style: hurried
  text: "r d8 y b8 thx"
  means: red d8, yellow b8

- position: desert
  language: en
  style: formal
  text: "Dear Bob,\n\nI place a blue camel on f11 and a purple camel on k11.\n\nWith best wishes,\nAnn"
  means: blue f11, purple k11

- position: desert
  language: en
  style: dictated
  text: "red camel on dee five comma blue camel on F nine"
  means: red d5, blue f9

- position: desert
  language: en
  style: non-native
  text: "Hi! One camel yellow in c8, and other camel green in l5. Sorry my english"
  means: yellow c8, green l5

- position: desert
  language: en
  style: casual
  text: "Hi all\n\npurple l10\npurple k11\n\nThat palm is mine.\nAnn"
  means: purple l10, purple k11

- position: desert
  language: en
  style: hurried
  text: "m4 gren, e5 red"
  means: green m4, red e5

- position: desert
  language: en
  style: casual
  text: "I'll run the red caravan out to f6 and then on to g6."
  means: red f6, red g6

- position: desert
  language: en
  style: casual
  text: "Blue h10 and yellow a6. Sorry, a8 for the yellow."
  means: blue h10, yellow a8

- position: desert
  language: en
  style: casual
  text: "Grabbing water while it lasts: d8 with red, f9 with blue."
  means: red d8, blue f9

- position: desert
  language: en
  style: hurried
  text: "purple i10 / blue h11\n\nSent from my iPad"
  means: purple i10, blue h11

- position: desert
  language: en
  style: casual
  text: "You took n5, you rotter, so it'll have to be green k4 + red d5"
  means: green k4, red d5

- position: desert
  language: en
  style: dictated
  text: "yellow be eight and another yellow on see eight thank you"
  means: yellow b8, yellow c8

- position: desert
  language: en
  style: casual
  text: "1) Red - E9\n2) Green - K3\nHave a good weekend!"
  means: red e9, green k3

- position: desert
  language: en
  style: casual
  text: "f10 and f11, both blue. How's the knee, Bob?"
  means: blue f10, blue f11

- position: desert
  language: en
  style: formal
  text: "For my turn, kindly extend my purple caravan to j9 and my red caravan to f8."
  means: purple j9, red f8

- position: desert
  language: en
  style: non-native
  text: "i put green to m5 also blue to g12, is good game!"
  means: green m5, blue g12

- position: desert
  language: en
  style: casual
  text: "Leaving red alone this time. yellow b6, purple l9"
  means: yellow b6, purple l9

- position: desert
  language: en
  style: hurried
  text: "redd6 greenl2 gotta run"
  means: red d6, green l2

- position: desert-bazaar
  language: en
  style: casual
  text: "red d7, green d6. Off to market we go 🛍️"
  means: red d7, green d6

- position: desert-bazaar
  language: en
  style: casual
  text: "Red d7, blue m6, and I'll spend my token on red d8."
  means: red d7, blue m6, extra red d8

- position: desert-bazaar
  language: en
  style: hurried
  text: "yellow h11\npurple h9\nextra blue m7\nthx"
  means: yellow h11, purple h9, extra blue m7

- position: desert-bazaar
  language: en
  style: formal
  text: "I shall place purple on f8 and yellow on g11, and keep my token for another occasion.\n\nRegards, Ann"
  means: purple f8, yellow g11

- position: desert-bazaar
  language: en
  style: dictated
  text: "blue M six green C five and an extra yellow on H eleven"
  means: blue m6, green c5, extra yellow h11

- position: desert-bazaar
  language: en
  style: non-native
  text: "Please two red camel, on c7 and on d8. Thanks you"
  means: red c7, red d8

- position: desert-bazaar
  language: en
  style: casual
  text: "Big turn! Green to b5, purple to g10, plus a bonus camel: purple h9."
  means: green b5, purple g10, extra purple h9

- position: desert-bazaar
  language: en
  style: hurried
  text: "o7 blue e12 yelow"
  means: blue o7, yellow e12

- position: desert-bazaar
  language: en
  style: casual
  text: "Evening! Red on d8, blue on m7, no extra this time."
  means: red d8, blue m7

- position: desert-bazaar
  language: en
  style: casual
  text: "Purple e9 and red c9 - hang on, b9 rather than c9. Done."
  means: purple e9, red b9

- position: desert-leader
  language: en
  style: casual
  text: "Is red f7 just the example or has somebody already gone there?"
  means: null

- position: desert-leader
  language: en
  style: non-native
  text: "I don't know where is good to start, maybe blue k10 or maybe green e9. I will ask to my son."
  means: null

- position: desert-leader
  language: en
  style: casual
  text: "I always used to open with\nyellow g3\nand I always lost, so I need a new idea. Bear with me."
  means: null

- position: desert-leader
  language: en
  style: formal
  text: "Thank you for the invitation. I shall read the rules this evening.\n\nAnn Green\nRoom B12, Maths Building"
  means: null

- position: desert-leader
  language: en
  style: hurried
  text: "purple m7\nugh no, forget i spoke"
  means: null

- position: desert
  language: en
  style: casual
  text: "Can I do red f7, blue g9 or is that too close to Bob?"
  means: null

- position: desert
  language: en
  style: casual
  text: "Bob, you really ought to have played green m3, green m4 while you had the chance 😜"
  means: null

- position: desert
  language: en
  style: casual
  text: "red d8, blue f9\n\nOn second thoughts, put that on ice until I've seen the board on a proper screen."
  means: null

- position: desert
  language: en
  style: hurried
  text: "NOT red f7 blue g9!! real move coming"
  means: null

- position: desert
  language: en
  style: casual
  text: "My plan for the round after this is purple k11 and purple l10. No idea about this one yet."
  means: null

- position: desert
  language: en
  style: dictated
  text: "I'm stuck on the M4 in the red van so I'll do my turn when I get home"
  means: null

- position: desert
  language: en
  style: casual
  text: "Either yellow b8 and c8, or both greens up by the water. Decisions, decisions..."
  means: null

- position: desert
  language: en
  style: formal
  text: "Should the judge confirm that it encloses the corner, I would play yellow a8 and yellow b8. Please await my word."
  means: null

- position: desert
  language: en
  style: non-native
  text: "In other game with Carla I played blue h10, red e5 and won much points :)"
  means: null

- position: desert
  language: en
  style: casual
  text: "The picture didn't come through, could you send the board again?"
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "How do I use the token, do I just write something like \"red d7, blue m6, extra red d8\"?"
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "Note to self, not my move:\ngreen d6\npurple f8\nCheck whether these reach the bazaar."
  means: null

- position: desert-bazaar
  language: en
  style: hurried
  text: "was gonna do blue m6 yellow h11 but thats rubbish. thinking"
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "Bet you a pint Bob goes yellow h2, blue i5 next."
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "red c7, green c5\nNope, I take it all back. Tomorrow!"
  means: null

- position: desert-leader
  language: de
  style: casual
  text: "Rot auf f7. Auf ein schönes Spiel!"
  means: red f7

- position: desert-leader
  language: de
  style: formal
  text: "Guten Tag,\nmeinen grünen Anführer setze ich auf k10.\nBeste Grüße\nAnn"
  means: green k10

- position: desert-leader
  language: de
  style: hurried
  text: "e9 gelb lg"
  means: yellow e9

- position: desert-leader
  language: de
  style: dictated
  text: "den blauen Anführer bitte auf Gustav drei"
  means: blue g3

- position: desert-leader
  language: de
  style: non-native
  text: "Ich stelle lila Kamel in m7, ist mein erste Spiel"
  means: purple m7

- position: desert-leader
  language: de
  style: casual
  text: "Na dann wollen wir mal 🐪\nblau j12"
  means: blue j12

- position: desert
  language: de
  style: casual
  text: "rot f7, blau g9\nDu bist dran, Bob!"
  means: red f7, blue g9

- position: desert
  language: de
  style: casual
  text: "Zweimal Grün: k4 und m3. Prost!"
  means: green k4, green m3

- position: desert
  language: de
  style: hurried
  text: "b8 gelb d8 rot\n\nGesendet mit der GMX Mail App"
  means: yellow b8, red d8

- position: desert
  language: de
  style: formal
  text: "Lieber Bob,\n\nich setze ein violettes Kamel auf k11 sowie ein blaues auf f11.\n\nHerzliche Grüße\nAnn"
  means: purple k11, blue f11

- position: desert
  language: de
  style: dictated
  text: "ein rotes Kamel auf D fünf Komma ein grünes auf L fünf"
  means: red d5, green l5

- position: desert
  language: de
  style: non-native
  text: "Ich legen blaue auf h9 und gelbe auf c7, danke für warten"
  means: blue h9, yellow c7

- position: desert
  language: de
  style: casual
  text: "Meine rote Karawane zieht nach f6 und weiter nach g6."
  means: red f6, red g6

- position: desert
  language: de
  style: hurried
  text: "gruen m4 lila l10 sry spät dran"
  means: green m4, purple l10

- position: desert
  language: de
  style: casual
  text: "Blau f9 und Gelb b6, äh, ich meine a6."
  means: blue f9, yellow a6

- position: desert
  language: de
  style: casual
  text: "Hallo ihr Lieben,\n\nlila j11\nrosa e9\n\nSchöne Feiertage euch allen! 🎄"
  means: purple j11, red e9

- position: desert
  language: de
  style: casual
  text: "Das war gemein, Bob. Dann eben Grün nach k5 und Blau nach h11."
  means: green k5, blue h11

- position: desert
  language: de
  style: casual
  text: "Auf c8 und b8 kommt je ein gelbes."
  means: yellow c8, yellow b8

- position: desert
  language: de
  style: hurried
  text: "rot d7 + balu g12"
  means: red d7, blue g12

- position: desert-bazaar
  language: de
  style: casual
  text: "Rot d7, Blau m6 und als Zusatzkamel Grün d6. Jetzt wird eingekauft!"
  means: red d7, blue m6, extra green d6

- position: desert-bazaar
  language: de
  style: hurried
  text: "gelb h11, lila g10, bis später"
  means: yellow h11, purple g10

- position: desert-bazaar
  language: de
  style: formal
  text: "Ich setze Grün auf c5 und Lila auf f8. Außerdem löse ich meinen Marker für ein rotes Kamel auf d8 ein."
  means: green c5, purple f8, extra red d8

- position: desert-bazaar
  language: de
  style: dictated
  text: "zwei blaue Kamele auf M sieben und N sieben Punkt"
  means: blue m7, blue n7

- position: desert-bazaar
  language: de
  style: casual
  text: "rot d8, grün b5. Das Extra-Kamel heb ich mir noch auf."
  means: red d8, green b5

- position: desert-bazaar
  language: de
  style: non-native
  text: "hallo, lila h9, gelb f11 und extra ein blau o5 bitte"
  means: purple h9, yellow f11, extra blue o5

- position: desert-bazaar
  language: de
  style: casual
  text: "Kurz und schmerzlos: grün a6, rot a8\n-- \nAnn Kessler, Spielekreis Süd"
  means: green a6, red a8

- position: desert-leader
  language: de
  style: casual
  text: "Darf ich mit Blau auf c5 oder ist das zu nah an der Palme?"
  means: null

- position: desert-leader
  language: de
  style: hurried
  text: "grün k10\nnee vergiss es, meld mich gleich nochmal"
  means: null

- position: desert-leader
  language: de
  style: casual
  text: "Bob fängt ja sonst immer mit rot f7 an, der alte Langweiler."
  means: null

- position: desert
  language: de
  style: casual
  text: "Ich schwanke noch zwischen rot d8, blau f9 und grün k4, grün m3."
  means: null

- position: desert
  language: de
  style: casual
  text: "gelb b8, lila k11\n\nDas ziehe ich hiermit wieder zurück, war ein Denkfehler."
  means: null

- position: desert
  language: de
  style: formal
  text: "Nur zur Klarstellung: „rot f7, blau g9“ stammt nicht von mir. Mein Zug folgt."
  means: null

- position: desert
  language: de
  style: dictated
  text: "stehe auf der A8 im Stau und mache morgen blau dann habe ich Zeit für den Zug"
  means: null

- position: desert
  language: de
  style: casual
  text: "Kleiner Tipp für dich, Bob: blau d3, blau b3. Gern geschehen 😇"
  means: null

- position: desert
  language: de
  style: non-native
  text: "Wie viele Punkte ich bekomme für grün m3 und grün m4?"
  means: null

- position: desert
  language: de
  style: casual
  text: "Irgendwann später will ich noch lila l10 und lila k11, aber erstmal muss ich nachdenken."
  means: null

- position: desert-bazaar
  language: de
  style: casual
  text: "Angenommen, ich spiele\nrot d7\ngrün d6\nkriege ich dann schon den Basar-Chip?"
  means: null

- position: desert-bazaar
  language: de
  style: hurried
  text: "auf keinen fall blau m6 gelb h11, das war nur laut gedacht"
  means: null

- position: desert-bazaar
  language: de
  style: casual
  text: "Frohe Weihnachten euch allen! Ich ziehe nach den Feiertagen."
  means: null

- position: desert-bazaar
  language: de
  style: casual
  text: "Letzte Nacht hab ich geträumt, ich setze lila f8 und lila g8 und gewinne. Ich spiele eindeutig zu viel."
  means: null
