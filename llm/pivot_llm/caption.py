"""The caption stage: what is in the clip and what happens, with no opinion on where it came from."""

import re
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

from pivot.consultation import Caption
from pivot.record import Record, table_of
from pivot_llm.conversation import Conversation
from pivot_llm.footage import Footage, Still, recording, sheet, span_of
from pivot_llm.request import UNTRUSTED, Keyword, NoAnswerError, Reply, Request, Shape, one_line, read_json
from pivot_llm.sampling import POLICY_OF_EVENT, moments, spaced

FRAMES = 9
EVENT_FRAMES = 5  # The rest cover the clip evenly.
DESCRIPTION = 300  # Characters.
PHRASE = 40  # Characters.
MOST_PHRASES = 4
# A detector is given plain names only.
OBJECT_NAME = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,3}")
# A later stage must not inherit a captioner's guess at the answer.
OPINION = re.compile(
    r"\b(real|unreal\w*|realistic\w*|(deep)?fake\w*|genuine|authentic|AI|CGI|generated|synthetic|(im)?plausible)\b",
    re.IGNORECASE,
)
INSTRUCTIONS = (
    "You describe a short clip for a physicist. Say only what can be seen or heard. Give no measurements, "
    f"and no opinion on whether the clip is real or generated. {UNTRUSTED}"
)
LISTS = {
    "objects": "short name of a moving object, the main one first",
    "materials": "what an object is made of",
    "surfaces": "a surface that is touched",
    "interactions": "what touches or pushes what",
    "phases": "a stage of the event, in order",
}


class _Reply(BaseModel):
    description: str
    objects: list[str] = []
    materials: list[str] = []
    surfaces: list[str] = []
    interactions: list[str] = []
    phases: list[str] = []
    event: Keyword | None = None
    standard_object: Keyword | None = None


@cache
def standard_sizes() -> dict[str, tuple[float, float]]:
    """By name, an object's diameter in metres and its standard uncertainty."""
    sizes: dict[str, tuple[float, float]] = yaml.safe_load(
        Path(__file__).with_name("sizes.yaml").read_bytes()
    )
    return sizes


def caption(conversation: Conversation, footage: Footage, record: Record) -> list[Caption]:
    """Each captioner's description, from frames centred on the record's events."""
    start, end = span_of(record)
    gap = (end - start) / (2 * FRAMES)
    events = spaced([*record.table("contacts")["t"], *moments(record, "hybrid event")], gap, EVENT_FRAMES)
    times = sorted(spaced(events + moments(record, "uniform"), gap, FRAMES))
    request = Request(
        stage="caption",
        instructions=INSTRUCTIONS,
        data="Describe the clip. A picture shows its frames in order of time.",
        shape=Shape.of(
            description=Shape.text("what happens, in one or two sentences", DESCRIPTION),
            **{name: Shape.text(meaning, PHRASE).many(MOST_PHRASES) for name, meaning in LISTS.items()},
            event=Shape.one_of(POLICY_OF_EVENT),
            standard_object=Shape.one_of(["other", *standard_sizes()]),
        ),
        picture=sheet(footage, record, [Still(time) for time in times]),
        sound=recording(footage, record),
    )
    models = conversation.models
    answers = conversation.ask_each([(model, request) for model in models], _read, needed=len(models))
    return [
        Caption(model=model.name, **answer.model_dump())
        for model, answer in zip(models, answers, strict=True)
        if answer
    ]


def object_names(captions: list[Caption]) -> tuple[str, ...]:
    """What a detector should look for, the first captioner's main object first."""
    names = (name.lower() for caption in captions for name in caption.objects if OBJECT_NAME.fullmatch(name))
    return tuple(dict.fromkeys(names))[:MOST_PHRASES]


def priors(captions: list[Caption]) -> Record:
    """The `priors` table, if the captioners agree on a standard object. The numbers are PIVOT's own."""
    names = {caption.standard_object for caption in captions}
    name = names.pop() if len(names) == 1 else None
    if name is None:
        return Record()
    diameter, sd = standard_sizes()[name]
    columns = {"object": [0], "name": [name], "diameter": [diameter], "diameter_sd": [sd]}
    return Record(tables={"priors": table_of("priors", columns)})


def for_prompt(captions: list[Caption], *, brief: bool = False) -> list[object]:
    """The captions as a later stage sees them."""
    parts = {"description", "objects"} if brief else {"description", *LISTS}
    return [caption.model_dump(include=parts, exclude_defaults=True) for caption in captions]


def _read(reply: Reply) -> _Reply:
    # A small model that ignores the form still describes the clip, and only then is prose enough.
    said = read_json(reply.text, _Reply) if "{" in reply.text else _Reply(description=reply.text)
    sentences = re.split(r"(?<=[.!?])\s+", said.description)
    said.description = one_line(" ".join(s for s in sentences if not OPINION.search(s)), DESCRIPTION)
    for name in LISTS:
        phrases = (one_line(phrase, PHRASE) for phrase in getattr(said, name) if not OPINION.search(phrase))
        setattr(said, name, list(dict.fromkeys(filter(None, phrases)))[:MOST_PHRASES])
    if not (said.description or said.objects):
        raise NoAnswerError("the reply describes nothing")
    said.event = said.event if said.event in POLICY_OF_EVENT else None
    said.standard_object = said.standard_object if said.standard_object in standard_sizes() else None
    return said
