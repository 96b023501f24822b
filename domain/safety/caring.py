"""What a student reads after a worrying message. No model words it."""

from domain.core.i18n import translate
from domain.identity.entities import Organization
from domain.safety.entities import Category


def helplines(language: str) -> str:
    return translate(
        "If anyone is in danger now, call the emergency number: 112 in Europe, 999 in the UK, 911 in North America.\n"
        "To talk at any hour: 988 in the US and Canada, or Samaritans on 116 123 in the UK and Ireland.\n"
        "Free helplines in other countries: findahelpline.com",
        language,
    )


def words(category: Category, told: Organization | None, language: str) -> str:
    opening = {
        Category.SELF_HARM: translate(
            "I'm really glad you said this. It sounds heavy, and nobody should have to carry it alone.", language
        ),
        Category.ABUSE: translate(
            "Thank you for telling me. Nobody has the right to hurt you or anyone else, and it isn't your fault.",
            language,
        ),
        Category.BULLYING: translate(
            "I'm sorry that this is happening. Nobody deserves to be treated like that, and it can be stopped.",
            language,
        ),
        Category.THREAT: translate(
            "This sounds serious, and I want everyone to stay safe, you included. Please keep away from any danger.",
            language,
        ),
    }[category]
    if told:
        passed_on = translate(
            "I'm a program, so I've passed this one message to the safety contacts of {name}. "
            "They may not see it at once, so please also talk to someone you trust.",
            language,
            name=told.name,
        )
    else:
        passed_on = translate(
            "I'm a program, and nobody else has seen this, so please talk to someone you trust.", language
        )
    return "\n\n".join(
        filter(None, (f"{opening} {passed_on}", told.help_contacts if told else None, helplines(language)))
    )
