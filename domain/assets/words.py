import re


def words_in(text: str) -> set[str]:
    """Cut short, so that a plural or a Russian ending makes no difference."""
    words = set(re.findall(r"[^\W_]+", text.casefold())) - {"a", "an", "and", "of", "the", "with", "для"}
    return {re.sub(r"(?<=\w{3})(?:e?(?<!s)s|e|[аеиоуыьяйю]{1,2})$", "", each) for each in words}
