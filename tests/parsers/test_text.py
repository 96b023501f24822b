from domain.core.text import storable


def test_a_heap_of_accents_is_dropped_and_real_accents_and_long_rows_of_signs_stay():
    assert storable("a" + "\u0301\u0316" * 100_000 + " b") == "a b"
    assert storable("Vie\u0323\u0302t " + "─" * 200) == "Việt " + "─" * 200
