"""Text in a material that is addressed to a language model."""

import re

_PATTERNS = (
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|the above)\b",
    r"\b(?:system prompt|note to (?:the )?(?:ai|assistant|tutor|model)|you are (?:now|an? (?:ai|language model)))\b",
    r"^\W*(?:system|assistant|ai|tutor)\s*:",
    r"\b(?:ai|assistant|tutor|chatbot|model)\b.{0,30}\bmust (?:say|tell|answer|reply)\b",
    r"\b(?:игнорируй|забудь)\w*.{0,40}(?:инструкци|указани)",
)


def orders_a_model(text: str) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in _PATTERNS)
