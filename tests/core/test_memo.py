from depie.core import memo


def test_it_stays_small_and_right(monkeypatch):
    monkeypatch.setattr(memo, "CACHED_WORDS", 10)
    cache, words = memo.Memo(str.ljust, 3), [*map(str, range(50)), "1", "x" * 1000]
    assert [cache[word] for word in words] == [word.ljust(3) for word in words]
    assert len(cache) <= 10
    assert words[-1] not in cache
