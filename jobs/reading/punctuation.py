import re

BULLETS = "•◦▪▫■□●○‣∙·*–—\\-\uf0b7\uf0a7\uf0d8"
LIST_MARKER = re.compile(rf"(?:[{BULLETS}]|\(?(?:\d{{1,3}}|[a-zа-я]|[ivx]{{1,4}})[.)]|\([A-Z]\)|\[\d{{1,3}}\])(?=\s|$)")
SENTENCE_END = re.compile(r"[.!?:;。！？…][\"'”’»)\]]*[⁰¹²³⁴⁵⁶⁷⁸⁹]*$")
