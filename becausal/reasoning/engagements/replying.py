"""Takes a reply to an engagement's questions, and keeps what it tells."""

import datetime as dt
from collections.abc import Iterator

from becausal.graph import beliefs, engagements
from becausal.graph.decisions import actor_id
from becausal.graph.ledger import Change
from becausal.language.nli import load_nli
from becausal.reasoning.engagements import hearing, keeping
from becausal.reasoning.engagements.hearing import Heard
from becausal.reasoning.engagements.matching import vector
from becausal.reasoning.engagements.standing import current, described, revisions_by
from becausal.schema.access import Caller, Role
from becausal.schema.base import new_id, stable_id
from becausal.schema.beliefs import Experience, Trait
from becausal.schema.decisions import Entity
from becausal.schema.engagement_scores import ReplyReading
from becausal.schema.engagements import Engagement, Reply, ValidationQuestion
from becausal.schema.errors import InvalidInput
from becausal.schema.llm import LlmFailure
from becausal.workspace import Workspace

APPROACH = "approach to change"
_WORDS = {True: "yes", False: "no", None: "unclear"}


def reply(
    ws: Workspace,
    caller: Caller,
    engagement_id: str,
    text: str,
    question: str | None = None,
    yes: bool | None = None,
    on: dt.date | None = None,
) -> ReplyReading:
    """One text may answer several questions. `yes` says what it means, for the `question` that is named."""
    caller.require(Role.CONTRIBUTOR)
    text = keeping.checked_text(text, "A reply")
    if yes is not None and question is None:
        raise InvalidInput("A yes or no needs its question; name that too.")
    seen = keeping.still_open(keeping.find(ws.db, engagement_id))
    day = keeping.day_of(ws.clock.now(), on, seen.opened_on, "the engagement was opened")
    named = None if question is None else seen.question(question)
    heard, notices = (
        (Heard("person", {named.name: (text, yes)}), [])
        if named and yes is not None
        else _heard(ws, seen, text, named)
    )

    def work(tx: Change) -> tuple[list[Trait], str | None]:
        engagement = keeping.still_open(keeping.locked(tx, engagement_id))
        traits = [
            trait for name in heard.answers for trait in _keep_answer(ws, tx, engagement, name, heard, day)
        ]
        traits += _keep_rest(tx, engagement, text, heard, day)
        return traits, _offer(tx, keeping.find(tx, engagement_id), heard.choice)

    traits, offered = ws.change(caller, "engagement.reply", work)
    answered = [each for each in keeping.find(ws.db, engagement_id).questions if each.name in heard.answers]
    return ReplyReading(
        answered=tuple(answered),
        revisions=tuple(f"{r.hypothesis}: {described(r)}" for each in answered for r in revisions_by(each)),
        traits=tuple(traits),
        offered=offered,
        notes=(*notices, *_doubts(seen, heard)),
    )


def _heard(
    ws: Workspace, engagement: Engagement, text: str, named: ValidationQuestion | None
) -> tuple[Heard, list[str]]:
    questions = [named] if named else engagement.questions
    notices = []
    if ws.llm:
        try:
            return hearing.by_llm(text, questions, engagement.hypotheses, ws.llm), []
        except LlmFailure as failure:
            notices.append(f"The LLM did not read it: {failure}")
    nli = load_nli(ws.settings.retrieval.nli)
    heard = hearing.by_local_models(
        text, questions, engagement.hypotheses, ws.embedder, nli, addressed=bool(named)
    )
    # A passing remark must not undo an earlier answer.
    settled = {each.name for each in questions if not named and each.reply and each.reply.yes is not None}
    heard.answers = {
        name: said for name, said in heard.answers.items() if said[1] is not None or name not in settled
    }
    return heard, notices


def _keep_answer(
    ws: Workspace, tx: Change, engagement: Engagement, name: str, heard: Heard, day: dt.date
) -> list[Trait]:
    question, (words, yes) = engagement.question(name), heard.answers[name]
    kept = Reply(
        id=new_id("reply"), text=words, yes=yes, engine=heard.engine, replied_by=tx.actor, replied_on=day
    )
    engagements.add_reply(tx, engagement.id, kept, question)
    about = [Entity(name=question.entity)] if question.entity else engagement.entities
    gist = f"Asked “{question.text}”, {tx.actor} said: {words}"
    experience = Experience(
        id=stable_id("experience", question.id), gist=gist, engagement=engagement.id, learned_on=day
    )
    beliefs.add_experience(tx, experience, vector(ws.embedder, gist), kept.id, [each.id for each in about])
    if not question.entity:
        return []
    trait = _trait(about[0].id, question.entity, question.name, _WORDS[yes], day)
    engagements.set_trait(tx, about[0].id, trait, kept.id)
    return [trait]


def _keep_rest(tx: Change, engagement: Engagement, text: str, heard: Heard, day: dt.date) -> list[Trait]:
    """The whole text is kept too, unless it was one answer and no more."""
    approach = hearing.approach_in(text)
    if not approach and [words.split() for words, _ in heard.answers.values()] == [text.split()]:
        return []
    whole = Reply(id=new_id("reply"), text=text, engine=heard.engine, replied_by=tx.actor, replied_on=day)
    engagements.add_reply(tx, engagement.id, whole, None)
    if not approach:
        return []
    trait = _trait(actor_id(tx.actor), tx.actor, APPROACH, approach, day)
    engagements.set_trait(tx, actor_id(tx.actor), trait, whole.id, of_person=True)
    return [trait]


def _trait(subject_id: str, subject: str, name: str, value: str, day: dt.date) -> Trait:
    return Trait(
        id=stable_id("trait", subject_id, name), subject=subject, name=name, value=value, learned_on=day
    )


def _offer(tx: Change, engagement: Engagement, choice: str | None) -> str | None:
    name = choice or engagement.offered
    if name and current(engagement, engagement.hypothesis(name)).ruled_out:
        name = None
    engagements.offer(tx, engagement.id, name)
    return choice and name


def _doubts(engagement: Engagement, heard: Heard) -> Iterator[str]:
    for name, (_, yes) in heard.answers.items():
        if yes is None:
            yield f"The answer to “{name}” is not clearly yes or no, so it revises nothing; say which it is."
    if engagement.questions and not heard.answers and not heard.choice:
        yield "It was kept, but matched to no question; name the one that it answers."
