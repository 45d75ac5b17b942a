# Replies written and labelled by a model that had seen the reader. `means` is the turn meant, if any.
- position: timbuktu
  language: en
  style: casual
  text: "I'll go forward 4 and kick Bob"
  means: forward 4
- position: timbuktu
  language: en
  style: casual
  text: "Let's go with forward 2 this time."
  means: forward 2
- position: timbuktu
  language: en
  style: casual
  text: "Hi all,\n\nI'm going to roll the dice.\n\nCheers,\nAnn"
  means: roll
- position: timbuktu
  language: en
  style: casual
  text: "Forward three and take the jeep, please!"
  means: forward 3 ride
- position: timbuktu
  language: en
  style: casual
  text: "I'd like to draw a card."
  means: draw
- position: timbuktu
  language: en
  style: casual
  text: "Sorry for the delay! Back 2."
  means: back 2
- position: timbuktu
  language: en
  style: casual
  text: "Crazy week at work, my boss is away.\n\nforward 5\n\nSent from my iPhone"
  means: forward 5
- position: timbuktu
  language: en
  style: casual
  text: "Time to gamble. I'll roll."
  means: roll
- position: timbuktu
  language: en
  style: casual
  text: "Move me up to field 9 please"
  means: forward 6
- position: timbuktu
  language: en
  style: casual
  text: "I think I'll just move 2 spaces forward"
  means: forward 2
- position: timbuktu
  language: en
  style: casual
  text: "Going back one to get some camels"
  means: back 1
- position: timbuktu
  language: en
  style: casual
  text: "roll, and ride if I can"
  means: roll ride
- position: timbuktu
  language: en
  style: casual
  text: "Forward 3 but don't take the jeep"
  means: forward 3
- position: timbuktu
  language: en
  style: casual
  text: "Sorry Bob, nothing personal: forward 4"
  means: forward 4
- position: timbuktu
  language: en
  style: casual
  text: "My move: forward 7"
  means: forward 7
- position: timbuktu
  language: en
  style: casual
  text: "I was going to roll, but I'll go forward 6."
  means: forward 6
- position: timbuktu
  language: en
  style: casual
  text: "forward 2\n\nYour roll last turn was so lucky!"
  means: forward 2
- position: timbuktu
  language: en
  style: casual
  text: "forward 1\nNext turn I'll roll."
  means: forward 1
- position: timbuktu
  language: en
  style: hurried
  text: "fwd 5"
  means: forward 5
- position: timbuktu
  language: en
  style: hurried
  text: "f4"
  means: forward 4
- position: timbuktu
  language: en
  style: hurried
  text: "forwrad 6"
  means: forward 6
- position: timbuktu
  language: en
  style: hurried
  text: "rol"
  means: roll
- position: timbuktu
  language: en
  style: hurried
  text: "3 fwd + jeep"
  means: forward 3 ride
- position: timbuktu
  language: en
  style: hurried
  text: "bakc 2 thx"
  means: back 2
- position: timbuktu
  language: en
  style: hurried
  text: "forward 3\nno wait, 4"
  means: forward 4
- position: timbuktu
  language: en
  style: hurried
  text: "forward 5\n*forward 6"
  means: forward 6
- position: timbuktu
  language: en
  style: hurried
  text: "card pls"
  means: draw
- position: timbuktu
  language: en
  style: non-native
  text: "I want go forward with 5 fields."
  means: forward 5
- position: timbuktu
  language: en
  style: non-native
  text: "Please I make 2 steps back, thank you."
  means: back 2
- position: timbuktu
  language: en
  style: non-native
  text: "I throw the dices"
  means: roll
- position: timbuktu
  language: en
  style: non-native
  text: "I take one card from the pile."
  means: draw
- position: timbuktu
  language: en
  style: dictated
  text: "forward six full stop"
  means: forward 6
- position: timbuktu
  language: en
  style: dictated
  text: "go forward for"
  means: forward 4
- position: timbuktu
  language: en
  style: dictated
  text: "okay so I will go back to spaces thanks"
  means: back 2
- position: timbuktu
  language: en
  style: dictated
  text: "role the dice"
  means: roll
- position: timbuktu
  language: en
  style: dictated
  text: "um move forward eight please"
  means: forward 8
- position: timbuktu
  language: en
  style: casual
  text: "What would forward 6 cost me?"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Nice roll, Bob!"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "I should have gone forward 4 last turn."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Don't roll for me, I need another day."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "If Bob stays on 7 I'll go forward 4."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Forward 3 or forward 4, hard to say."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "I'll be back in 2 days."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Looking forward to the game!"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Would this be legal?\n\nforward 3 ride"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Bob's last move was:\n\nforward 7"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "forward 4\n\nJust kidding!"
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "I think this one will end in a draw."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "Last time I lost because in the very first turn of the game I went\nforward 3."
  means: null
- position: timbuktu
  language: en
  style: casual
  text: "say I nearly went forward 9 there"
  means: null
- position: timbuktu
  language: en
  style: hurried
  text: "roll?"
  means: null
- position: timbuktu
  language: en
  style: non-native
  text: "Is possible to go back 3 from here"
  means: null
- position: timbuktu
  language: en
  style: dictated
  text: "can I go forward ten or is that too expensive"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "Back 2 and then the jeep to 44"
  means: back 2 ride
- position: timbuktu-later
  language: en
  style: casual
  text: "Short of camels, so back five."
  means: back 5
- position: timbuktu-later
  language: en
  style: hurried
  text: "2 ahead"
  means: forward 2
- position: timbuktu-later
  language: en
  style: casual
  text: "Go to 37, sorry Bob"
  means: forward 2
- position: timbuktu-later
  language: en
  style: casual
  text: "Why can't I go forward 8?"
  means: null
- position: timbuktu-later
  language: en
  style: casual
  text: "You should go back 4, Bob."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Ich gehe 4 Felder vor."
  means: forward 4
- position: timbuktu
  language: de
  style: casual
  text: "Hallo zusammen,\n\nich würfle.\n\nViele Grüße\nAnn"
  means: roll
- position: timbuktu
  language: de
  style: casual
  text: "Drei vor und dann mit dem Jeep weiter."
  means: forward 3 ride
- position: timbuktu
  language: de
  style: casual
  text: "Ich ziehe eine Karte, danke!"
  means: draw
- position: timbuktu
  language: de
  style: casual
  text: "Mein Zug: zwei zurück"
  means: back 2
- position: timbuktu
  language: de
  style: casual
  text: "Ich möchte bitte auf Feld 8 ziehen."
  means: forward 5
- position: timbuktu
  language: de
  style: casual
  text: "Ein Feld zurück bitte"
  means: back 1
- position: timbuktu
  language: de
  style: casual
  text: "vor 3\nAch nein, doch lieber vor 5"
  means: forward 5
- position: timbuktu
  language: de
  style: hurried
  text: "vor3"
  means: forward 3
- position: timbuktu
  language: de
  style: hurried
  text: "wuerfeln"
  means: roll
- position: timbuktu
  language: de
  style: hurried
  text: "zurük 1"
  means: back 1
- position: timbuktu
  language: de
  style: non-native
  text: "Ich will gehen vorwärts sechs"
  means: forward 6
- position: timbuktu
  language: de
  style: dictated
  text: "ich ziehe fünf felder nach vorne punkt"
  means: forward 5
- position: timbuktu
  language: de
  style: casual
  text: "Darf ich 3 zurück gehen?"
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Ich würfle nicht."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Vor 3 Tagen war ich noch im Urlaub."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Nächste Runde gehe ich 4 vor."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Wenn du würfelst, gehe ich 2 vor."
  means: null
- position: timbuktu
  language: de
  style: casual
  text: "Ich hätte besser 5 vor gehen sollen."
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "I'll put red on f7, thanks!"
  means: red f7
- position: desert-leader
  language: en
  style: casual
  text: "Blue leader to k7 please."
  means: blue k7
- position: desert-leader
  language: en
  style: casual
  text: "Hello Bob, good luck!\n\nI'd like my green leader on j10... no, on k10."
  means: green k10
- position: desert-leader
  language: en
  style: casual
  text: "green f7\n\nAnn Reed\nRoom B12\nBoard Member"
  means: green f7
- position: desert-leader
  language: en
  style: hurried
  text: "yelow f7"
  means: yellow f7
- position: desert-leader
  language: en
  style: hurried
  text: "redf7"
  means: red f7
- position: desert-leader
  language: en
  style: non-native
  text: "I put the purple chief in the field f7."
  means: purple f7
- position: desert-leader
  language: en
  style: dictated
  text: "red on F seven"
  means: red f7
- position: desert-leader
  language: en
  style: dictated
  text: "blew eff seven"
  means: blue f7
- position: desert-leader
  language: en
  style: casual
  text: "Quick question before I move: would it be legal to start on\nyellow f4"
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "Is f7 a good place to start?"
  means: null
- position: desert-leader
  language: en
  style: casual
  text: "Red is my favourite colour."
  means: null
- position: desert-leader
  language: en
  style: hurried
  text: "f7"
  means: null
- position: desert
  language: en
  style: casual
  text: "Red to f7 and blue to g9."
  means: red f7, blue g9
- position: desert
  language: en
  style: casual
  text: "Two reds please, f7 and f8"
  means: red f7, red f8
- position: desert
  language: en
  style: casual
  text: "I'll extend green to m3 and then add a purple camel at l10."
  means: green m3, purple l10
- position: desert
  language: en
  style: casual
  text: "First camel: yellow c7\nSecond camel: yellow c8"
  means: yellow c7, yellow c8
- position: desert
  language: en
  style: casual
  text: "Red f7, blue g9. That should keep you away from the oasis!"
  means: red f7, blue g9
- position: desert
  language: en
  style: casual
  text: "red f7, blue g9\nOops, blue h9 instead of g9"
  means: red f7, blue h9
- position: desert
  language: en
  style: casual
  text: "red d5, red d6\n\nYour blue c3 was clever."
  means: red d5, red d6
- position: desert
  language: en
  style: hurried
  text: "f7 r, g9 b"
  means: red f7, blue g9
- position: desert
  language: en
  style: hurried
  text: "gren m3 prple l10"
  means: green m3, purple l10
- position: desert
  language: en
  style: hurried
  text: "f7 g9"
  means: red f7, blue g9
- position: desert
  language: en
  style: non-native
  text: "One camel red in f7, and one camel blue in h10."
  means: red f7, blue h10
- position: desert
  language: en
  style: dictated
  text: "green em three and yellow see seven"
  means: green m3, yellow c7
- position: desert
  language: en
  style: dictated
  text: "red f 7 comma blue g 9"
  means: red f7, blue g9
- position: desert
  language: en
  style: casual
  text: "What if I play red f7 and blue g9?"
  means: null
- position: desert
  language: en
  style: casual
  text: "Bob played blue c3, green c11 and I never saw it coming."
  means: null
- position: desert
  language: en
  style: casual
  text: "Not red f7, blue g9. Let me think a bit more."
  means: null
- position: desert
  language: en
  style: casual
  text: "My plan for next turn:\nred f7, blue g9"
  means: null
- position: desert
  language: en
  style: casual
  text: "red f7, blue g9 would have been better"
  means: null
- position: desert
  language: en
  style: casual
  text: "Either red f7 and f8 or blue g9 and h9."
  means: null
- position: desert
  language: de
  style: casual
  text: "Ich setze Rot auf f7 und Blau auf g9."
  means: red f7, blue g9
- position: desert
  language: de
  style: casual
  text: "Zwei grüne Kamele auf m3 und m4, bitte."
  means: green m3, green m4
- position: desert
  language: de
  style: casual
  text: "Moin!\n\ngelb c7\nlila l10\n\nLG Ann"
  means: yellow c7, purple l10
- position: desert
  language: de
  style: hurried
  text: "rot f7 balu g9"
  means: red f7, blue g9
- position: desert
  language: de
  style: non-native
  text: "Ich machen rot zu d5 und gelb zu a6"
  means: red d5, yellow a6
- position: desert
  language: de
  style: dictated
  text: "rot auf f sieben und blau auf g neun"
  means: red f7, blue g9
- position: desert
  language: de
  style: casual
  text: "Geht rot f7 und blau g9?"
  means: null
- position: desert
  language: de
  style: casual
  text: "Dein Blau auf c3 war gemein."
  means: null
- position: desert
  language: de
  style: casual
  text: "Gestern wollte ich noch rot f7, blau g9 spielen."
  means: null
- position: desert-bazaar
  language: en
  style: casual
  text: "Red d7, blue m6, and my extra camel is red d8."
  means: red d7, blue m6, extra red d8
- position: desert-bazaar
  language: en
  style: casual
  text: "Purple h9 and yellow h11, plus an extra green on d6"
  means: purple h9, yellow h11, extra green d6
- position: desert-bazaar
  language: en
  style: hurried
  text: "red d7 blue m6 xtra red d8"
  means: red d7, blue m6, extra red d8
- position: desert-bazaar
  language: en
  style: casual
  text: "How do I use the extra token, is it extra red d8?"
  means: null
- position: desert-bazaar
  language: de
  style: casual
  text: "Rot d7, Blau m6 und zusätzlich Rot d8"
  means: red d7, blue m6, extra red d8
- position: desert-bazaar
  language: de
  style: casual
  text: "Was bringt mir lila h9?"
  means: null
