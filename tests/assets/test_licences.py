import pytest

from domain.assets import licences
from domain.core.errors import Invalid


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("CC0", "CC0-1.0"),
        ("Creative Commons Zero", "CC0-1.0"),
        ("https://creativecommons.org/publicdomain/zero/1.0/", "CC0-1.0"),
        ("cc-by-4.0", "CC-BY-4.0"),
        ("Creative Commons Attribution-ShareAlike 3.0 Unported", "CC-BY-SA-3.0"),
        ("http://creativecommons.org/licenses/by-sa/4.0/deed.de", "CC-BY-SA-4.0"),
    ],
)
def test_open_licences_pass_however_they_are_written(words, expected):
    assert licences.admitted(words, is_commercial=True).id == expected


@pytest.mark.parametrize("words", ["CC BY-NC 4.0", "CC Attribution-NoDerivs", "by-nc-sa"])
def test_nc_and_nd_pass_only_where_nothing_is_sold(words):
    assert licences.admitted(words, is_commercial=False).terms & {"NC", "ND"}
    with pytest.raises(Invalid, match="commercial organisation"):
        licences.admitted(words, is_commercial=True)


@pytest.mark.parametrize("words", ["", "Free Standard", "Editorial", "GPL-3.0", "not CC0", "CC BY-XY", "by Ann"])
def test_an_unknown_licence_never_passes(words):
    with pytest.raises(Invalid, match="isn't a licence that we know"):
        licences.admitted(words, is_commercial=False)
