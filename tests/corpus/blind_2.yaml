# Replies to a turn mail. A model wrote and labelled them, without sight of the parser.
#
# position: a key of POSITIONS in positions.py
# text: all that the player typed
# means: the turn that the player wants played now, or null if there is none

- position: timbuktu
  language: en
  style: hurried
  text: "cant open the pic, resend?"
  means: null
- position: desert
  language: en
  style: casual
  text: "How about yellow c8 and red e9. Yep, go with that."
  means: yellow c8, red e9
- position: timbuktu
  language: en
  style: casual
  text: "Evening all. forward 6"
  means: forward 6
- position: timbuktu
  language: de
  style: casual
  text: "Ich rücke 4 Felder vor und schmeiße Bob raus."
  means: forward 4
- position: desert-leader
  language: en
  style: formal
  text: |-
    Good afternoon. E9 for my green leader, if you would be so kind.

    A. Okafor
  means: green e9
- position: desert-leader
  language: de
  style: non-native
  text: "Hallo, ich bin neu. Ich nehme Farbe gelb und Feld e2."
  means: yellow e2
- position: desert
  language: de
  style: casual
  text: |-
    Puh, schwierig. Rot lasse ich diesmal in Ruhe.

    Gelb nach c8, Blau nach h11.

    Du bist dran, Bob!
  means: yellow c8, blue h11
- position: desert
  language: en
  style: formal
  text: "Turn submitted as follows: red d7; purple j11. No further orders."
  means: red d7, purple j11
- position: timbuktu
  language: en
  style: casual
  text: "Up to field 6 and then drive down the road to 15. Vroom."
  means: forward 3 ride
- position: desert-bazaar
  language: en
  style: casual
  text: "Can the extra one go first, as in extra blue m6, red d8, green a6? Or must it be last?"
  means: null
- position: desert
  language: en
  style: casual
  text: "Pop a purple on j9 and a green on k4 for me, would you?"
  means: purple j9, green k4
- position: desert
  language: en
  style: dictated
  text: "blue gee twelve and then purple el ten"
  means: blue g12, purple l10
- position: desert
  language: en
  style: hurried
  text: "yellow b8,blue f11"
  means: yellow b8, blue f11
- position: desert
  language: de
  style: hurried
  text: "balu f11, gelb a8"
  means: blue f11, yellow a8
- position: timbuktu-later
  language: en
  style: dictated
  text: "go back for fields please"
  means: back 4
- position: desert
  language: de
  style: formal
  text: "Ich bin derzeit auf Dienstreise. In dringenden Fällen wenden Sie sich an Frau Roth, Raum D8."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "I'm heading back to the oasis at 27, I've got a tent for it."
  means: back 8
- position: timbuktu
  language: de
  style: hurried
  text: "würfel"
  means: roll
- position: timbuktu-later
  language: de
  style: casual
  text: "Du bist vorhin 4 vor, Bob, selber schuld. Ich: 2 vor."
  means: forward 2
- position: desert-bazaar
  language: en
  style: casual
  text: "Red goes d7 and green goes a7. I'm cashing in the token too, for a third camel: purple e9."
  means: red d7, green a7, extra purple e9
- position: timbuktu-later
  language: de
  style: casual
  text: "Servus, i geh 5 retour. Pfiat euch!"
  means: back 5
- position: timbuktu
  language: en
  style: casual
  text: "back 1 (not a typo)"
  means: back 1
- position: timbuktu
  language: en
  style: non-native
  text: "Hi, i advance of 8 cases. Bye"
  means: forward 8
- position: timbuktu-later
  language: en
  style: non-native
  text: "I return 10 fields for earn 30 camels. It is painful but necessary :)"
  means: back 10
- position: timbuktu
  language: en
  style: casual
  text: "Whatever you do, don't put me down for forward 1. Snakes. Proper answer soon."
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Mir gehen die Viecher aus. 6 zurück."
  means: back 6
- position: timbuktu-later
  language: en
  style: casual
  text: "Oh look, somebody parked on 37. Forward two 😇"
  means: forward 2
- position: desert
  language: en
  style: dictated
  text: "the doctor says more green veg and B12 so that's my news move tomorrow"
  means: null
- position: desert
  language: de
  style: casual
  text: "Auf j9 kommt ein lila Kamel, auf b8 ein gelbes. Prost! 🍻"
  means: purple j9, yellow b8
- position: timbuktu
  language: de
  style: casual
  text: "Nicht würfeln, sondern 9 vor."
  means: forward 9
- position: desert-bazaar
  language: de
  style: dictated
  text: "kurze Frage zählt extra lila H acht auch für den Dschinn Fragezeichen"
  means: null
- position: desert-leader
  language: en
  style: hurried
  text: |-
    plcae yellow n8

    Sent from Outlook for iOS
  means: yellow n8
- position: desert
  language: en
  style: casual
  text: "Your red n10, red m11 was the best turn of the game so far, Bob."
  means: null
- position: desert-bazaar
  language: en
  style: formal
  text: "I believe the picture shows Bob's blue on h5 whereas I recall it on h4. Would the GM please check before I play?"
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "Lila h8, Rot d8. Dazu setze ich meinen Marker für ein drittes Kamel ein, Gelb h12."
  means: purple h8, red d8, extra yellow h12
- position: desert
  language: de
  style: casual
  text: "Grün m3 und Lila l9, äh, ich meine Lila l10."
  means: green m3, purple l10
- position: timbuktu
  language: en
  style: casual
  text: "Right, kettle's on, dog's walked. Two squares forward and we'll see what Bob does."
  means: forward 2
- position: timbuktu-later
  language: en
  style: casual
  text: |-
    Options as I see them:
    a) forward 2
    b) back 2 ride
    c) cry

    Will let you know.
  means: null
- position: desert-leader
  language: de
  style: hurried
  text: "bin blau, spiele morgen"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Zwei Felder zurück auf die 33, Jeep ausspielen, ab auf die 44!"
  means: back 2 ride
- position: timbuktu-later
  language: de
  style: non-native
  text: "Ich nicht habe geschrieben zurück 3, das war alte Mail. Bitte warten"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "Go on Bob, roll next time, I dare you."
  means: null
- position: desert
  language: en
  style: formal
  text: |-
    My first camel is blue and goes to h9. My second, also blue, goes to h8.

    With thanks,
    Ann

    Okafor & Green LLP, Registered in England
  means: blue h9, blue h8
- position: timbuktu-later
  language: en
  style: formal
  text: "For the record, my previous order was \"forward 5\", and it was carried out correctly. My next will follow on Sunday."
  means: null
- position: desert
  language: de
  style: hurried
  text: "rot e9;lila i10"
  means: red e9, purple i10
- position: desert
  language: en
  style: casual
  text: "👍"
  means: null
- position: desert
  language: en
  style: casual
  text: |-
    ok so the baby is finally asleep and I have four minutes

    red at d8
    yellow at b6

    night all
  means: red d8, yellow b6
- position: timbuktu-later
  language: en
  style: casual
  text: "Ignore what I said at lunch about going back, I'm going forward 6."
  means: forward 6
- position: timbuktu-later
  language: de
  style: casual
  text: |-
    Huhu,

    vor 1

    Bin übrigens erst vor 2 Stunden aus dem Urlaub gekommen, daher so spät.
  means: forward 1
- position: desert-leader
  language: de
  style: formal
  text: |-
    Sehr geehrte Runde,

    als Startfeld für Violett wähle ich m9.

    Beste Grüße
    Dr. Oberländer
  means: purple m9
- position: timbuktu-later
  language: en
  style: casual
  text: "Once Bob's past 44 I'll probably draw a few times. No idea what to do right now though."
  means: null
- position: timbuktu
  language: en
  style: non-native
  text: "In my country we have similar game, there you roll and go forward 6 maximum. Very nostalgic!"
  means: null
- position: desert
  language: en
  style: formal
  text: |-
    I regret that I cannot move before Tuesday.

    Ann Okafor
    12 Blue Boar Lane
    London E9 6RT
  means: null
- position: timbuktu-later
  language: en
  style: hurried
  text: "roll... wait no. not yet. let me think"
  means: null
- position: timbuktu-later
  language: de
  style: formal
  text: "Gestatten Sie eine Rückfrage: Erhalte ich beim Würfeln die 10 Kamele vor oder nach dem Bezahlen?"
  means: null
- position: timbuktu-later
  language: de
  style: dictated
  text: "ich laufe sieben zurück Ausrufezeichen"
  means: back 7
- position: timbuktu-later
  language: en
  style: casual
  text: "Remind me, did I go back 3 or back 4 last time?"
  means: null
- position: desert
  language: en
  style: casual
  text: "How many points would I get for green m4 and green m3?"
  means: null
- position: desert
  language: en
  style: casual
  text: "Both red this time, f8 followed by g8."
  means: red f8, red g8
- position: timbuktu
  language: en
  style: casual
  text: "Leaning towards forward 5 but don't hold me to it, I'll confirm in the morning."
  means: null
- position: desert-leader
  language: de
  style: casual
  text: "Los geht's: gelb g8"
  means: yellow g8
- position: timbuktu-later
  language: de
  style: non-native
  text: "Bitte mein Figur fünf nach vorn machen"
  means: forward 5
- position: timbuktu
  language: en
  style: dictated
  text: "I'd like to go forward ten spaces exclamation mark"
  means: forward 10
- position: desert-bazaar
  language: en
  style: casual
  text: "I nearly sent yellow f11, purple h8 and then saw the djinn rule. Back to the drawing board."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "Backwards by 2 and I'll stay there, not riding."
  means: back 2
- position: timbuktu
  language: en
  style: formal
  text: |-
    To the gamemaster:

    Kindly record "forward 3 ride" as my turn.

    Dr A. Okafor
    Department of Geography, Floor 2
  means: forward 3 ride
- position: timbuktu
  language: de
  style: casual
  text: |-
    vor 3 fahren

    Wozu hat man denn den Jeep 😎
  means: forward 3 ride
- position: timbuktu-later
  language: de
  style: casual
  text: "Augen zu und durch: zehn zurück 🙈"
  means: back 10
- position: desert
  language: en
  style: casual
  text: "If Bob ever goes red l10 I'll answer with purple k11. Just so he knows."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Hallöchen, einmal 6 vor bitte"
  means: forward 6
- position: timbuktu-later
  language: de
  style: formal
  text: |-
    Ich entscheide mich in dieser Runde für das Würfeln.

    Hochachtungsvoll
    A. Oberländer

    Diese E-Mail enthält vertrauliche Informationen.
  means: roll
- position: timbuktu
  language: de
  style: casual
  text: "Kann man eigentlich auch zurück 4, wenn man erst auf Feld 3 steht?"
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "Nabend, bei mir grün d5 & blau p6, ohne Extrakamel."
  means: green d5, blue p6
- position: desert
  language: en
  style: dictated
  text: "put green on kay five put red on E five thank you"
  means: green k5, red e5
- position: desert
  language: de
  style: casual
  text: "Finger weg von m3, Bob, da will ich irgendwann mit Grün hin!"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "back 2 + jeep"
  means: back 2 ride
- position: timbuktu
  language: en
  style: hurried
  text: |-
    forward 8
    *9
  means: forward 9
- position: timbuktu
  language: de
  style: casual
  text: "Nach wie vor keine Ahnung, was ich machen soll."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "Need camels. Back 6."
  means: back 6
- position: timbuktu-later
  language: en
  style: dictated
  text: "five forward send"
  means: forward 5
- position: timbuktu-later
  language: en
  style: casual
  text: |-
    hey hey

    back 3

    ps anyone up for the pub on the 8th?
  means: back 3
- position: desert-bazaar
  language: en
  style: hurried
  text: "purple h8 yellow f11 xtra red d7"
  means: purple h8, yellow f11, extra red d7
- position: timbuktu
  language: en
  style: casual
  text: "Think I'll just pick up a card, no rush."
  means: draw
- position: desert
  language: de
  style: casual
  text: "Vorhin hatte ich rot e6 und rot e8 gelegt, stimmt das so in der Liste?"
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "Zur Auswahl stehen rot d7, grün a6 oder blau m6, blau p6. Entscheidung folgt."
  means: null
- position: timbuktu-later
  language: en
  style: non-native
  text: "If I would make forward 3, I am blocked in the sun without helmet, correct?"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "YOLO 🎲 roll"
  means: roll
- position: desert-bazaar
  language: en
  style: casual
  text: |-
    Green a6
    Red d8
    Extra yellow f11

    Boom.
  means: green a6, red d8, extra yellow f11
- position: timbuktu
  language: de
  style: casual
  text: "Grüezi mitenand, ich nehm mir erst mal ne Karte."
  means: draw
- position: desert
  language: de
  style: casual
  text: "Ich schnapp mir mit Gelb die Wasserlöcher b6 und b8."
  means: yellow b6, yellow b8
- position: desert
  language: en
  style: casual
  text: "You'll hate this, Bob. Purple: l9, l8."
  means: purple l9, purple l8
- position: timbuktu-later
  language: en
  style: casual
  text: "Neither forward nor back for me. Draw."
  means: draw
- position: timbuktu
  language: en
  style: dictated
  text: "tell Dave to move the meeting forward one hour"
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Karte ziehen kommt nicht in Frage, so viel steht fest. Rest später."
  means: null
- position: timbuktu
  language: en
  style: hurried
  text: "forward 5 ty"
  means: forward 5
- position: timbuktu
  language: en
  style: casual
  text: "Who drew the camels? They're adorable."
  means: null
- position: desert
  language: en
  style: casual
  text: "Grabbing the two 2s: blue (f11) and green (m3)."
  means: blue f11, green m3
- position: desert-leader
  language: en
  style: hurried
  text: "not red f7, thats just what the example said. real one coming"
  means: null
- position: desert
  language: de
  style: casual
  text: "Tach! grün k4, blau f9"
  means: green k4, blue f9
- position: desert
  language: de
  style: hurried
  text: |-
    gelb b6
    rot d8

    gesendet von unterwegs
  means: yellow b6, red d8
- position: timbuktu
  language: en
  style: casual
  text: "so does roll cost camels or give them? confused"
  means: null
- position: timbuktu
  language: de
  style: non-native
  text: "Guten Tag, ich will werfen die Würfel."
  means: roll
- position: desert
  language: de
  style: non-native
  text: "Eine rote auf f7 und eine grüne auf l2, ist gut so. Tschüss"
  means: red f7, green l2
- position: timbuktu-later
  language: en
  style: formal
  text: |-
    Dear Sir or Madam,

    Please withdraw my piece by seven fields, to field 28.

    Yours faithfully,
    Ann Okafor (Mrs)
  means: back 7
- position: desert
  language: de
  style: casual
  text: "Zwei Rote, erst f5, danach g5."
  means: red f5, red g5
- position: timbuktu
  language: en
  style: casual
  text: "Bob told me to go forward 10. I don't trust him, so I'm going to do the sums first."
  means: null
- position: desert
  language: en
  style: casual
  text: "Blue f10, then green m5 before your yellow on n5 gets any ideas."
  means: blue f10, green m5
- position: desert
  language: en
  style: hurried
  text: "yellow b6 red d8 -- NO wait cancel, dont send that"
  means: null
- position: desert
  language: en
  style: non-native
  text: "Red camel to the f7, yelow camel to the a6. Is my final decision"
  means: red f7, yellow a6
- position: timbuktu-later
  language: en
  style: hurried
  text: "Back 5 x"
  means: back 5
- position: timbuktu
  language: de
  style: hurried
  text: |-
    Vor 2

    Diese Nachricht wurde von meinem Android-Mobiltelefon gesendet.
  means: forward 2
- position: desert-leader
  language: de
  style: casual
  text: "Meinen ersten Reiter, den grünen, stell ich auf d7."
  means: green d7
- position: timbuktu-later
  language: de
  style: casual
  text: "Trau dich, Bob: vor 10! Ach, du hast ja keine Kamele 😂"
  means: null
- position: desert-leader
  language: en
  style: non-native
  text: "My friend recommends yellow k8 but I want first to read the rules by myself."
  means: null
- position: desert
  language: de
  style: dictated
  text: "blau geh neun und blau ha acht"
  means: blue g9, blue h8
- position: desert
  language: en
  style: hurried
  text: "g l5 / b h10"
  means: green l5, blue h10
- position: timbuktu-later
  language: de
  style: hurried
  text: "zurück 4 vg ann"
  means: back 4
- position: desert
  language: en
  style: casual
  text: "Notes to self, not orders: blue g9 + blue h8 = 3 pts, purple k11 + green m5 = 10."
  means: null
- position: timbuktu-later
  language: en
  style: hurried
  text: "bk 4"
  means: back 4
- position: desert-leader
  language: en
  style: hurried
  text: "Purple C8"
  means: purple c8
- position: timbuktu
  language: de
  style: formal
  text: |-
    Wir ziehen um! Neue Anschrift ab Februar:
    Vor dem Tore 5
    37073 Göttingen
  means: null
- position: timbuktu-later
  language: de
  style: casual
  text: "Mit Helm wäre vor 3 ja super gewesen."
  means: null
- position: timbuktu
  language: en
  style: formal
  text: |-
    Having considered a roll and rejected it, I move forward by five.

    Best wishes to all for the New Year.
  means: forward 5
- position: timbuktu
  language: en
  style: hurried
  text: |-
    forwrd 7

    Sent from Yahoo Mail for iPhone
  means: forward 7
- position: desert-leader
  language: en
  style: casual
  text: "Everyone says red f7 is the standard opening, so naturally I'm playing blue g6."
  means: blue g6
- position: timbuktu-later
  language: de
  style: casual
  text: "zurück 8, Korrektur: zurück 9"
  means: back 9
- position: desert-leader
  language: en
  style: casual
  text: "Glad to be in! I'm the one in the purple jumper from table B2, by the way."
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "In der Partie gegen Carola hat mir extra gelb f11 den Sieg gebracht, das waren Zeiten."
  means: null
- position: timbuktu
  language: de
  style: hurried
  text: "vllt vor 5, vllt auch nicht, sag morgen bescheid"
  means: null
- position: desert
  language: en
  style: casual
  text: |-
    green m4, purple k11

    edit: purple k9 rather than k11, same green
  means: green m4, purple k9
- position: timbuktu
  language: de
  style: formal
  text: |-
    Liebe Mitspieler,

    mein Zug lautet: sieben Felder vorwärts.

    Es grüßt
    Dr. Ann Oberländer
  means: forward 7
- position: timbuktu
  language: de
  style: hurried
  text: "vor8"
  means: forward 8
- position: desert-bazaar
  language: de
  style: dictated
  text: "blau O sieben Komma grün B sieben fertig"
  means: blue o7, green b7
- position: timbuktu
  language: en
  style: casual
  text: "go on then, roll for me"
  means: roll
- position: desert-leader
  language: en
  style: casual
  text: "Does it matter which colour goes first? Like is blue e5 any different from green e5?"
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "Dibs on the corner round n12 for a later leader. Haven't picked my first yet."
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "My first leader is going to be yellow, and he can stand on k9."
  means: yellow k9
- position: desert-bazaar
  language: de
  style: casual
  text: "rot d7, grün a6 und extra noch blau m6 :-)"
  means: red d7, green a6, extra blue m6
- position: timbuktu-later
  language: en
  style: non-native
  text: "This turn I not move, only I draw the card."
  means: draw
- position: desert
  language: de
  style: casual
  text: "Wenn der Berg nicht wäre, ginge jetzt rot f7 und rot g7. Seufz."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "a couple of yellows on g13 and h13, cheers mate"
  means: yellow g13, yellow h13
- position: timbuktu
  language: en
  style: casual
  text: "Heads said forward 1, tails said draw. It was heads, so forward 1 it is."
  means: forward 1
- position: desert
  language: de
  style: non-native
  text: "Mein Kollege sagt grün m4, lila k11 ist beste, aber ich habe noch nicht entschieden."
  means: null
- position: desert
  language: de
  style: formal
  text: |-
    Anbei mein Zug:

    1) Grün – m4
    2) Lila – k9

    Ann Oberländer
    Tel. 0551 000000
  means: green m4, purple k9
- position: timbuktu
  language: de
  style: casual
  text: "Zurück zum Start, also 3 zurück. Lacht ruhig."
  means: back 3
- position: desert-leader
  language: en
  style: casual
  text: "💜 purple h11 💜"
  means: purple h11
- position: desert-bazaar
  language: en
  style: dictated
  text: "yellow H eleven purple G eight that's all"
  means: yellow h11, purple g8
- position: timbuktu-later
  language: de
  style: hurried
  text: "danke für die erinnerung, mach ich gleich"
  means: null
- position: desert
  language: en
  style: casual
  text: "green m3, yellow b6. Over to you Bob"
  means: green m3, yellow b6
- position: timbuktu
  language: en
  style: formal
  text: "Automatic reply: I am on annual leave, back 2 Jan. Mail will not be forwarded."
  means: null
- position: desert
  language: en
  style: non-native
  text: "Hi to all! On c7 goes yellow, on d6 goes red. Ciao"
  means: yellow c7, red d6
- position: desert
  language: en
  style: hurried
  text: "purp i11 purp i12"
  means: purple i11, purple i12
- position: desert-leader
  language: en
  style: non-native
  text: "For beginning I choose the color red, position m2."
  means: red m2
- position: timbuktu
  language: en
  style: dictated
  text: "um roll the dice I guess"
  means: roll
- position: desert-bazaar
  language: en
  style: formal
  text: |-
    Dear Bob,

    extra green d6, green a6, blue n7

    I trust the family is well.

    Ann
  means: extra green d6, green a6, blue n7
- position: desert-leader
  language: en
  style: casual
  text: "green f6, have a good game"
  means: green f6
- position: desert
  language: en
  style: hurried
  text: |-
    red f5
    blue f9
    thx
  means: red f5, blue f9
- position: desert-bazaar
  language: en
  style: casual
  text: "blue m6 and blue p6, no extra this turn"
  means: blue m6, blue p6
- position: timbuktu-later
  language: de
  style: hurried
  text: "ziehe karte"
  means: draw
- position: timbuktu
  language: en
  style: non-native
  text: "Now I try my luck with dice. Roll please!!"
  means: roll
- position: desert
  language: en
  style: non-native
  text: "It was better if I played purple j9, blue f9 in the turn before. Now I am sad and must think long."
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "One step forward, two steps back. Story of my life."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Knock Bob off his field please, that's 4 ahead by my count."
  means: forward 4
- position: desert-bazaar
  language: en
  style: non-native
  text: "I play red a8, green c5 and one camel more with my token, blue o5."
  means: red a8, green c5, extra blue o5
- position: timbuktu-later
  language: en
  style: hurried
  text: "4 fwd, gotta run"
  means: forward 4
- position: timbuktu-later
  language: en
  style: formal
  text: |-
    Move: back 9

    Please consider the environment before printing this email.
  means: back 9
- position: desert-leader
  language: de
  style: dictated
  text: "blauer Anführer auf F zehn bitte"
  means: blue f10
- position: desert-leader
  language: de
  style: hurried
  text: "K6 Rot"
  means: red k6
- position: desert-leader
  language: de
  style: casual
  text: "Ist blau k7 ein guter Anfang? Was meint ihr?"
  means: null
- position: desert
  language: de
  style: hurried
  text: "gelb b6 blau f11 ... ne doch nicht. später mehr"
  means: null
- position: timbuktu-later
  language: en
  style: dictated
  text: "did my back in lifting the tree so I'll need two more days"
  means: null
- position: desert-bazaar
  language: de
  style: formal
  text: |-
    Zunächst das zusätzliche Kamel: rot c9. Anschließend regulär rot c10 und grün a7.

    Vielen Dank im Voraus
  means: extra red c9, red c10, green a7
- position: desert-leader
  language: en
  style: dictated
  text: "blue leader jay five"
  means: blue j5
- position: timbuktu
  language: de
  style: casual
  text: "Beim Spieleabend hat Carola dreimal gewürfelt und war schon fast im Ziel."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: |-
    roll stay

    That jeep is for the second road.
  means: roll stay
- position: timbuktu
  language: de
  style: dictated
  text: "fünf Felder weiter bitte"
  means: forward 5
- position: desert-leader
  language: de
  style: casual
  text: "Bob fängt bestimmt wieder mit grün m7 an, wetten?"
  means: null
- position: timbuktu
  language: de
  style: dictated
  text: "bin so gegen zehn zurück dann mache ich meinen Zug"
  means: null
- position: desert-bazaar
  language: de
  style: hurried
  text: "Gelb f11 Lila f10"
  means: yellow f11, purple f10
- position: desert-bazaar
  language: en
  style: hurried
  text: "red d7 or red d8 or maybe green a6?? argh"
  means: null
