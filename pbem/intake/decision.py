"""The one decision about a mail: what to do, what to ask about, and what to explain."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.commands.command import COMMANDS, Instruction, Need, Role
from pbem.commands.grammar import named_command
from pbem.commands.questions import has_lapsed
from pbem.intake.arrival import Arrival
from pbem.mail.read.lines import normalise
from pbem.match.clock import NEXT_DIGEST
from pbem.members.membership import may_join
from pbem.reading.commands import asks_to_play
from pbem.reading.scene import Miss
from pbem.reading.speech import spoken
from pbem.text.chat import LONGEST_MESSAGE
from pbem.text.messages import msg


class Decision(NamedTuple):
    confirmed: Sequence[Instruction] = ()  # What a yes or no stands for.
    sure: Sequence[Instruction] = ()
    doubtful: Sequence[Instruction] = ()
    misses: Sequence[Miss] = ()
    is_answer: bool = False  # It closes its question.
    is_guess: bool = False  # The doubt is about what was meant, and not about who wrote it.

    @property
    def instructions(self) -> list[Instruction]:
        return [*self.confirmed, *self.sure, *self.doubtful]


def is_stop(instruction: Instruction) -> bool:
    return instruction.command.name == "stop"


def decide(arrival: Arrival) -> Decision:
    reading = arrival.reading
    decision = Decision((), reading.sure, reading.doubtful, reading.misses)
    decision = decision._replace(is_guess=bool(reading.doubtful))
    if arrival.is_unsubscribe:
        return _distrust(arrival, decision)
    for step in (_take_answer, _pass_on, _reach_the_gm, _distrust, _show_first):
        decision = step(arrival, decision)
    return decision


def _take_answer(arrival: Arrival, decision: Decision) -> Decision:
    """Replace a yes or no by the commands that its question was about. It confirms no others."""
    answer, asked = arrival.reading.answer, arrival.asked
    if not (answer and asked and asked.question.yes):
        return decision
    lines = asked.question.no if answer == "no" else asked.question.yes
    meant = arrival.stored(lines)
    lapsed = [each for each in meant if has_lapsed(arrival.tx, asked, each)]
    gone = msg("The position has changed since that question, so it has lapsed.")
    misses = [*decision.misses, *(Miss(each.text, gone, is_order=True) for each in lapsed)]
    texts = {each.text for each in meant}

    def beside(typed: Sequence[Instruction]) -> list[Instruction]:
        """The other typed commands, without any turn, as the yes may change the position."""
        others = [each for each in typed if each.text not in texts]
        turns = [each for each in others if meant and each.command.need is Need.LIVE_TOKEN]
        apart = msg("Send it in a mail of its own, apart from a confirmation.")
        misses.extend(Miss(each.text, apart, is_order=True) for each in turns)
        return [each for each in others if each not in turns]

    sure, doubtful = beside(decision.sure), beside(decision.doubtful)
    confirmed = [each for each in meant if each not in lapsed]
    if answer == "send" and (remark := asked.question.remark) and not lapsed:
        confirmed.append(spoken("say", remark))
    return Decision(confirmed, sure, doubtful, misses, is_answer=True, is_guess=bool(doubtful))


def _pass_on(arrival: Arrival, decision: Decision) -> Decision:
    """Pass prose on to the person whose message it replies to."""
    relay = arrival.asked.question.relay if arrival.asked else None
    has_content = arrival.typed or (relay == "gm" and arrival.mail.files())
    if not relay or not has_content or arrival.fault:
        return decision
    name, _, to = relay.partition(" ")
    answer = Instruction(COMMANDS["answer"], {"address": to, "text": arrival.typed}, relay)
    if decision.is_answer:  # The GM's yes or no to a newcomer, who gets the rest of it too.
        is_bare = arrival.reading.answer == "yes" and len(arrival.typed.split()) <= 3
        return decision if is_bare else decision._replace(confirmed=[*decision.confirmed, answer])
    if name in ("say", "tell"):  # It could be a turn that we failed to read, so ask first.
        if decision.instructions or any(miss.is_order for miss in decision.misses):
            return decision
        line = f"{relay} {arrival.reading.chat or arrival.typed}"
        return Decision(doubtful=arrival.stored([line]), is_guess=True)
    if decision.sure and not arrival.reading.chat:
        return decision
    if name == "gm":
        return Decision(sure=[_to_gm(arrival), *filter(is_stop, decision.sure)])
    named = (named_command(normalise(miss.text)) for miss in decision.misses)
    if any(command and command.role is Role.GM for command in named):
        return decision  # A GM's command that went wrong is not for the player to read.
    return Decision(confirmed=[answer])


def _reach_the_gm(arrival: Arrival, decision: Decision) -> Decision:
    """Pass an outsider's wish to play on to the GM, even if it is no command."""
    tx, names = arrival.tx, {each.command.name for each in decision.instructions}
    if not tx.settings.gms or arrival.ctx.caller.is_gm or arrival.fault or "gm" in names:
        return decision
    if names <= {"join", "create"} and not may_join(tx, arrival.address):
        asks = asks_to_play(f"{arrival.mail.subject}\n{arrival.typed[:LONGEST_MESSAGE]}")
        if (names and not decision.is_answer) or asks:
            return Decision(sure=[*decision.sure, _to_gm(arrival)])
    return decision


def _to_gm(arrival: Arrival) -> Instruction:
    return spoken("gm", arrival.typed or arrival.mail.subject)


def is_distrusted(arrival: Arrival) -> bool:
    """Whether the mail fails DMARC, could be a robot's, or is from an unconfirmed address."""
    mail, asked = arrival.mail, arrival.asked
    is_on_trial = asked and asked.question.also_from == arrival.sender
    may_be_robot = mail.doubt and not (arrival.ctx.person.relayed or arrival.is_unsubscribe)
    return bool(is_on_trial or mail.fails_dmarc or may_be_robot)


def _distrust(arrival: Arrival, decision: Decision) -> Decision:
    if not is_distrusted(arrival):
        return decision
    acts = [each for each in decision.sure if each.command.need is not Need.NOTHING]
    looks = [each for each in decision.sure if each not in acts]
    return decision._replace(sure=looks, doubtful=[*acts, *decision.doubtful])


def tries_a_turn(decision: Decision) -> bool:
    is_missed = any(miss.is_order for miss in decision.misses)
    return is_missed or any(each.command.is_turn for each in decision.instructions)


def _show_first(arrival: Arrival, decision: Decision) -> Decision:
    """Ask about a turn in a position that only its player's next daily mail will show."""
    turns = [each for each in decision.sure if each.command.is_turn]
    game = arrival.tx.store.games.find(arrival.game or "") if turns else None
    owed = game.owed_by(arrival.address) if game else None
    is_unseen = owed and owed.clock.mail == NEXT_DIGEST and not owed.clock.was_shown
    if not (is_unseen and arrival.ctx.caller.proof.has_token):
        return decision
    sure = [each for each in decision.sure if each not in turns]
    return decision._replace(sure=sure, doubtful=[*turns, *decision.doubtful])
