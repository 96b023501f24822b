from tokenizers import Tokenizer, models, pre_tokenizers

from jobs.encoder.tokenizing import Splitter


def test_models_that_share_a_vocabulary_keep_their_own_limits(tmp_path):
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "tide": 1}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(path := tmp_path / "tokenizer.json"))
    short, long = Splitter(path, 2), Splitter(path, 4)
    assert [each.encode("tide " * 9).ids for each in (short, long, short)] == [[1] * 2, [1] * 4, [1] * 2]
    assert long.encode("tide " * 9, "ebb").ids == [1, 1, 1, 0]
