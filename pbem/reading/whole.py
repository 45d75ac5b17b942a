"""Reading a whole mail, from its lines to its turn, commands and answer."""

from collections.abc import Sequence
from itertools import takewhile

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import Malformed, language_of, read_command, turn_of
from pbem.mail.read.incoming import Incoming
from pbem.mail.read.lines import Line, normalise
from pbem.match.play import has_secret_orders
from pbem.reading import answers, requests, signatures, speech
from pbem.reading.accounting import account_for, has_order
from pbem.reading.commands import language_asked_for
from pbem.reading.echo import below_our_text, without_echoes
from pbem.reading.judge import Judge
from pbem.reading.lexicon import HESITATIONS, Kind
from pbem.reading.parts import Part, Sorter
from pbem.reading.scene import Answer, Miss, Reading, Scene, split_label
from pbem.reading.sheets import as_sheet
from pbem.reading.turn import read_turn
from pbem.text.messages import joined, msg

_MOST_BLOCKS = 4


def read(mail: Incoming, scene: Scene, typed: Sequence[Line] | None = None) -> Reading:
    """What the mail asks for. Changes nothing, draws no dice, and takes time linear in the mail.

    `typed` stands in for the mail's own lines.
    """
    typed = mail.typed() if typed is None else typed
    if scene.pending:
        found = _read(mail, typed, scene._replace(signatures={*scene.signatures, *scene.pending}))
        if found.answer and not (found.sure or found.doubtful):
            return found
    return _read(mail, typed, scene)


def read_lines(lines: Sequence[Line], scene: Scene) -> Reading:
    """What these lines ask for, apart from the rest of their mail."""
    return _Reader(scene).read(lines)


def _read(mail: Incoming, typed: Sequence[Line], scene: Scene) -> Reading:
    reader, elsewhere = _Reader(scene), mail.elsewhere()
    # A question of ours quotes a signature, which must not then be taken for our own text.
    typed = reader.own_lines(signatures.unsigned(typed, scene.signatures))
    body = reader.read(typed, _strays(elsewhere, scene) if typed else [])
    if body.sure or body.doubtful or body.answer or any(miss.is_order for miss in body.misses):
        return body
    found = reader.read_elsewhere(without_echoes(elsewhere, scene.sent))
    if found is None and not mail.replies_to and not body.misses:
        found = reader.read_subject(mail.subject, is_empty=not body.chat)
    if found is None:
        return body
    return body._replace(sure=found.sure, doubtful=found.doubtful, misses=found.misses, remark="")


def _strays(elsewhere: Sequence[Line], scene: Scene) -> list[Line]:
    """What was typed outside the body, or may have been. It must be accounted for too."""
    at = {place: [e for e in elsewhere if e.place == place] for place in ("quote", "history")}
    block = [line for line in elsewhere if line.place == "signature"]
    return [
        *without_echoes(at["quote"], scene.sent),
        *signatures.afterthoughts(block),
        *(below_our_text(at["history"], scene.sent) or signatures.afterthoughts(at["history"])),
    ]


class _Reader:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.sorter = scene, Sorter(scene)
        self.judge = Judge(scene.rules, scene) if scene.rules else None

    def own_lines(self, lines: Sequence[Line]) -> Sequence[Line]:
        """The lines less our own text. A score sheet stays whole, though our move list has it."""
        own, judge = without_echoes(lines, self.scene.sent), self.judge
        ours = {line.text for line in lines} - {line.text for line in own}
        is_sheet = judge and judge.takes_sheets and ours and all(map(judge.orders, ours))
        return lines if is_sheet else own

    def read(self, lines: Sequence[Line], strays: Sequence[Line] = ()) -> Reading:
        scene, judge = self.scene, self.judge
        lines = self._unlabelled(lines)
        lines = as_sheet(lines, judge) if judge and judge.takes_sheets else lines
        parts = self.sorter.parts(lines, strays)
        requests.drop_false_commands(parts)
        if judge:
            requests.drop_false_conditions(parts, self.sorter, judge)
        speech.gather_speeches(parts, scene.is_gm)
        if rival := self._turn_that_is_a_yes(parts):
            return Reading(doubtful=[turn_of(rival)])
        said = answers.take_answers(parts, bool(scene.asked))
        account_for(parts, scene)
        self._look_for_secret_orders(parts)
        answer = answers.settled(said, parts, scene)
        earlier = self._terms_in_question()
        turn = read_turn(parts, scene, judge, earlier, bool(said)) if judge else Reading()
        answer, turn = self._answer_or_turn(said, answer, turn)
        found = self._with_commands(parts, turn)
        if not (turn.sure or turn.doubtful or said):
            found = requests.with_near_commands(found, parts, scene)
        elif scene.asked and not (answer or turn.sure or turn.doubtful or turn.misses):
            advice: str = msg('That is not a plain answer. Reply just "yes" or "no".')
            if any(part.is_signature and not part.is_known for part in parts):
                way = msg('If your signature changes, put it below a line of two dashes: "-- ".')
                advice = joined([advice, way])
            text = " ".join(part.text for part in parts if not part.is_known) or parts[0].text
            found = found._replace(misses=[Miss(text, advice)])
        found = found._replace(answer=answer, is_hedged=bool(said) and not answer)
        return self._with_the_rest(parts, found._replace(agrees=answers.agrees(said, parts)))

    def _turn_that_is_a_yes(self, parts: Sequence[Part]) -> Sequence[str]:
        """A legal turn such as Go's "agree", if it may also answer another question that is open.

        Where it cannot be played, or is the very turn in question, it is left to be the answer.
        """
        scene, judge = self.scene, self.judge
        for part in parts:
            if judge and scene.asked and not part.is_spoken and answers.is_a_yes(part):
                terms = [term for clause in part.clauses for term in clause.terms]
                if turn := judge.sense(terms).stated:
                    is_playable = judge.has_position and judge.is_legal(turn)
                    if is_playable and ", ".join(turn) != scene.asked_turn:
                        return turn
                    part.orders = ()
        return ()

    def _look_for_secret_orders(self, parts: Sequence[Part]) -> None:
        """Mark as unknown a message that may hold secret orders, if the mail has no others.

        They may be meant as its turn.
        """
        judge = self._secret_judge()
        if judge and not any(map(has_order, parts)) and not self.scene.asked_turn:
            for part in parts:
                if part.is_message and speech.may_show_orders(part.text, self.sorter, judge):
                    part.is_known = False

    def _unlabelled(self, lines: Sequence[Line]) -> list[Line]:
        """The lines without the game's own name in front."""

        def bare(line: Line) -> Line:
            label, rest = split_label(line.text)
            if label != (self.scene.name or "").lower():
                return line
            return line._replace(text=rest, plain=normalise(rest))

        return [line for line in map(bare, lines) if line.text]

    def _terms_in_question(self) -> list[str]:
        clauses = self.sorter.clauses(self.scene.asked_turn or "")
        return [term for clause in clauses for term in clause.terms]

    def _answer_or_turn(
        self, said: set[str], answer: Answer | None, turn: Reading
    ) -> tuple[Answer | None, Reading]:
        """Settle a mail that has both an answer and a turn.

        A yes covers only the turn asked about.
        """
        scene, turns = self.scene, [*turn.sure, *turn.doubtful]
        if not said:
            return None, turn
        if not (scene.asked or turns) and answer and self.judge and self.judge.has_position:
            # The game itself may have asked, as in "Ride on?".
            orders = self.judge.sense([answer]).likely
            return (None, Reading(doubtful=[turn_of(orders)])) if orders else (answer, turn)
        if not (turns or turn.misses):
            return answer, turn
        if not scene.asked:
            return None, turn if "no" not in said else turn._replace(sure=(), doubtful=turns)
        is_same = bool(turns) and turns[0].text == scene.asked_turn
        if answer == "no" and not is_same:
            return answer, turn
        if answer in ("yes", "send") and is_same and turn.sure:
            return answer, Reading()
        return None, turn._replace(sure=(), doubtful=turns)

    def _with_commands(self, parts: Sequence[Part], turn: Reading) -> Reading:
        """The turn among the mail's commands, in the order in which they were typed."""
        scene, judge = self.scene, self.judge
        # A message's further passages are its text, though they may be about a turn too.
        is_clear = all(part.is_known or part.is_spoken for part in parts)
        is_clear &= not (turn.doubtful or turn.misses)
        sure: dict[int, Instruction] = {}
        doubtful, shows_orders = list(turn.doubtful), False
        for index, found, is_sure in requests.commands_in(parts, self.sorter, judge, is_clear):
            safe = self._without_secret_orders(found)
            if safe is not found and turn.doubtful:  # Its yes is for the turn, and must not leak.
                doubtful += [safe] if safe else []
            elif is_sure and safe is found:
                sure[index] = found
            else:
                doubtful.append(found)
            shows_orders |= safe is not found
        if turn.sure:
            places = (i for i, p in enumerate(parts) if not p.command and (p.orders or p.is_prose))
            sure[next(places)] = turn.sure[0]
        if turn.doubtful and scene.rules and scene.rules.draw_by_agreement:
            doubtful += requests.draw_offer(parts)
        is_only_spoken = not any(map(has_order, parts))
        return Reading(
            [sure[index] for index in sorted(sure)],
            doubtful,
            None,
            () if shows_orders and is_only_spoken else turn.misses,
            is_faint=turn.is_faint,
            shows_orders=shows_orders,
        )

    def _secret_judge(self) -> Judge | None:
        """The judge, if the writer is to give orders that nobody else may see."""
        rules = self.scene.rules
        is_secret = rules and self.scene.state is not None and has_secret_orders(type(rules))
        return self.judge if is_secret else None

    def _without_secret_orders(self, found: Instruction) -> Instruction | None:
        """The same command, or a message to players less what may show its writer's orders."""
        name, text = found.command.name, str(found.arguments.get("text"))
        judge = self._secret_judge() if name in ("say", "tell") else None
        if not (judge and speech.may_show_orders(text, self.sorter, judge)):
            return found
        rest = speech.without_orders(text, self.sorter, judge)
        is_whole = rest and (name == "say" or rest.split()[:1] == text.split()[:1] != [rest])
        return speech.spoken(name, rest) if is_whole else None

    def _with_the_rest(self, parts: Sequence[Part], found: Reading) -> Reading:
        """Add what was not accounted for, and what may be done with it."""
        unknown = [part for part in parts if not part.is_known]
        prose = [part for part in unknown if not part.is_spoken]
        chat = remark = speech.chat_in(parts)
        if chat and (judge := self._secret_judge()):
            remark = speech.without_orders(chat, self.sorter, judge)
        asks_help = (p for p in parts if p.command and p.command.command.name == "help")
        wanted = [language_of(part.text) for part in asks_help]
        wanted += [language_asked_for(part.text) for part in unknown[:_MOST_BLOCKS]]
        return found._replace(
            unknown="\n".join(part.text for part in prose),
            chat=chat,
            remark=remark,
            blocks=[*_closing_blocks(parts), *_opening_block(parts)],
            takes_back=any(_hesitates(p) and not p.is_signature for p in prose),
            language=next(filter(None, wanted), None),
        )

    def read_elsewhere(self, lines: Sequence[Line]) -> Reading | None:
        """Read what was typed in the quote or the signature. It is asked about, and never run."""
        for place in dict.fromkeys(line.place for line in lines):
            own = [line for line in lines if line.place == place]
            found = self.read(own)
            exact = {tuple(self.judge.orders(line.text)) for line in own} if self.judge else {()}
            is_plain = place == "quote" or bool(exact - {()}) or bool(found.sure)
            wanted = [each for each in (*found.sure, *found.doubtful) if each.command.is_turn]
            if place == "quote":
                wanted += [
                    each
                    for each in found.sure
                    if not each.command.is_turn and each.command.name != "stop"
                ]
            if wanted and is_plain:
                return Reading(doubtful=wanted)
            if found.answer and self.scene.asked and place != "history":
                advice = msg("It stands in the quote or the signature. Type it at the very top.")
                return Reading(misses=[Miss(found.answer, advice)])
        return None

    def read_subject(self, subject: str, is_empty: bool) -> Reading | None:
        """Read the subject as a new mail's one command, which is where unsubscribe links put it."""
        try:
            found: Instruction | None = read_command(subject, None, self.scene.is_gm, ())
        except Malformed:
            return None
        if found is None:
            orders = self.judge.orders(subject) if self.judge else ()
            return Reading(doubtful=[turn_of(orders)]) if orders else None
        if found.command.role in (Role.SEATED, Role.PLAYING) or found.command.is_chat:
            return None
        is_doubtful = requests.is_final(found) and not is_empty
        return Reading(doubtful=[found]) if is_doubtful else Reading([found])


def _closing_blocks(parts: Sequence[Part]) -> list[str]:
    """The hashes of the mail's endings that may be a standing signature."""
    hashes = []
    for start in reversed(signatures.block_starts(len(parts))):
        part, above = parts[start], parts[start - 1]
        is_order = part.is_turn or part.orders or (part.is_known and Kind.TERM in part.kinds)
        is_used = part.is_spoken or ((is_order or part.command) and not part.is_below_name)
        is_used = is_used or (part.is_turn and Kind.CORRECTION in part.kinds)
        if is_used or part.is_postscript or (part.is_brief and _hesitates(part)):
            break
        is_edge = part.passage.opens_paragraph or above.is_known or not above.is_prose
        if is_edge and not all(each.is_known for each in parts[start:]):
            hashes.append(signatures.block_hash([each.text for each in parts[start:]]))
    return hashes if len(hashes) <= _MOST_BLOCKS else [*hashes[: _MOST_BLOCKS - 1], hashes[-1]]


def _hesitates(part: Part) -> bool:
    return not part.is_known and bool(part.kinds & HESITATIONS)


def _opening_block(parts: Sequence[Part]) -> list[str]:
    """The hash of what may be a gateway's banner, or a greeting of the writer's own."""
    top = list(takewhile(lambda part: part.is_prose and not (part.is_known or part.is_turn), parts))
    top = [] if any(part.is_brief and _hesitates(part) for part in top) else top
    is_block = 0 < len(top) <= signatures.LONGEST_OPENING and len(top) < len(parts)
    return [signatures.block_hash(["top", *(part.text for part in top)])] if is_block else []
