# Replies to a turn mail. A model wrote and labelled them, without sight of the parser.
#
# position: a key of POSITIONS in positions.py
# text: all that the player typed
# means: the turn that the player wants played now, or null if there is none

- position: timbuktu-later
  language: en
  style: casual
  text: |-
    back 4

    No, scratch that, don't play anything yet. I've miscounted.
  means: null
- position: timbuktu
  language: en
  style: formal
  text: |-
    Please move my piece forward three fields and play my jeep to travel along the road.

    Ann Whitlock | Senior Surveyor
    Tel. 01632 960 418
    This message is confidential. If you are not the intended recipient, do not forward it.
  means: forward 3 ride
- position: timbuktu
  language: en
  style: casual
  text: "I'll draw a card this time."
  means: draw
- position: timbuktu
  language: en
  style: casual
  text: "If I go forward 3, do I have to use the jeep?"
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "Torn between purple j10 and purple k8. Give me a day."
  means: null
- position: desert
  language: en
  style: casual
  text: "red f7, blue g9 please"
  means: red f7, blue g9
- position: desert-leader
  language: en
  style: casual
  text: |-
    Hi all, first time playing this so be gentle.

    purple e8
  means: purple e8
- position: timbuktu-later
  language: en
  style: casual
  text: |-
    Just one step forward for me today.

    cheers
    A.
  means: forward 1
- position: timbuktu-later
  language: en
  style: hurried
  text: "back 2 ride. on the train, more later"
  means: back 2 ride
- position: desert-bazaar
  language: en
  style: hurried
  text: "blue p6; purple g10"
  means: blue p6, purple g10
- position: desert-bazaar
  language: de
  style: hurried
  text: "p6 blau, h11 gelb lg"
  means: blue p6, yellow h11
- position: desert-leader
  language: en
  style: dictated
  text: "red eff seven"
  means: red f7
- position: timbuktu-later
  language: en
  style: casual
  text: "Shall we call it a draw? 😄"
  means: null
- position: desert-leader
  language: en
  style: formal
  text: |-
    Dear Bob,

    I open with the yellow leader at C7. May the better caravan win.

    Ann
  means: yellow c7
- position: desert-bazaar
  language: de
  style: dictated
  text: "rot C neun dann rot C zehn"
  means: red c9, red c10
- position: timbuktu
  language: en
  style: casual
  text: |-
    Sorry for the wait, we only got back 2 days ago and the house is chaos.

    forward 7

    How was everyone's Christmas?
  means: forward 7
- position: timbuktu-later
  language: de
  style: casual
  text: |-
    vor 2

    Halt, stopp, doch nicht! Ich rechne nochmal nach.
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Bob ist 5 vor gegangen?! Woher hat der die Kamele?"
  means: null
- position: desert-bazaar
  language: de
  style: hurried
  text: |-
    grün: b5
    lila: h9
  means: green b5, purple h9
- position: desert
  language: de
  style: hurried
  text: |-
    Rot E5, Blau F10

    Von meinem iPad gesendet
  means: red e5, blue f10
- position: timbuktu-later
  language: en
  style: formal
  text: "I shall remain where I am and draw from the pile. Thank you."
  means: draw
- position: desert-leader
  language: en
  style: non-native
  text: "In the mail is written \"red f7\" as example. Must I write with the quotes?"
  means: null
- position: desert
  language: en
  style: casual
  text: |-
    green -> l2
    purple -> i11
  means: green l2, purple i11
- position: desert
  language: de
  style: non-native
  text: "Warum ich habe keine Punkte bekommen für lila k10?"
  means: null
- position: desert
  language: en
  style: formal
  text: "I am away until Monday. For urgent matters please contact Mr Green, room K4."
  means: null
- position: timbuktu
  language: en
  style: non-native
  text: "Hello, I want to throw the dices please."
  means: roll
- position: timbuktu-later
  language: en
  style: formal
  text: "Could someone explain why Bob was permitted to move forward 6 from a snake field?"
  means: null
- position: timbuktu
  language: de
  style: formal
  text: "Ich bin bis zum 4. Januar nicht im Büro und melde mich danach zurück."
  means: null
- position: desert
  language: de
  style: formal
  text: |-
    Vielen Dank für Ihre Nachricht. Ich bin ab dem 7.1. wieder erreichbar.

    Ann Wittlich
    Gelb & Partner, Gebäude C7
  means: null
- position: desert
  language: en
  style: casual
  text: |-
    1. red e9
    2. purple l10
  means: red e9, purple l10
- position: desert
  language: en
  style: casual
  text: "Extend my red caravan to d5 and on to d4, heading for the palm."
  means: red d5, red d4
- position: timbuktu
  language: de
  style: dictated
  text: "ich komme nicht vor acht nach Hause schaue dann rein"
  means: null
- position: timbuktu
  language: de
  style: hurried
  text: "wuerfeln bitte"
  means: roll
- position: desert-leader
  language: en
  style: casual
  text: "Let's have the pink one on h10 🐪"
  means: red h10
- position: timbuktu-later
  language: de
  style: casual
  text: |-
    Hi Bob, netter Versuch. Ich geh vier Schritte rückwärts.

    Gruß, Ann
  means: back 4
- position: timbuktu-later
  language: en
  style: dictated
  text: "go back three"
  means: back 3
- position: desert
  language: en
  style: formal
  text: |-
    Orders for this turn:

    - Blue: F11
    - Yellow: B6

    This email and any attachments are intended solely for the addressee.
  means: blue f11, yellow b6
- position: timbuktu
  language: en
  style: hurried
  text: |-
    roll

    Sent from my iPhone
  means: roll
- position: desert-leader
  language: en
  style: casual
  text: "Can I have green at g3 please?"
  means: green g3
- position: timbuktu
  language: en
  style: hurried
  text: "fwd 6"
  means: forward 6
- position: desert-bazaar
  language: en
  style: casual
  text: "Off to market! 🛍️ Green to a7, red to d7."
  means: green a7, red d7
- position: desert
  language: de
  style: casual
  text: "blau f11, rot d6 - nein, rot d7!"
  means: blue f11, red d7
- position: timbuktu
  language: en
  style: casual
  text: "I'm not going to roll, whatever Bob says. Will send my move tonight."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: |-
    purple f8
    red c9
    red c10 (extra)
  means: purple f8, red c9, extra red c10
- position: desert-bazaar
  language: en
  style: formal
  text: "Before I move, may I ask whether green a6 and green a7 would count as one village or two?"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Was soll's, ich lass die Würfel entscheiden."
  means: roll
- position: timbuktu-later
  language: de
  style: formal
  text: |-
    Sehr geehrte Spielleitung,

    bitte setzen Sie meine Figur um acht Felder zurück.

    Ann Wittlich
    Lindenstraße 4
    24103 Kiel
  means: back 8
- position: desert
  language: de
  style: casual
  text: |-
    Servus!

    k11 lila
    m5 grün

    Bis Donnerstag im Verein
  means: purple k11, green m5
- position: desert-leader
  language: en
  style: casual
  text: "I'll put my blue leader on g9."
  means: blue g9
- position: timbuktu-later
  language: en
  style: hurried
  text: "back in 10, kids screaming"
  means: null
- position: timbuktu
  language: en
  style: non-native
  text: "I go 5 fields in front, thank you"
  means: forward 5
- position: desert
  language: en
  style: hurried
  text: "blue f11 purple j9"
  means: blue f11, purple j9
- position: timbuktu-later
  language: en
  style: casual
  text: "Back 3. Hmm, actually no, that's only 9 camels. Back 5."
  means: back 5
- position: timbuktu-later
  language: de
  style: casual
  text: "zurück 5 bitte"
  means: back 5
- position: timbuktu
  language: de
  style: casual
  text: "Tut mir leid, Bob: vier Felder vorwärts 😁"
  means: forward 4
- position: timbuktu-later
  language: en
  style: non-native
  text: "Dear server, my move is: 4 forward. Sorry for my english!"
  means: forward 4
- position: timbuktu
  language: en
  style: casual
  text: "Bob, you should go back 3. For your own safety 😈"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Ich gehe 2 zurück und nehme den Jeep bis 44."
  means: back 2 ride
- position: desert
  language: en
  style: non-native
  text: "Good morning! For first the green to k3, for second the red to d8. Have nice day"
  means: green k3, red d8
- position: timbuktu-later
  language: de
  style: casual
  text: "Ein Feld vor, mehr ist nicht drin."
  means: forward 1
- position: desert
  language: de
  style: casual
  text: |-
    grün m3, lila j9

    Nein, vergiss das bitte wieder, ich überlege noch.
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "Red d7, green a7, and I'll spend my extra camel token on yellow h11."
  means: red d7, green a7, extra yellow h11
- position: timbuktu
  language: de
  style: casual
  text: "Bob, geh doch 2 zurück, da ist es schön schattig."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Frohe Weihnachten euch allen! 🎄"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Hätte ich letzte Runde bloß nicht gewürfelt."
  means: null
- position: desert
  language: de
  style: non-native
  text: "ich lege grun kamel auf m4 und gelb kamel auf c8, entschuldigung fur spät"
  means: green m4, yellow c8
- position: desert-bazaar
  language: en
  style: casual
  text: "blue o7, yellow g13, bonus camel green b5"
  means: blue o7, yellow g13, extra green b5
- position: timbuktu
  language: de
  style: formal
  text: |-
    Guten Tag,

    ich möchte sechs Felder vorrücken.

    Mit freundlichen Grüßen
    Ann Wittlich
  means: forward 6
- position: desert-leader
  language: en
  style: casual
  text: "red f7 to start. Good luck Bob!"
  means: red f7
- position: timbuktu
  language: en
  style: dictated
  text: "hang on don't roll yet I need to read the rules first"
  means: null
- position: timbuktu-later
  language: de
  style: dictated
  text: "zwo zurück ohne Jeep"
  means: back 2
- position: desert
  language: en
  style: casual
  text: "red f7, blue h9. Oops, the red one should be f8, not f7."
  means: red f8, blue h9
- position: desert
  language: de
  style: dictated
  text: "stehe auf der A8 im Stau alles rot auf dem Navi Zug kommt später"
  means: null
- position: timbuktu
  language: de
  style: hurried
  text: |-
    würfeln

    Von meinem iPhone gesendet
  means: roll
- position: timbuktu-later
  language: en
  style: hurried
  text: "forward5"
  means: forward 5
- position: desert
  language: de
  style: casual
  text: "Zweimal Blau: h9 und h8."
  means: blue h9, blue h8
- position: desert
  language: en
  style: casual
  text: |-
    Nice one with yellow n5, Bob, didn't see that coming.

    My go: green m5, blue f9
  means: green m5, blue f9
- position: desert
  language: en
  style: casual
  text: "The board prints fine on A4 but the yellow is nearly invisible."
  means: null
- position: timbuktu-later
  language: en
  style: hurried
  text: "BACK 10"
  means: back 10
- position: desert
  language: en
  style: casual
  text: |-
    Hi!

    yellow b6
    green m3

    Thanks, Ann
  means: yellow b6, green m3
- position: timbuktu-later
  language: en
  style: casual
  text: "Forward 2 and Bob goes to visit the snakes 🐍"
  means: forward 2
- position: desert
  language: de
  style: casual
  text: "Meine lila Karawane zieht nach l9 und weiter nach l8."
  means: purple l9, purple l8
- position: timbuktu
  language: en
  style: dictated
  text: "go forward for spaces full stop"
  means: forward 4
- position: timbuktu
  language: en
  style: casual
  text: "Wow, Bob's on a roll."
  means: null
- position: timbuktu
  language: en
  style: dictated
  text: "Okay move forward ate fields thanks"
  means: forward 8
- position: desert-bazaar
  language: en
  style: casual
  text: "In my other game with Carol I just played yellow f11, purple h8 and it was glorious. This one needs more thought."
  means: null
- position: timbuktu-later
  language: de
  style: formal
  text: "Ich bleibe stehen und ziehe eine Karte vom Stapel. Besten Dank."
  means: draw
- position: desert-leader
  language: en
  style: casual
  text: "Blue always brings me luck, so that's the one. It goes on k8."
  means: blue k8
- position: timbuktu
  language: en
  style: casual
  text: "roll ride, and fingers crossed for a three"
  means: roll ride
- position: desert
  language: en
  style: dictated
  text: "read D8 blew F11"
  means: red d8, blue f11
- position: desert-bazaar
  language: en
  style: non-native
  text: "Hello friends, I play 2 blue camels, m7 and after m8."
  means: blue m7, blue m8
- position: timbuktu-later
  language: de
  style: non-native
  text: "Ich habe wenig Kamel, darum 6 zuruck. Danke schön"
  means: back 6
- position: desert-bazaar
  language: en
  style: dictated
  text: "green on dee six and another green on a six"
  means: green d6, green a6
- position: desert
  language: en
  style: casual
  text: "purple k11 + green m4, that's two oases I think?"
  means: purple k11, green m4
- position: timbuktu-later
  language: de
  style: casual
  text: "Würfeln ist mir zu riskant, ich nehme lieber eine Karte."
  means: draw
- position: timbuktu-later
  language: en
  style: casual
  text: "No helmet, so I'm not going near that sun. Give me a card."
  means: draw
- position: timbuktu
  language: de
  style: casual
  text: "vor 3, danke!"
  means: forward 3
- position: timbuktu
  language: de
  style: casual
  text: "vor 1, ach nee, lieber vor 2"
  means: forward 2
- position: timbuktu-later
  language: en
  style: casual
  text: |-
    Bob, you kicked me last week when you went forward 6, so here is the bill:

    forward 2
  means: forward 2
- position: desert-bazaar
  language: de
  style: casual
  text: "Grün a6, Blau m6. Das Plättchen hebe ich mir auf."
  means: green a6, blue m6
- position: desert
  language: de
  style: hurried
  text: "rosa d8 + d9"
  means: red d8, red d9
- position: timbuktu-later
  language: de
  style: casual
  text: "Wie viele Kamele bekäme ich für zurück 6?"
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Ich ziehe eine Karte."
  means: draw
- position: timbuktu-later
  language: en
  style: formal
  text: |-
    Good evening,

    My move is to retreat five fields.

    Yours sincerely,
    Ann
  means: back 5
- position: timbuktu
  language: de
  style: hurried
  text: "5 vor"
  means: forward 5
- position: desert-leader
  language: de
  style: casual
  text: "Geht rot h4 oder ist das zu nah an der Palme?"
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "Kostet extra grün a6 mein Plättchen auch dann, wenn der Zug abgelehnt wird?"
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "Ich setze meinen blauen Anführer auf k7."
  means: blue k7
- position: desert-leader
  language: en
  style: hurried
  text: "green somewhere, will work out where tonight"
  means: null
- position: desert
  language: en
  style: casual
  text: "purple l9 and l8"
  means: purple l9, purple l8
- position: timbuktu-later
  language: en
  style: hurried
  text: "i never said draw?? who sent that"
  means: null
- position: desert
  language: de
  style: dictated
  text: "rot eff fünf und gelb be acht"
  means: red f5, yellow b8
- position: timbuktu
  language: en
  style: casual
  text: "Last game I went forward 10 on the first turn and never recovered."
  means: null
- position: desert
  language: de
  style: casual
  text: "Irgendwann später kommen noch blau h9 und h8 dran. Was ich jetzt mache, weiß ich noch nicht."
  means: null
- position: desert-leader
  language: en
  style: dictated
  text: "place yellow leader on bee seven"
  means: yellow b7
- position: desert
  language: en
  style: dictated
  text: "sorry stuck on the M4 behind a red lorry will play when I get home"
  means: null
- position: timbuktu-later
  language: de
  style: hurried
  text: "zurükc 7"
  means: back 7
- position: desert-bazaar
  language: de
  style: casual
  text: "Lila g10, Rot d7 und als Zusatzkamel Grün a7."
  means: purple g10, red d7, extra green a7
- position: desert
  language: en
  style: hurried
  text: "do NOT play green m3 green m4, that was a draft"
  means: null
- position: timbuktu
  language: en
  style: dictated
  text: "forward to"
  means: forward 2
- position: desert
  language: en
  style: casual
  text: "Thirsty work, this. Yellow takes the water at b6 and then the one at b8."
  means: yellow b6, yellow b8
- position: timbuktu
  language: en
  style: casual
  text: "Forward 3 and take the jeep 🚙"
  means: forward 3 ride
- position: desert
  language: de
  style: hurried
  text: "grün k5 u. gelb a6"
  means: green k5, yellow a6
- position: desert
  language: de
  style: dictated
  text: "grün auf M drei neue Zeile lila auf I zehn"
  means: green m3, purple i10
- position: timbuktu-later
  language: de
  style: casual
  text: |-
    vor 4

    Nächste Runde muss ich dann wohl zurück.
  means: forward 4
- position: desert
  language: en
  style: hurried
  text: "either red f5 + blue f9 or both yellows, hmm. back to you later"
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "In our last game I opened blue g9 and got walled in straight away."
  means: null
- position: desert
  language: en
  style: dictated
  text: "red F five and green K four"
  means: red f5, green k4
- position: timbuktu
  language: de
  style: casual
  text: "Ich ziehe auf Feld 8."
  means: forward 5
- position: timbuktu-later
  language: en
  style: casual
  text: "Could you move me back 1 please?"
  means: back 1
- position: desert-leader
  language: en
  style: casual
  text: "Is red d4 allowed, or is that too close to the palm?"
  means: null
- position: timbuktu
  language: de
  style: hurried
  text: "vorwärts 10"
  means: forward 10
- position: timbuktu-later
  language: en
  style: casual
  text: "Back two onto the road, then jeep to 44. Been waiting all game for this."
  means: back 2 ride
- position: timbuktu-later
  language: en
  style: casual
  text: "Forward 2 would kick Bob, wouldn't it? Just checking before I commit."
  means: null
- position: desert-leader
  language: de
  style: hurried
  text: |-
    violett o9

    Gesendet mit der Mail App
  means: purple o9
- position: desert-bazaar
  language: en
  style: casual
  text: "red d8, green a6, extra blue m6. Ta!"
  means: red d8, green a6, extra blue m6
- position: timbuktu-later
  language: en
  style: dictated
  text: "back too and ride"
  means: back 2 ride
- position: timbuktu
  language: de
  style: non-native
  text: "Hallo, ich gehen 7 Feld vorwarts bitte"
  means: forward 7
- position: desert
  language: en
  style: casual
  text: "m3 green & f6 red 🙂"
  means: green m3, red f6
- position: timbuktu-later
  language: en
  style: casual
  text: "I should have gone back 5 when I had the chance."
  means: null
- position: timbuktu
  language: en
  style: hurried
  text: "forward 4 or forward 5, cant decide. tomorrow"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "forward 5... no wait, make that 6"
  means: forward 6
- position: desert-leader
  language: en
  style: casual
  text: "Green on m6. Sorry, m7! Fat fingers."
  means: green m7
- position: desert-bazaar
  language: de
  style: casual
  text: "rot d8, gelb f11, extra lila h8"
  means: red d8, yellow f11, extra purple h8
- position: timbuktu
  language: de
  style: casual
  text: |-
    forward 4

    Viele Grüße aus Kiel
  means: forward 4
- position: desert-leader
  language: de
  style: hurried
  text: "schaffs heute nicht mehr"
  means: null
- position: desert
  language: en
  style: casual
  text: |-
    purple j9, blue f11

    Actually no, hold that. I want another look at the map first.
  means: null
- position: desert-bazaar
  language: de
  style: formal
  text: "Könnte mir bitte jemand erläutern, wie der Basar auf e7 gewertet wird?"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "My son says \"back 7\" but he's five and also wants to eat the camels. Real move to follow."
  means: null
- position: timbuktu-later
  language: en
  style: non-native
  text: "Is it allowed back 2 ride when I have the jeep but not the canoe?"
  means: null
- position: desert-bazaar
  language: en
  style: hurried
  text: |-
    e9 purple, n5 blue

    -- 
    Ann W.
    07700 900461
  means: purple e9, blue n5
- position: desert-bazaar
  language: en
  style: casual
  text: "Does extra red d8 count towards my two camels or is it on top?"
  means: null
- position: desert
  language: en
  style: casual
  text: "Eventually I want yellow b6 and yellow b8, but I haven't decided about this turn."
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "rot f7, auf ein gutes Spiel!"
  means: red f7
- position: desert
  language: de
  style: casual
  text: "Bob, an deiner Stelle würde ich ja gelb o5 und rot m12 spielen."
  means: null
- position: desert
  language: de
  style: casual
  text: "Gelb b6 und gelb b8 spiele ich ganz bestimmt nicht, das ist doch eine Falle."
  means: null
- position: timbuktu
  language: en
  style: hurried
  text: "foward 8"
  means: forward 8
- position: timbuktu
  language: en
  style: casual
  text: "Thanks, got it. Will look after dinner."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Feeling lucky. Let's roll the dice!"
  means: roll
- position: desert-leader
  language: en
  style: hurried
  text: "yelow o7"
  means: yellow o7
- position: desert
  language: de
  style: casual
  text: "Na toll. Das war mein Wasserloch 😤"
  means: null
- position: timbuktu-later
  language: en
  style: dictated
  text: "Move ahead three spaces period sent from my watch"
  means: forward 3
- position: desert
  language: en
  style: dictated
  text: "yellow a eight comma blue aitch ten"
  means: yellow a8, blue h10
- position: desert-leader
  language: de
  style: hurried
  text: "gruen e4"
  means: green e4
- position: timbuktu-later
  language: en
  style: hurried
  text: |-
    bakc 7

    Get Outlook for Android
  means: back 7
- position: timbuktu
  language: de
  style: non-native
  text: "Was bedeutet Karte ziehen? Ich verstehe nicht gut"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "What happens when I draw and the pile is empty?"
  means: null
- position: desert
  language: en
  style: hurried
  text: "gren k4, purpel j9"
  means: green k4, purple j9
- position: timbuktu
  language: en
  style: casual
  text: "Morning! Bob's sitting right there on 7 and I can't resist. Four forward."
  means: forward 4
- position: desert-leader
  language: en
  style: hurried
  text: |-
    b e3

    Sent from my Galaxy
  means: blue e3
- position: desert
  language: en
  style: casual
  text: "Purple j9 and red f5. Next turn I'm having b6, so hands off."
  means: purple j9, red f5
- position: timbuktu
  language: en
  style: hurried
  text: "2 back thx"
  means: back 2
- position: timbuktu
  language: en
  style: formal
  text: |-
    Please note my new address:

    Ann Whitlock
    2 Back Lane
    Ripley
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Entweder vor 4 oder würfeln. Ich schlaf mal drüber."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "forward 3, but don't use the jeep, I'm saving it"
  means: forward 3
- position: desert-bazaar
  language: en
  style: hurried
  text: "need an extra day sorry"
  means: null
- position: desert
  language: en
  style: hurried
  text: "red f7/g8"
  means: red f7, red g8
- position: timbuktu-later
  language: de
  style: casual
  text: "Zwei vor, und tschüss Bob 👋"
  means: forward 2
- position: desert
  language: en
  style: casual
  text: "I thought about red f5 but it can wait. Yellow c7, blue g12."
  means: yellow c7, blue g12
- position: timbuktu
  language: de
  style: casual
  text: |-
    Hallo zusammen,

    die Gans ist im Ofen, also schnell mein Zug: vor 9

    Frohes Fest!
  means: forward 9
- position: desert
  language: en
  style: casual
  text: "Would red f7, blue g9 be legal? Not my move yet, only asking."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "Tip for you, Bob: red i10 and red i11 gets you to the bazaar. You're welcome."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Moin! Zurück 2, erstmal Kamele sammeln."
  means: back 2
- position: timbuktu
  language: de
  style: casual
  text: "Würfeln, und falls ich auf der Straße lande, bitte fahren."
  means: roll ride
- position: desert-leader
  language: en
  style: non-native
  text: "I put the violet chief in j10, thanks"
  means: purple j10
- position: desert-leader
  language: de
  style: casual
  text: "Gelb c7 oder grün k5... ich frag mal meinen Mann und melde mich."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: |-
    back 9

    (next turn I'll go forward 8, be afraid)
  means: back 9
- position: timbuktu-later
  language: en
  style: non-native
  text: "I am needing camels so I make 6 steps backwards"
  means: back 6
- position: desert
  language: en
  style: hurried
  text: "BLUE H11 GREEN L5"
  means: blue h11, green l5
- position: timbuktu
  language: de
  style: casual
  text: "Darf ich mit vor 3 gleich den Jeep benutzen?"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "Some day when I'm rich I'll go forward 10 and you'll all be sorry. Still thinking about this turn."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "back 4, I'm broke"
  means: back 4
- position: timbuktu
  language: de
  style: dictated
  text: "gehe acht Felder nach vorne Punkt"
  means: forward 8
- position: timbuktu
  language: de
  style: casual
  text: |-
    Ich würfle.

    LG Ann
  means: roll
- position: desert-bazaar
  language: de
  style: non-native
  text: "Mein Zug ist lila nach f8, und grüne nach d6. Danke für warten"
  means: purple f8, green d6
- position: timbuktu-later
  language: en
  style: casual
  text: "Was going to roll but I can't afford it. Back 8 instead."
  means: back 8
- position: timbuktu
  language: de
  style: casual
  text: "3 vor und dann mit dem Jeep weiter"
  means: forward 3 ride
- position: desert-leader
  language: en
  style: casual
  text: "I bet Bob takes yellow c7, he always does."
  means: null
- position: desert
  language: en
  style: non-native
  text: "I am putting one camel yellow in b6 and other camel blue in f11"
  means: yellow b6, blue f11
- position: timbuktu-later
  language: en
  style: casual
  text: "Only 12 camels left so this is probably stupid, but: roll"
  means: roll
- position: timbuktu
  language: en
  style: non-native
  text: "I take one card from the pile. Greetings from Lisbon"
  means: draw
- position: desert
  language: en
  style: formal
  text: |-
    I wish to place a green camel on m4 and a purple camel on k11.

    Regards,
    Ann Whitlock
    Unit B6, Riverside Park
  means: green m4, purple k11
- position: timbuktu-later
  language: en
  style: dictated
  text: "remind me to pick up bread rolls on the way back to the office"
  means: null
- position: timbuktu
  language: en
  style: formal
  text: |-
    Dear all,

    I should like to advance seven fields.

    Kind regards,
    Ann Whitlock
  means: forward 7
- position: desert
  language: en
  style: casual
  text: "Bob, if you play yellow m5 I'll never speak to you again."
  means: null
- position: desert
  language: de
  style: casual
  text: "Gelb auf b6 und Grün auf m3, bitte."
  means: yellow b6, green m3
- position: desert
  language: en
  style: non-native
  text: "I cannot see difference of blue and purple in the picture, g10 is which one?"
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Vor 3 Jahren habe ich das zuletzt gespielt, ich muss erst die Regeln lesen."
  means: null
- position: desert-leader
  language: de
  style: non-native
  text: "Ich stelle rote Führer Kamel in c6 bitte"
  means: red c6
- position: desert-leader
  language: de
  style: formal
  text: |-
    Guten Abend,

    ich eröffne mit Gelb auf M8.

    Freundliche Grüße
    Ann Wittlich
  means: yellow m8
- position: timbuktu
  language: en
  style: casual
  text: "Move me to the oasis on 12 please"
  means: forward 9
- position: timbuktu
  language: en
  style: casual
  text: "I'll roll, and if I land on the road I'll stay put, no jeep."
  means: roll stay
- position: desert-leader
  language: en
  style: formal
  text: "Thank you for the invitation. I shall study the board over the weekend."
  means: null
- position: desert-bazaar
  language: de
  style: formal
  text: |-
    Ich setze zwei blaue Kamele auf m7 und m8. Außerdem löse ich mein Extrakamel ein: Gelb auf g11.

    Mit bestem Gruß
    A. Wittlich
  means: blue m7, blue m8, extra yellow g11
- position: timbuktu-later
  language: de
  style: hurried
  text: "zurück 10!!"
  means: back 10
- position: desert
  language: en
  style: hurried
  text: |-
    r d8, y b8

    Sent from my iPhone
  means: red d8, yellow b8
- position: desert
  language: en
  style: casual
  text: "Why didn't I get points for red e8 and blue g11 last turn?"
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "Grün auf j5. Quatsch, j6 meinte ich."
  means: green j6
- position: desert
  language: de
  style: casual
  text: "Eigentlich wollte ich blau f9, aber das läuft nicht weg. Also gelb b6 und rot f6."
  means: yellow b6, red f6
- position: timbuktu-later
  language: de
  style: dictated
  text: "sechs vor Komma danke"
  means: forward 6
- position: timbuktu-later
  language: de
  style: hurried
  text: "karte ziehen"
  means: draw
- position: timbuktu-later
  language: de
  style: casual
  text: "Wenn ich 30 Kamele hätte, würde ich 10 vor gehen."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "yellow f11 and purple h8, keeping my token for later"
  means: yellow f11, purple h8
- position: timbuktu
  language: de
  style: hurried
  text: "bitte noch nicht würfeln, melde mich später"
  means: null
- position: timbuktu-later
  language: en
  style: hurried
  text: "draw pls"
  means: draw
- position: desert-bazaar
  language: de
  style: casual
  text: "Ab zum Wasser 💧 gelb e13, gelb d13"
  means: yellow e13, yellow d13
- position: desert
  language: de
  style: casual
  text: |-
    yellow b8, blue g12

    Schönen Abend noch!
  means: yellow b8, blue g12
- position: desert
  language: en
  style: casual
  text: "If I'd played green m4 and purple k11 a turn ago I'd be ten points up by now."
  means: null
- position: desert
  language: en
  style: casual
  text: "Haha, that was mean. I love it."
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "h9 blau 🐫"
  means: blue h9
- position: desert-leader
  language: de
  style: dictated
  text: "lila auf G zehn"
  means: purple g10
- position: timbuktu-later
  language: en
  style: casual
  text: "Ugh. Well played."
  means: null
- position: desert
  language: de
  style: casual
  text: |-
    rot f7, blau g9

    Gruß Ann
  means: red f7, blue g9
- position: timbuktu-later
  language: de
  style: hurried
  text: "sitze im zug, kein netz"
  means: null
- position: timbuktu-later
  language: en
  style: hurried
  text: "rolling"
  means: roll
- position: desert
  language: en
  style: casual
  text: "Two blues: g9 then h8. Mine, all mine."
  means: blue g9, blue h8
- position: timbuktu
  language: en
  style: casual
  text: "Go big or go home: forward 10"
  means: forward 10
- position: desert-bazaar
  language: de
  style: casual
  text: "Mit rot d7 und grün a7 hätte ich vorige Runde schon punkten können, ich Esel."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "I'll spend all 12 camels and go forward 6."
  means: forward 6
- position: desert-bazaar
  language: en
  style: hurried
  text: "yellow h12,h13 thx"
  means: yellow h12, yellow h13
- position: timbuktu-later
  language: de
  style: formal
  text: "Ich bitte um Fristverlängerung bis Montag, da ich erst am 3. zurück bin."
  means: null
- position: desert-bazaar
  language: en
  style: formal
  text: |-
    First, using my token, an additional purple camel on h8. Then my two regular camels: red on d8 and yellow on f11.

    Many thanks,
    Ann
  means: extra purple h8, red d8, yellow f11
- position: timbuktu
  language: en
  style: non-native
  text: "Excuse me, how much camels it costs forward 7?"
  means: null
- position: desert
  language: de
  style: casual
  text: "Wäre rot f7, blau g9 überhaupt erlaubt?"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Übernächste Runde will ich eine Karte ziehen, aber für jetzt habe ich noch keine Idee."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "Suppose I went red c9, red c10. Could I spend the new token at once?"
  means: null
- position: timbuktu
  language: en
  style: formal
  text: "I am out of the office and will be back 4 January. Please forward urgent matters to reception."
  means: null
- position: desert-leader
  language: en
  style: hurried
  text: "k5 green"
  means: green k5
- position: timbuktu
  language: en
  style: casual
  text: "forward 4, sorry Bob!"
  means: forward 4
- position: timbuktu
  language: en
  style: casual
  text: "Back 3. Yes, to the start. I have a plan, trust me."
  means: back 3
- position: timbuktu
  language: en
  style: casual
  text: |-
    Hi,

    forward 5 please

    Ann
  means: forward 5
- position: desert
  language: de
  style: casual
  text: "Dein Rot auf m11 war frech, Bob. Ich antworte mit rot f8 und grün l5."
  means: red f8, green l5
- position: timbuktu-later
  language: en
  style: casual
  text: "If I had a helmet I'd go forward 3."
  means: null
- position: timbuktu-later
  language: de
  style: hurried
  text: "3 zurueck"
  means: back 3
- position: desert
  language: de
  style: hurried
  text: "lila j9 blau f11"
  means: purple j9, blue f11
- position: desert
  language: de
  style: formal
  text: |-
    Hallo Bob,

    ich setze ein rotes Kamel auf d8 sowie ein grünes auf k4.

    Herzliche Grüße
    Ann
  means: red d8, green k4
- position: timbuktu
  language: en
  style: casual
  text: "Looking forward to this one!"
  means: null
- position: timbuktu
  language: en
  style: hurried
  text: "Forward 1."
  means: forward 1
- position: desert-bazaar
  language: de
  style: hurried
  text: "angenommen lila h8 und gelb f11, kommt dann ein dschinn? nur ne frage"
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "Letztes Mal habe ich mit blau g9 angefangen, nie wieder."
  means: null
