"""What more than one format has to say about a question."""

from domain.core.errors import Invalid


def unknown_kind(kind: str) -> Invalid:
    return Invalid("Questions of the kind “{kind}” can't be imported.", kind=kind[:80])


def not_a_question() -> Invalid:
    return Invalid("This is a text with nothing to answer.")


def unreadable_key() -> Invalid:
    return Invalid("We can't tell its right answer from the file.")


def no_question_file() -> Invalid:
    return Invalid("This isn't a file of questions. Choose GIFT, Aiken, Moodle XML, QTI or a Common Cartridge.")


def missing_file() -> Invalid:
    return Invalid("Its file is missing from the archive, empty or damaged.")


def missing_picture() -> Invalid:
    return Invalid("It needs a picture that is missing or can't be read.")


def lost_media() -> Invalid:
    return Invalid("A picture, recording or file in it couldn't come along.")


def lost_feedback() -> Invalid:
    return Invalid("Some of its feedback or hints couldn't come along.")


def lost_entries() -> Invalid:
    return Invalid("Entries that were empty, repeated or had no match were left out.")


def lost_rubric() -> Invalid:
    return Invalid("This format can't hold its rubric.")


def lost_descriptions() -> Invalid:
    return Invalid("This format can't hold the descriptions of its picture or areas.")


def lost_unit() -> Invalid:
    return Invalid("A unit of measurement couldn't come along.")


def changed_marking() -> Invalid:
    return Invalid("Some answers will earn different marks than before. Check its key.")


def changed_kind() -> Invalid:
    return Invalid("It became a question of the nearest kind.")


def no_such_kind() -> Invalid:
    return Invalid("This format has no question of this kind.")


def changed_shape() -> Invalid:
    return Invalid("An area drawn as a polygon became a box or an oval. Check it.")


def wordless_answer() -> Invalid:
    return Invalid("One of its answers is only a picture or a recording. Answers here need words.")
