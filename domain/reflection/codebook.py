"""The columns of each export, in order, and what they mean. It is in English, as the columns' names are."""

from enum import StrEnum


class Dataset(StrEnum):
    TRANSCRIPTS = "transcripts"
    SUMMARIES = "summaries"
    TRANSITIONS = "transitions"
    CODEBOOK = "codebook"


_WHOSE = {
    "participant": "A code that is the same for a student in every export of this course, and differs between courses.",
    "name": "Only in an export with names, which holds only the students who agreed to that.",
    "session": "The student's reflections in this course, counted from 1. Deleting one renumbers the later ones.",
    "protocol_version": "The version of the course's protocol that the session followed.",
}
_PART = "The student's own sentences on {}, with any correction of theirs. Empty until the session is completed."

COLUMNS: dict[Dataset, dict[str, str]] = {
    Dataset.TRANSCRIPTS: _WHOSE
    | {
        "position": "The message's place in its session, from 0.",
        "speaker": "USER for the student, ASSISTANT for the agent.",
        "stage": "The stage that the message belongs to. A reply that opens a stage belongs to that stage.",
        "seconds": "From the start of the session until the message was begun.",
        "text": "The message. [name] and [contact] stand for what was taken out. "
        "In CSV, text that a spreadsheet would take for a formula has an apostrophe before it.",
        "is_withheld": "1 if the safety screen flagged the message, or the one that it replies to. "
        "Its text is then empty.",
        "model": "The language model that worded a reply, or none for the protocol's own words.",
        "prompt_version": "The prompts that worded a reply, or rules.v1 for the protocol's own words.",
    },
    Dataset.SUMMARIES: _WHOSE
    | {
        "started_on": "The day, in the course's time zone.",
        "occasion": "The title of the schedule that asked for it, or the course's title if the student began unasked.",
        "language": "Of the agent's last reply.",
        "status": "ACTIVE or COMPLETED.",
        "last_stage": "Where it stands, or ended.",
        "turns": "How many answers the engine took.",
        "model": "Every language model that was set for it or took part, or none.",
        "prompt_version": "The prompts in force, or rules.v1 with no language model.",
        "event": _PART.format("what happened"),
        "challenges": _PART.format("what is hard"),
        "strategies": _PART.format("what could help"),
        "goal": _PART.format("their next goal"),
        "sharing": _PART.format("whom they will tell"),
        "corrected": "The parts that the student has changed, with spaces between.",
        "consent": "PSEUDONYMOUS or NAMED.",
        "consented_on": "The day of that choice.",
    },
    Dataset.TRANSITIONS: _WHOSE
    | {
        "position": "Of the student's message in the transcript. "
        "One with no row came after the end, or its reply was stopped.",
        "stage": "Where the session stood.",
        "criteria_met": "The keys of the criteria that this answer met, with spaces between. "
        "Replaying these gives the next two columns.",
        "next_stage": "Where it stood afterwards. END is the end.",
        "reason": "It stayed for CRITERIA_LACKING or as it was TOO_EARLY, "
        "or it moved for CRITERIA_MET or at the TURN_LIMIT.",
        "judged_by": "The language model that reported on the criteria, or none for length and cue words.",
    },
    Dataset.CODEBOOK: {"dataset": "The export.", "column": "The column's name.", "meaning": "What it holds."},
}
