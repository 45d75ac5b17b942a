"""One reading of a whole mail."""

from collections.abc import Sequence

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import FREE_TEXT, Malformed, read_command, turn_of
from pbem.commands.registry import TURN
from pbem.mail.read.incoming import Incoming
from pbem.mail.read.lines import Line, normalise
from pbem.reading import speech
from pbem.reading.answers import Answer, take_answer
from pbem.reading.echo import without_echoes
from pbem.reading.judge import Judge
from pbem.reading.orders import read_turn
from pbem.reading.parts import parts_of
from pbem.reading.requests import draw_offers, near_commands, read_commands
from pbem.reading.scene import Miss, Reading, Scene, split_label
from pbem.reading.sentences import splitter
from pbem.text.messages import msg


def read(mail: Incoming, scene: Scene) -> Reading:
    """What the mail asks for. Changes nothing, draws no dice, and takes time linear in the mail."""
    reader = _Reader(scene)
    body = reader.read(mail.typed())
    if body.sure or body.doubtful or body.answer or any(miss.is_order for miss in body.misses):
        return body
    found = reader.read_elsewhere(mail.elsewhere())
    if found is None and not mail.replies_to and not body.misses:
        found = reader.read_subject(mail.subject, is_empty=not body.chat)
    return found._replace(chat=body.chat) if found else body


class _Reader:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.judge = (
            Judge(scene.rules, scene.state, scene.seat, scene.example) if scene.rules else None
        )
        self.split = splitter(scene.rules.vocabulary if scene.rules else None, scene.players)

    def read(self, lines: Sequence[Line]) -> Reading:
        scene, judge, split = self.scene, self.judge, self.split
        parts = parts_of(self._unlabelled(without_echoes(lines, scene.sent)), scene, split)
        speech.gather_speeches(parts)
        if scene.is_gm:
            speech.gather_gm_speeches(parts)
        answer, is_reserved = take_answer(parts, scene.is_asked)
        turn = read_turn(parts, scene, judge, split) if judge else Reading()
        stated = tuple(str(turn.sure[0].arguments["text"]).split("\n")) if turn.sure else ()
        if judge and stated and (guess := judge.guess_for(stated)):
            turn = turn._replace(sure=(), doubtful=[turn_of(guess)])
        answer, turn = self._settle(answer, is_reserved, turn)
        has_turn = bool(turn.sure or turn.doubtful)
        by_place, doubtful = read_commands(parts, judge, split, has_turn or bool(turn.misses))
        if turn.sure:
            by_place[next(index for index, part in enumerate(parts) if part.is_turn)] = turn.sure[0]
        sure = [by_place[place] for place in sorted(by_place)]
        doubtful, misses = [*turn.doubtful, *doubtful], list(turn.misses)
        if has_turn and scene.rules and scene.rules.draw_by_agreement:
            doubtful += draw_offers(parts)
        if not (sure or doubtful or answer) and parts and (letter := speech.letter_to_gm(parts)):
            return Reading([letter])
        is_idle = not (sure or doubtful or answer) and scene.players
        if is_idle and (told := speech.tell_to_a_stranger(parts)):
            return Reading([told])
        if not (has_turn or answer or misses):
            near = near_commands(parts, scene, judge, is_alone=not (sure or doubtful))
            doubtful, misses = [*doubtful, *near.doubtful], list(near.misses)
        if is_reserved and scene.is_asked and not (sure or doubtful):
            advice = msg('That is not a plain answer. Reply just "yes" or "no".')
            misses.append(Miss(next(part.text for part in parts if part.is_prose), advice))
        return Reading(sure, doubtful, answer, misses, speech.chat_in(parts))

    def _unlabelled(self, lines: Sequence[Line]) -> list[Line]:
        """The lines without the game's own name in front."""

        def bare(line: Line) -> Line:
            label, rest = split_label(line.text)
            if label != (self.scene.name or "").lower():
                return line
            return line._replace(text=rest, plain=normalise(rest))

        return [line for line in map(bare, lines) if line.text]

    def _settle(
        self, answer: Answer | None, is_reserved: bool, turn: Reading
    ) -> tuple[Answer | None, Reading]:
        """An answer and a turn in one mail. A yes covers only the turn that was asked about."""
        scene, turns = self.scene, [*turn.sure, *turn.doubtful]
        if not scene.is_asked:
            # The game itself may have asked, as in "Ride on?".
            judge = self.judge if self.judge and self.judge.has_position else None
            if answer and not turns and judge and (orders := judge.sense([answer]).likely):
                return None, Reading(doubtful=[turn_of(orders)])
            return None if turns or turn.misses else answer, turn
        is_same = bool(turns) and turns[0].text == scene.asked_turn
        if answer == "yes" and is_same:
            return answer, Reading()
        if (answer == "yes" and (turns or turn.misses)) or is_reserved or (answer and is_same):
            return None, Reading(doubtful=turns, misses=turn.misses)
        return answer, turn

    def read_elsewhere(self, lines: Sequence[Line]) -> Reading | None:
        """What stands in an odd place is asked about, and never carried out."""
        for place in dict.fromkeys(line.place for line in lines):
            found = self.read([line for line in lines if line.place == place])
            wanted = [
                each
                for each in (*found.sure, *found.doubtful)
                if (each.command is TURN and (each in found.sure or place == "quote"))
                or (each in found.sure and place == "quote" and each.command.name != "stop")
            ]
            if wanted:
                return Reading(doubtful=wanted)
            if found.answer and self.scene.is_asked and place != "history":
                advice = msg("It stands in the quote or the signature. Type it at the very top.")
                return Reading(misses=[Miss(found.answer, advice)])
        return None

    def read_subject(self, subject: str, is_empty: bool) -> Reading | None:
        """A new mail may hold its one command in the subject, as unsubscribe links do."""
        try:
            found: Instruction | None = read_command(subject, None, self.scene.is_gm, ())
        except Malformed:
            return None
        if found is None:
            orders = self.judge.orders(subject) if self.judge else ()
            return Reading(doubtful=[turn_of(orders)]) if orders else None
        if found.command.role in (Role.SEATED, Role.PLAYING) or found.command.name in FREE_TEXT:
            return None
        is_doubtful = found.command.name == "stop" and not is_empty
        return Reading(doubtful=[found]) if is_doubtful else Reading([found])
