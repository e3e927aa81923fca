"""Words, stems and cue phrases. Sets do the matching, because big patterns are slow to compile."""

from functools import lru_cache
from itertools import pairwise

from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

_HAN = "\u4e00-\u9fff々"
_UNSPACED = lazy(f"[\u3041-\u30ff{_HAN}]+")
_CONTENT_RUN = lazy(f"[\u30a1-\u30faー]{{2,}}|[{_HAN}]{{2,}}")
_TOKEN = lazy(r"[^\W_]+(?:'[a-z]+)?")
_SUFFIXES = (
    ("ies", "y"), ("ied", "y"), ("ations", "at"), ("ation", "at"), ("tions", "t"), ("tion", "t"),
    ("ments", ""), ("ment", ""), ("ings", ""), ("ing", ""), ("ed", ""), ("ally", ""), ("al", ""),
    ("ss", "ss"), ("us", "us"), ("es", ""), ("s", ""), ("e", ""),
)  # fmt: skip


STOP_WORDS = word_set("""
    a about above actually after again against al all almost already also although always am an and another
    any anybody anyone anything anyway are aren't around as at au auf aux avec away back basically be because
    been before being below between bit both but by can can't cannot con could couldn't dans das de
    definitely del dem den der des did didn't die do does doesn't doing don't done down du during each ein
    eine either el else en enough es est et etc even ever every everybody everyone everything few for from
    get gets getting go goes going gonna got guess had hadn't has hasn't have haven't having he he's her here
    here's hers him his how however i i'd i'll i'm i've if in into is isn't ist it it'll it's its itself just
    kind know la las le les less let let's like little los lot lots made make makes many may maybe me mean
    might mit more most much must my myself need needs nicht no nor not nothing now of off oh ok okay on once
    one ones only onto or other others our ours out over own para pas per perhaps por pour pretty probably
    put que qui quite rather really right said same say saying says se see she she's should shouldn't since
    so some somebody someone something sort still stuff su such sur sure take than that that's the their them
    then there there's these they they'd they'll they're they've thing things think this those though through
    to too uh um un una und under une until up upon us very via von vs wanna want wanted wants was wasn't way
    we we'd we'll we're we've well were weren't what what's when where whether which while who whom whose why
    will wird with within without won't would wouldn't y yeah yep yes yet you you'd you'll you're you've your
    zu für
""")


def is_unspaced(text: str) -> bool:
    """Whether the text holds Japanese or Chinese, which put no space between words."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def tokens(text: str) -> list[str]:
    """The lower-case words of scripts that have spaces."""
    if not text.isascii():
        text = _UNSPACED.sub(" ", text).replace("’", "'")
    return _TOKEN.findall(text.lower())


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    word = word.removesuffix("'s").replace("our", "or").replace("isa", "iza")
    for suffix, ending in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) + len(ending) >= (3 if len(suffix) < 4 else 4):
            word = word[: -len(suffix)] + ending
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1].isalpha() else word


def terms(text: str) -> list[str]:
    """What a text is about: stems without stop words, katakana words and pairs of Han characters."""
    found = [stem(word) for word in tokens(text) if len(word) > 1 and word not in STOP_WORDS]
    for run in _CONTENT_RUN.findall(text) if is_unspaced(text) else ():
        is_katakana = "\u30a1" <= run[0] <= "ー"
        found += [run.removesuffix("ー")] if is_katakana else [run[at : at + 2] for at in range(len(run) - 1)]
    return found


class Wording:
    """A text, split once for all the questions asked of it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.unspaced = is_unspaced(text)
        self.words = words = tokens(text)
        self.terms = frozenset(terms(text))
        pairs = [f"{first} {second}" for first, second in pairwise(words)]
        triples = [f"{pair} {third}" for pair, third in zip(pairs, words[2:], strict=False)]
        self.phrases = frozenset((*words, *pairs, *triples))


class Cues:
    """Comma-separated phrases of up to three words, in any script."""

    def __init__(self, phrases: str) -> None:
        listed = [" ".join(phrase.split()) for phrase in phrases.split(",")]
        self._spaced = frozenset(listed)
        self._unspaced = tuple(filter(is_unspaced, listed))

    def count(self, wording: Wording) -> int:
        found = len(self._spaced & wording.phrases)
        return found + (sum(cue in wording.text for cue in self._unspaced) if wording.unspaced else 0)

    def within(self, wording: Wording) -> bool:
        return self.count(wording) > 0
