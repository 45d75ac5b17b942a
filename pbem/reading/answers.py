"""Yes and no, as people say them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from pbem.commands.grammar import FIRST_ANSWERS
from pbem.reading.kinds import COURTESIES, PLEASANTRIES, Kind
from pbem.reading.lexicon import Lexicon
from pbem.reading.parts import Part
from pbem.reading.sentences import Clause, Sentence, sentence_of
from pbem.reading.words import word_set

Answer = Literal["yes", "no"]
_GERMAN = re.compile(r"(ja|nein)(?:,? (?:bitte|danke))?")

_ANSWERS = {
    "yes": """yes, yess, yesss, yse, yeah, yea, yeh, yep, yup, aye, oui, si, of course,
        absolutely, definitely, certainly, indeed, affirmative, confirm, confirmed,
        i confirm/agree/accept/do, agreed, agree, accept, accepted, approve, approved,
        count me in, i'm in, i am in, sign me up, go ahead, go for it, do it/that/so, please do,
        play it/that, make it so, let's do/play it/this?, let's go, i'd/would love/like to,
        i would love/like to, happy to, with pleasure, gladly, why not,
        that's/thats right/correct/it/fine/ok/okay/good, that is right/correct/it/fine/ok/okay,
        correct, exactly, that's/exactly what i meant/want/wanted, that is what i meant/want,
        that's the one, sounds/looks good/great/fine/right/fun, fine by/with me,
        ok/okay by/with me, works for me, no problem/objection/objections/worries, not a problem,
        sure thing, for sure, you bet, 👍, 👌, ✅, ✔, ja, jaa, jawohl, jo, joa, jup, jep, japp,
        na/ja klar, natürlich, selbstverständlich, genau, stimmt, das stimmt, richtig, korrekt,
        einverstanden, bestätigt, bestätige, ich bestätige, ich? bin dabei,
        ich mache/mach/spiele mit, sehr? gerne/gern, auf jeden fall, mach das/es/mal, passt,
        das passt, passt so/schon, in ordnung, geht klar, von mir aus, meinetwegen, kein problem,
        warum nicht, nichts dagegen, keine einwände, so ist es, so war's/es gemeint,
        los geht's""",
    # These may also begin a remark, so they count only when nothing else is said.
    "ok": """ok, okay, okey, k, kk, y, j, sure, fine, alright, all right, right, good, great,
        perfect, cool, deal, go, go on, proceed, klar, alles klar, gut, na gut, super, prima,
        perfekt, sicher, los""",
    "no": """no, nope, nah, no way, not really/now/interested/today, not this time, not for me,
        never mind, i'd/would? rather not, i would rather not, better not, please? don't, do not,
        don't do/play it/that, do not do/play it/that, i? decline, i? disagree, i refuse/object,
        declined, count me out, i'm out, i'll/i pass, cancel, cancel/forget it/that, wrong,
        that's wrong, that's? not what i meant/wanted, that's not right/it,
        absolutely/definitely/certainly not, of course not, negative, 👎, ❌, n, nein, nee, ne, nö,
        lieber/besser/bitte/leider/diesmal/doch nicht, auf keinen fall, falsch, kein interesse,
        ohne mich, abgelehnt, abbrechen, nicht einverstanden, stimmt nicht, leider nein""",
    "": """please, pls, then, and, oh, well, just, that, it, very much, sorry, i'm afraid, afraid,
        bitte, dann, doch, so, leider, schon, na, aber gerne""",
}  # fmt: skip
_RESERVING = frozenset(
    {Kind.BUT, Kind.CONDITION, Kind.CORRECTION, Kind.RETRACTION, Kind.RESERVE, Kind.RIVAL}
)
_HESITANT = _RESERVING | {Kind.HEDGE, Kind.DENIAL, Kind.QUESTION, Kind.PLAN}
_DELAYING = word_set("only first after before think nur erst nachdem bevor vorher")
_MOST_PASSAGES = 4


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    for answer, listed in _ANSWERS.items():
        lexicon.add(listed, Kind.ASSENT, answer)
    return lexicon


def take_answer(parts: Sequence[Part], is_asked: bool) -> tuple[Answer | None, bool]:
    """The mail's answer, and whether it had one that is hedged or taken back. Uses up its words."""
    prose = [part for part in parts if part.is_prose and not part.is_used]
    found = [_answer_of(part, index, is_asked) for index, part in enumerate(prose)]
    said = {answer for answer, _ in found if answer}
    if not said or (not is_asked and any(part.orders for part in parts)):
        return None, False  # Beside orders and with no question open, "no" may take them back.
    is_reserved = len(said) > 1 or (
        said == {"yes"}
        and any(
            _has_reservation(rest, is_beside=answer is not None)
            for part, (answer, rest) in zip(prose, found, strict=True)
            if not part.is_below_name
        )
    )
    first = next(part for part in parts if part.orders or part is prose[0])
    for part, (answer, rest) in zip(prose, found, strict=True):
        part.is_answer = answer is not None and not is_reserved
        if answer and part is first:
            part.sentences = rest
    return None if is_reserved else said.pop(), is_reserved


def _answer_of(part: Part, index: int, is_asked: bool) -> tuple[Answer | None, Sequence[Sentence]]:
    """The answer in the mail's `index`-th passage of prose, and what else the passage says."""
    if part.passage.may_continue:
        return None, part.sentences
    if answer := _bare_answer(part.plain.strip('"') if is_asked else part.plain):
        return answer, ()
    if not is_asked or index >= _MOST_PASSAGES or part.is_below_name:
        return None, part.sentences
    answer, rest = _opening_answer(part.sentences) if index == 0 else (None, part.sentences)
    if answer is None:  # After other words, it takes a whole sentence that is a firm yes.
        rest = [each for each in part.sentences if not _is_firm_yes(each)]
        answer = "yes" if len(rest) < len(part.sentences) else None
    return answer, rest


def _is_firm_yes(sentence: Sentence) -> bool:
    found = [_answers_in(clause) for clause in sentence.clauses]
    said = {answer for each in found for answer in ({"other"} if each is None else each)}
    return said - {"ok"} == {"yes"} and not sentence.is_question


def _bare_answer(plain: str) -> Answer | None:
    found = FIRST_ANSWERS.fullmatch(plain) or _GERMAN.fullmatch(plain)
    return None if found is None else "yes" if found[1] in ("yes", "ja") else "no"


def _answers_in(clause: Clause) -> set[str] | None:
    """The answers that the clause consists of. None if it says anything else."""
    said = [(word, token.kind) for token in clause.tokens for word in token.said.split()]
    words, found, index = [word for word, _ in said], set(), 0
    while index < len(words):
        entry, size = _lexicon().match(words, index)
        if entry is None and said[index][1] not in PLEASANTRIES | {Kind.NAME}:
            return None
        found.add(entry.term if entry else "")
        index += size
    return found - {""}


def _opening_answer(sentences: Sequence[Sentence]) -> tuple[Answer | None, Sequence[Sentence]]:
    """The answer with which a passage begins, and what it says after that."""
    said: set[str] = set()
    rest: list[Sentence] = []
    for sentence in sentences:
        clauses = list(sentence.clauses)
        while clauses and not rest and clauses[0].end != "?":
            if (found := _answers_in(clauses[0])) is None:
                found = _leading_yes(clauses)
                said |= found
                break
            said |= found
            del clauses[0]
        if clauses:
            rest.append(sentence_of(clauses))
    if "no" in said:
        return (None, list(sentences)) if "yes" in said else ("no", rest)
    goes_on = any(not each.kinds <= PLEASANTRIES | {Kind.NAME} for each in rest)
    is_ok = "ok" in said and (not goes_on or all(Kind.TERM in each.kinds for each in rest))
    return ("yes", rest) if "yes" in said or is_ok else (None, list(sentences))


def _leading_yes(clauses: list[Clause]) -> set[str]:
    """Take a plain yes off the first clause, where no comma follows it."""
    first, *others = clauses[0].tokens
    if first.said not in ("yes", "yeah", "yep", "ja") or not others:
        return set()
    clauses[0] = Clause(others, frozenset(token.kind for token in others), clauses[0].end)
    return {"yes"}


def _has_reservation(sentences: Sequence[Sentence], is_beside: bool) -> bool:
    """Whether these words take from a yes. `is_beside` says that they share its passage."""
    for sentence in sentences:
        if all(_answers_in(clause) in (set(), {"yes"}, {"ok"}) for clause in sentence.clauses):
            continue
        kinds = [t.kind for c in sentence.clauses for t in c.tokens if t.kind not in COURTESIES]
        if is_beside and (sentence.kinds & _HESITANT or sentence.is_question):
            return True
        if is_beside and _DELAYING.intersection(sentence.words):
            return True
        if sentence.kinds & {Kind.RETRACTION, Kind.RESERVE} or _RESERVING.intersection(kinds[:1]):
            return True
        if kinds[:1] in ([Kind.DENIAL], [Kind.HEDGE]) or sentence.words[0] in _DELAYING:
            return True
    return False
