"""How papers announce a method, a test, a result or a limit, in English and Russian."""

import re

from domain.references.record import Reference


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})", re.IGNORECASE)


APPROACH = _any(
    r"(?:we|I|this (?:paper|work|study|article))\b[^.]{0,40}\b"
    r"(?:propos|present|introduc|develop|describ|deriv|design|us[ei]|buil[dt]|train|appl|investigat|examin|analy[sz])"
    r"|our (?:method|model|approach|system)|is (?:proposed|presented|described)|предл[ао][гж]|представл|разработ"
)
EVALUATION = _any(
    r"data ?sets?\b|benchmark|evaluat|experiments? (?:on|with|in|across)|tested|corpus|corpora|participants|patients"
    r"|cohort|samples?\b|specimens?\b|simulations?\b|набор\w* данных|выборк|эксперимент"
)
RESULT = _any(
    r"outperform|achiev|improv(?:es|ed|ement)|reduc(?:es|ed)|surpass|state.of.the.art|\d+(?:\.\d+)? ?%"
    r"|we (?:find|found|show|demonstrate|conclude)|превосход|достига|показа"
    r"|(?:results?|findings|analys[ie]s)\b[^.]{0,30}\b(?:show|suggest|indicat|demonstrat|reveal|support)"
)
LIMIT = _any(
    r"limitations?\b|(?:is|are|remains?) (?:still )?(?:limited|restricted)|future (?:work|research|stud|direction)"
    r"|further (?:work|research|stud|investigat)|open (?:question|problem|challenge|issue)"
    r"|we (?:leave|did not|do not|have not|only)|remains? (?:to be|open)|yet to be|little is known|beyond the scope"
    r"|(?:remains?|is|are) (?:largely |still |an? )?"
    r"(?:unclear|unknown|unexplored|unresolved|untested|elusive|uncertain|controversial|debated)"
    r"|(?:poorly|not (?:well|fully|yet)|(?:is|are) not) (?:understood|known|studied|explored|tested)"
    r"|drawback|shortcoming"
    r"|ограничени|дальнейш\w+ (?:работ|исследован)|оста[её]тся (?:неясн|открыт|неизвестн)"
)
_METRIC = re.compile(
    r"\b(?:(?i:accuracy|precision|recall|perplexity|latency|throughput|sensitivity|specificity|error rate|exact match"
    r"|running time|точность|полнота)"
    r"|F1|BLEU|ROUGE(?:-\w)?|AUC|AUROC|RMSE|MAE|MSE|WER|MRR|nDCG|mAP|IoU|FID|PSNR|SSIM)\b"
)
_NAMED = re.compile(
    r"\b(?:called|named|dubbed|(?:propose|present|introduce)s?) ((?:[A-Z][\w-]*[A-Z\d][\w+-]*)(?: [A-Z]\w+)?)"
)


def metrics_in(text: str) -> list[str]:
    return [
        *{
            each.lower(): each.lower() if each.istitle() and each.isalpha() else each for each in _METRIC.findall(text)
        }.values()
    ]


def method_of(reference: Reference) -> str:
    """The name that the paper gives it, or else the paper's own."""
    before, colon, _ = reference.title.partition(": ")
    named = _NAMED.search(reference.abstract)
    return (named[1] if named else before if colon and len(before.split()) <= 2 else reference.label)[:100]
