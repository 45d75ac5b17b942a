# 150 replies to a turn mail, written and labelled by a model without sight of the parser.
# The positions are those of positions.py.
# `means` is the turn that the writer wants played now, or null if there is none.

- position: timbuktu
  language: en
  style: casual
  text: "Howdy folks, put me down for forward 5."
  means: forward 5

- position: timbuktu
  language: en
  style: casual
  text: "Budge up Bob, that's my spot. Going 4 forwards."
  means: forward 4

- position: timbuktu
  language: en
  style: hurried
  text: "dice pls, meeting starting"
  means: roll

- position: timbuktu
  language: en
  style: formal
  text: "To the umpire:\n\nKindly return my piece three fields.\n\nFaithfully,\nDr A. Okafor"
  means: back 3

- position: timbuktu
  language: en
  style: dictated
  text: "hi it's Anne I'd like to go ahead eight squares send"
  means: forward 8

- position: timbuktu
  language: en
  style: non-native
  text: "I advance of 3 and after I use my card of jeep for the road."
  means: forward 3 ride

- position: timbuktu
  language: en
  style: casual
  text: "Gonna sit tight and pick up a card ☕"
  means: draw

- position: timbuktu
  language: en
  style: hurried
  text: "forward6\n\nSent from Yahoo Mail on Android"
  means: forward 6

- position: timbuktu
  language: en
  style: casual
  text: "Happy birthday Bob!! 🎂\n\nroll\n\nPS no, you don't get a free win"
  means: roll

- position: timbuktu
  language: en
  style: casual
  text: "Right. Seven onward, sixteen camels, ouch."
  means: forward 7

- position: timbuktu
  language: en
  style: non-native
  text: "Dear sir, kindly do the needful and move me forward by 2 nos. of fields"
  means: forward 2

- position: timbuktu
  language: en
  style: casual
  text: "Let the dice decide! roll ride"
  means: roll ride

- position: timbuktu
  language: en
  style: hurried
  text: "forward 8 no 9. 9!"
  means: forward 9

- position: timbuktu
  language: en
  style: casual
  text: "Bit of a boring one I'm afraid: one step backwards."
  means: back 1

- position: timbuktu
  language: en
  style: dictated
  text: "forward ten exclamation mark catch me if you can"
  means: forward 10

- position: timbuktu-later
  language: en
  style: casual
  text: "Reverse two and ride the road. Been saving that jeep all game."
  means: back 2 ride

- position: timbuktu-later
  language: en
  style: casual
  text: "Knock knock, Bob.\nForward two.\nMind the snake on your way down 🐍"
  means: forward 2

- position: timbuktu-later
  language: en
  style: hurried
  text: "bk 9 need camels"
  means: back 9

- position: timbuktu-later
  language: en
  style: formal
  text: "Good afternoon. On this occasion I elect to draw a card. Many thanks, Ann"
  means: draw

- position: timbuktu-later
  language: en
  style: dictated
  text: "I'm going to go back for fields thanks bye"
  means: back 4

- position: timbuktu-later
  language: en
  style: non-native
  text: "For this turn I launch the two dice. Good luck to me!"
  means: roll

- position: timbuktu-later
  language: en
  style: casual
  text: "My gut says roll, my head says forward 5. Going with my head."
  means: forward 5

- position: timbuktu-later
  language: en
  style: casual
  text: "Take me back to the oasis on 27, I've got a tent."
  means: back 8

- position: timbuktu-later
  language: en
  style: hurried
  text: "just 1 forward ty"
  means: forward 1

- position: timbuktu-later
  language: en
  style: casual
  text: "roll stay\n\n\"Not all those who wander are lost\"\nAnn R."
  means: roll stay

- position: timbuktu-later
  language: en
  style: casual
  text: "Kids finally asleep, so here goes: back three. Night all"
  means: back 3

- position: timbuktu-later
  language: en
  style: non-native
  text: "4 steps in front for me please. Here is snowing very much!"
  means: forward 4

- position: timbuktu-later
  language: en
  style: formal
  text: "Please move me back two fields. I do not wish to use the jeep."
  means: back 2

- position: timbuktu-later
  language: en
  style: hurried
  text: "drwa a card\n-a"
  means: draw

- position: timbuktu-later
  language: en
  style: casual
  text: "All the way back 10 please. Yes, really. Trust the process."
  means: back 10

- position: timbuktu
  language: en
  style: casual
  text: "Hang on, who told the server forward 4? Wasn't me."
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "The mail says I could write\nforward 3 ride\nbut I don't get what the ride bit does. Anyone?"
  means: null

- position: timbuktu
  language: en
  style: hurried
  text: "roll\nargh disregard, wrong game"
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Go on Bob, roll. I dare you 🐔"
  means: null

- position: timbuktu
  language: en
  style: formal
  text: "I am inclined towards forward 5, but should like to sleep on it before committing myself."
  means: null

- position: timbuktu
  language: en
  style: dictated
  text: "can you get a loaf and a sausage roll on the way back two if they're cheap"
  means: null

- position: timbuktu
  language: en
  style: non-native
  text: "When I will have more camels I will go forward 10. But not now, now I still think."
  means: null

- position: timbuktu
  language: en
  style: casual
  text: "Good game so far! Anyone up for a real table in January?"
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "back 2 ride\n\nUm. Cold feet. Leave me where I am for now and I'll write again."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "One step forward, two steps back. Story of my life. Move to follow."
  means: null

- position: timbuktu-later
  language: en
  style: hurried
  text: "draw or back 5?? help"
  means: null

- position: timbuktu-later
  language: en
  style: formal
  text: "For the record, Bob's last order was:\n\nforward 6\n\nMine will follow on Monday."
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "No way am I going forward 3 without a helmet."
  means: null

- position: timbuktu-later
  language: en
  style: non-native
  text: "Is possible to roll if I have only 12 camels"
  means: null

- position: timbuktu-later
  language: en
  style: casual
  text: "Will look tonight.\n\nAnn Porter\nRock & Roll Dance Club, Studio 4"
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "Servus! I geh fünf vor. Pfiat eich"
  means: forward 5

- position: timbuktu
  language: de
  style: formal
  text: "Sehr geehrte Spielleitung,\n\nich entscheide mich für das Würfeln.\n\nHochachtungsvoll\nA. Lindner"
  means: roll

- position: timbuktu
  language: de
  style: hurried
  text: "vor4 sorry bob"
  means: forward 4

- position: timbuktu
  language: de
  style: dictated
  text: "einmal sechs Felder voran bitte Ausrufezeichen"
  means: forward 6

- position: timbuktu
  language: de
  style: casual
  text: "3 nach vorne und dann ab in den Jeep 🚙"
  means: forward 3 ride

- position: timbuktu
  language: de
  style: non-native
  text: "Ich möchte zu gehen drei Felder nach hinten. Viele Gruße"
  means: back 3

- position: timbuktu
  language: de
  style: casual
  text: "Für mich bitte nur eine Karte vom Stapel.\nGuten Rutsch schon mal!"
  means: draw

- position: timbuktu
  language: de
  style: casual
  text: "Eigentlich wollte ich würfeln, aber jetzt laufe ich doch 7 vor."
  means: forward 7

- position: timbuktu
  language: de
  style: hurried
  text: "roll ride\nbin im bus, tschö"
  means: roll ride

- position: timbuktu
  language: de
  style: casual
  text: "Grüezi mitenand, ich rücke 2 Felder vor. Merci!"
  means: forward 2

- position: timbuktu-later
  language: de
  style: casual
  text: "Achtung, Trick 17: 2 zurück, dann die Straße nehmen."
  means: back 2 ride

- position: timbuktu-later
  language: de
  style: hurried
  text: "6 zurük, jeep und co brauch ich nich"
  means: back 6

- position: timbuktu-later
  language: de
  style: formal
  text: "Mein Zug lautet: vier Felder vorwärts. Ich danke für die Geduld."
  means: forward 4

- position: timbuktu-later
  language: de
  style: dictated
  text: "ja hallo also ich bleibe stehen und ziehe eine Karte das war's"
  means: draw

- position: timbuktu-later
  language: de
  style: casual
  text: "Platz da, Bob! Ich komme auf die 37."
  means: forward 2

- position: timbuktu-later
  language: de
  style: non-native
  text: "Ich werfe die Würfeln, hoffe ich habe Glück"
  means: roll

- position: timbuktu-later
  language: de
  style: casual
  text: "Die Kasse ist leer 😩\n\nneun zurück\n\nDiese Nachricht wurde von meinem Android-Mobiltelefon gesendet."
  means: back 9

- position: timbuktu-later
  language: de
  style: casual
  text: "Ich geh 4 zurück. Korrektur: 5 zurück."
  means: back 5

- position: timbuktu-later
  language: de
  style: hurried
  text: "lass würfeln 🎲 gn8"
  means: roll

- position: timbuktu-later
  language: de
  style: casual
  text: "Volle Kraft voraus, 6 Felder! Wie war's im Urlaub, Bob?"
  means: forward 6

- position: timbuktu
  language: de
  style: casual
  text: "Opa hat früher immer gesagt:\nwürfeln\nund dann ist er jedes Mal Letzter geworden. Ich grüble noch."
  means: null

- position: timbuktu
  language: de
  style: hurried
  text: "5 vor\nstopp streich das"
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "Lohnt sich 3 vor mit Jeep überhaupt so früh?"
  means: null

- position: timbuktu
  language: de
  style: formal
  text: "Sofern Bob einem Waffenstillstand zustimmt, würde ich nur zwei Felder vorgehen. Ich erwarte zunächst seine Antwort."
  means: null

- position: timbuktu
  language: de
  style: casual
  text: "Es ist fünf vor zwölf, ich weiß. Ich beeil mich ja schon!"
  means: null

- position: timbuktu-later
  language: de
  style: casual
  text: "Von wegen 2 vor, so fies bin ich nicht. Mal sehen, was ich stattdessen mache."
  means: null

- position: timbuktu-later
  language: de
  style: dictated
  text: "ich muss noch eine Karte für Tante Inge besorgen und bin um acht zurück"
  means: null

- position: timbuktu-later
  language: de
  style: casual
  text: "zurück 7\n\nPustekuchen, war nur Spaß 😄 Der echte Zug kommt heute Abend."
  means: null

- position: timbuktu-later
  language: de
  style: non-native
  text: "Bob, du musst würfeln in dein nächste Zug, ist besser für dich"
  means: null

- position: timbuktu-later
  language: de
  style: hurried
  text: "danke, schau ich mir nachher an"
  means: null

- position: desert-leader
  language: en
  style: casual
  text: "Dibs on h10 for my green leader!"
  means: green h10

- position: desert-leader
  language: en
  style: hurried
  text: "RED K6\nsorry caps"
  means: red k6

- position: desert-leader
  language: en
  style: formal
  text: "My opening placement will be the purple leader, at e9. I wish my opponent an enjoyable game."
  means: purple e9

- position: desert-leader
  language: en
  style: dictated
  text: "blue on eff seven please and thank you"
  means: blue f7

- position: desert-leader
  language: en
  style: non-native
  text: "Good day, my first leader is yellow, position k10."
  means: yellow k10

- position: desert-leader
  language: en
  style: casual
  text: "No clue what I'm doing, so c7, red. Be gentle 🙈"
  means: red c7

- position: desert-leader
  language: en
  style: casual
  text: "Hey Bob, welcome to the club!\n\nblue g3\n\nShout if the rules don't make sense."
  means: blue g3

- position: desert
  language: en
  style: casual
  text: "Yellow takes b8, red takes d8. Slurp."
  means: yellow b8, red d8

- position: desert
  language: en
  style: hurried
  text: "g m3, b f11 - boarding now"
  means: green m3, blue f11

- position: desert
  language: en
  style: formal
  text: "Good morning,\n\nFirst camel: red, f5.\nSecond camel: purple, j11.\n\nSincerely,\nAnn Okafor"
  means: red f5, purple j11

- position: desert
  language: en
  style: dictated
  text: "so that's a green one on K for and a purple one on L ten"
  means: green k4, purple l10

- position: desert
  language: en
  style: non-native
  text: "I am adding the blue camel at g9 and the red camel at e9 only. Kindly confirm."
  means: blue g9, red e9

- position: desert
  language: en
  style: casual
  text: "Couple of purples for me: k11 & l10. Ta!"
  means: purple k11, purple l10

- position: desert
  language: en
  style: casual
  text: "Stick a green on l2 and a yellow on c7, would you? Cheers m'dears"
  means: green l2, yellow c7

- position: desert
  language: en
  style: hurried
  text: "red d5;blue h9;thanks"
  means: red d5, blue h9

- position: desert
  language: en
  style: casual
  text: "blue f9, green m4\n\nEDIT: green m5, not m4"
  means: blue f9, green m5

- position: desert
  language: en
  style: casual
  text: "- red d6\n- red d5\n\nAnd Bob, stop eyeing up my water."
  means: red d6, red d5

- position: desert
  language: en
  style: non-native
  text: "My move it is a8 yellow, i11 purple. Hugs from Brazil"
  means: yellow a8, purple i11

- position: desert
  language: en
  style: casual
  text: "Took me two cups of tea but I got there. Green onto k5, then blue onto h10."
  means: green k5, blue h10

- position: desert
  language: en
  style: hurried
  text: "purpel k9 yellow b6\n\nSent from my BlackBerry"
  means: purple k9, yellow b6

- position: desert
  language: en
  style: casual
  text: "Why not? Red f8, blue f9. What's the worst that could happen?"
  means: red f8, blue f9

- position: desert
  language: en
  style: dictated
  text: "yellow C eight new line red D eight new line love to everyone"
  means: yellow c8, red d8

- position: desert-bazaar
  language: en
  style: casual
  text: "Three bazaars in one go! blue m6, yellow h11, extra red d7 💰"
  means: blue m6, yellow h11, extra red d7

- position: desert-bazaar
  language: en
  style: hurried
  text: "grn d6, purple f8, brb"
  means: green d6, purple f8

- position: desert-bazaar
  language: en
  style: formal
  text: "Please enter red at c7 and green at b5. In addition I am using my extra-camel token, for blue at m7."
  means: red c7, green b5, extra blue m7

- position: desert-bazaar
  language: en
  style: casual
  text: "Purple gets both this turn, g10 and h9. Token stays in my pocket."
  means: purple g10, purple h9

- position: desert-bazaar
  language: en
  style: non-native
  text: "Hello friends! To g13 I put yellow, to p6 I put blue."
  means: yellow g13, blue p6

- position: desert-bazaar
  language: en
  style: dictated
  text: "red on D eight red on D seven and then extra green on C five that's all"
  means: red d8, red d7, extra green c5

- position: desert-bazaar
  language: en
  style: casual
  text: "Quiet one from me.\ngreen a7\nyellow e13\nBack to the turkey 🦃"
  means: green a7, yellow e13

- position: desert-bazaar
  language: en
  style: casual
  text: "blue n7, purple e10 and cashing in the token for yellow f11. Beat that."
  means: blue n7, purple e10, extra yellow f11

- position: desert-leader
  language: en
  style: casual
  text: "Does the colour matter at all, like is green h10 any better than red h10?"
  means: null

- position: desert-leader
  language: en
  style: casual
  text: "red k6\n\nEek, pretend you didn't see that. Still choosing."
  means: null

- position: desert-leader
  language: en
  style: formal
  text: "The strategy article I read recommends blue f7. I remain unconvinced and will reply properly later."
  means: null

- position: desert-leader
  language: en
  style: hurried
  text: "got it thx, will move after work"
  means: null

- position: desert
  language: en
  style: casual
  text: "Oh I wish I'd played green k4, green m3 last turn."
  means: null

- position: desert
  language: en
  style: casual
  text: "Here's what I'm NOT doing:\n\nred f7\nblue g9\n\nNice try, Bob."
  means: null

- position: desert
  language: en
  style: hurried
  text: "toss up between red d8 red d5 and blue f9 blue f11, gimme an hr"
  means: null

- position: desert
  language: en
  style: non-native
  text: "If I would put purple k11 and purple l10, I get the oasis two times or only one?"
  means: null

- position: desert
  language: en
  style: casual
  text: "yellow b8, green m4\n\nBelay that order, captain. Bob's up to something and I want another look."
  means: null

- position: desert
  language: en
  style: dictated
  text: "tell Bob he should try red M ten and red L ten it would be hilarious"
  means: null

- position: desert
  language: en
  style: formal
  text: "My daughter typed \"green l5, blue h10\" while I was out of the room. It is not my move."
  means: null

- position: desert
  language: en
  style: casual
  text: "Long term I want blue f11 and red d5, but those can wait. This turn's move coming after dinner."
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "Just thinking aloud here... red d7, green d6, extra blue m6... hmm, don't play anything yet."
  means: null

- position: desert-bazaar
  language: en
  style: hurried
  text: "is yellow h11 purple h9 legal"
  means: null

- position: desert-bazaar
  language: en
  style: casual
  text: "Ha, well played. I'll answer that tomorrow.\n\nAnn\nThe Red Lion Games Night, Birmingham B7"
  means: null

- position: desert-leader
  language: de
  style: casual
  text: "Ich fang mal mit Lila auf k6 an. Möge die Bessere gewinnen 😉"
  means: purple k6

- position: desert-leader
  language: de
  style: hurried
  text: "h10 rot\nVon unterwegs gesendet"
  means: red h10

- position: desert-leader
  language: de
  style: formal
  text: "Liebe Mitspieler, mein gelber Anführer bezieht auf f7 Stellung. Freundliche Grüße, Ann"
  means: yellow f7

- position: desert-leader
  language: de
  style: dictated
  text: "grün auf Emil neun danke"
  means: green e9

- position: desert-leader
  language: de
  style: casual
  text: "Rot, nee, doch lieber Blau auf k10."
  means: blue k10

- position: desert
  language: de
  style: casual
  text: "Moinsen! Ein Rotes auf d8, ein Gelbes auf b8, fertig."
  means: red d8, yellow b8

- position: desert
  language: de
  style: hurried
  text: "blau f11 grün m3 akku gleich leer"
  means: blue f11, green m3

- position: desert
  language: de
  style: formal
  text: "Guten Morgen,\n\nbitte tragen Sie für mich ein:\n1. Grün auf k4\n2. Lila auf l10\n\nVielen Dank\nAnn Lindner"
  means: green k4, purple l10

- position: desert
  language: de
  style: dictated
  text: "blau auf ha zehn und rot auf F sechs Punkt schönen Abend noch"
  means: blue h10, red f6

- position: desert
  language: de
  style: non-native
  text: "Mein Zug ist gelb Kamel zu a6 und violett Kamel zu j9. Ist richtig so geschrieben, ich hoffe"
  means: yellow a6, purple j9

- position: desert
  language: de
  style: casual
  text: "Beide Kamele blau, f9 und f10. Mahlzeit!"
  means: blue f9, blue f10

- position: desert
  language: de
  style: casual
  text: "Hab ewig gegrübelt und bin jetzt auch nicht schlauer.\ngrün m4, rot e5\nLiebe Grüße an Carla"
  means: green m4, red e5

- position: desert
  language: de
  style: hurried
  text: "k11 lila/d5 rot vg"
  means: purple k11, red d5

- position: desert
  language: de
  style: casual
  text: "Gelb kommt auf c8, Grün auf l5. Halt, vertippt: Grün auf l2."
  means: yellow c8, green l2

- position: desert
  language: de
  style: casual
  text: "Pink d7 und blau g9, und wehe, du baust mich zu, Bob 😤"
  means: red d7, blue g9

- position: desert-bazaar
  language: de
  style: casual
  text: "grün d6, lila f8, und mit dem Plättchen zusätzlich noch gelb h11. Tja, Bob!"
  means: green d6, purple f8, extra yellow h11

- position: desert-bazaar
  language: de
  style: hurried
  text: "blau m6\nrot d7\nhdl"
  means: blue m6, red d7

- position: desert-bazaar
  language: de
  style: formal
  text: "Ich verlängere die gelbe Karawane nach g11 und die grüne nach c7. Auf das zusätzliche Kamel verzichte ich vorerst."
  means: yellow g11, green c7

- position: desert-bazaar
  language: de
  style: dictated
  text: "rot B neun blau O sieben extra lila G acht"
  means: red b9, blue o7, extra purple g8

- position: desert-bazaar
  language: de
  style: non-native
  text: "Ich setze zwei mal lila, h8 und h9. Schöne Tag für alle"
  means: purple h8, purple h9

- position: desert-leader
  language: de
  style: casual
  text: "Ist gelb f7 ein guter Anfang? Frage für eine Freundin."
  means: null

- position: desert-leader
  language: de
  style: formal
  text: "Vielen Dank für die Einladung. Meinen ersten Anführer setze ich am Wochenende."
  means: null

- position: desert
  language: de
  style: casual
  text: "rot d8, gelb b8\n\nAch, Mist, das gilt nicht. Ich rechne nochmal nach."
  means: null

- position: desert
  language: de
  style: casual
  text: "In der Mail stand als Beispiel\nrot f7, blau g9\nMuss ich das genau so schreiben?"
  means: null

- position: desert
  language: de
  style: hurried
  text: "vllt grün k4 grün m3, vllt auch nich, morgen mehr"
  means: null

- position: desert
  language: de
  style: non-native
  text: "Gestern im Verein ein Mann hat gespielt blau f9 und blau f11 und alle haben gelacht"
  means: null

- position: desert
  language: de
  style: casual
  text: "An deiner Stelle hätte ich ja lila d12 und grün c10 genommen, Bob."
  means: null

- position: desert-bazaar
  language: de
  style: casual
  text: "Den Zug blau m6, gelb h11 hebe ich mir für nächste Runde auf. Was ich jetzt mache, schreib ich noch."
  means: null

- position: desert-bazaar
  language: de
  style: dictated
  text: "lila F acht und grün D sechs nein nein nein alles löschen ich fange nachher von vorne an"
  means: null

- position: desert-bazaar
  language: de
  style: formal
  text: "Wäre „rot d7, rot d8, extra grün c5“ regelkonform? Ich bitte lediglich um Auskunft."
  means: null
