"""Numbers and letters as words, and as dictation mishears them."""

from pbem.reading.words import word_set

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_EINER = (
    "null eins zwei/zwo drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn "
    "fünfzehn sechzehn siebzehn achtzehn neunzehn"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ZEHNER = "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig"


def number_words() -> dict[str, str]:
    """The phrases for each number below 100."""
    ones, einer = _ONES.split(), _EINER.split()
    numbers = {str(n): f"{ones[n]}, {einer[n]}" for n in range(20)}
    stems = ["", "ein", "zwei", *einer[3:10]]
    for tens, (ten, zehn) in enumerate(zip(_TENS.split(), _ZEHNER.split(), strict=True), 2):
        numbers[f"{tens}0"] = f"{ten}, {zehn}"
        numbers |= {f"{tens}{n}": f"{ten} {ones[n]}, {stems[n]}und{zehn}" for n in range(1, 10)}
    return numbers


# What dictation writes for a number or a letter.
SOUNDS_LIKE_NUMBER = {
    "won": "1", "to": "2", "too": "2", "tree": "3", "free": "3", "for": "4", "fore": "4",
    "sex": "6", "sicks": "6", "ate": "8", "nein": "9",
}  # fmt: skip
_LETTER_NAMES = """a:ay,eh,hey,alpha,anton b:be,bee,bravo,berta c:see,sea,zeh,charlie,cäsar
    d:dee,de,delta,dora e:ee,echo,emil f:eff,ef,foxtrot,friedrich g:gee,ge,geh,golf,gustav
    h:aitch,age,ha,hotel,heinrich i:eye,aye,india,ida j:jay,jot,juliet,julius k:kay,ka,kilo
    l:el,ell,elle,lima,ludwig m:em,mike,martha n:en,november,nordpol o:oh,oscar,otto p:pee,pea,papa
    q:cue,queue,quebec r:are,romeo s:es,ess,sierra t:tea,tee,tango"""
# These are everyday words too, so as letters they are only a guess, except after a colour.
ALSO_WORDS = word_set(
    """eh hey be see sea de ge geh golf age ha hotel eye aye oh are es tea queue mike papa
    november"""
)
SOUNDS_LIKE_LETTER = {
    name: entry[0] for entry in _LETTER_NAMES.split() for name in entry[2:].split(",")
}
# A number before one of these is no part of an order.
UNITS = word_set(
    """am pm h o'clock oclock st nd rd th min mins minute minutes hour hours day days week weeks
    month jan feb mar apr jun jul aug sep sept oct nov dec okt dez january february march april june
    july august september october november december januar februar märz juni juli oktober dezember
    months year years times percent points point uhr minuten stunde stunden tag tage tagen woche
    wochen monat monaten jahre jahren punkte euro"""
)
