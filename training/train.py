"""Builds the guard's scorer from the sentences and the kinds of words in this folder.

    pip install --editable . scikit-learn sentence-transformers wordfreq
    python training/train.py

The embedding model is used only here, to carry what the sentences teach over to words that they lack.
"""

import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from wikifold.guard.scorer import BIAS, MODEL_FILE, STEP, ZERO, features_of, scale_of, words_of

HERE = Path(__file__).parent
HARMLESS, FIGURES = "harmless", "figures"
TOPICS = {
    "candidate": "HIRING JOB BOSS",
    "deal": "TAKEOVER BROKE SHUT",
    "incident": "HARM ATTACK EXPOSURE RECORDS MISCONDUCT UPHEAVAL",
    "legal": "SUING LAWYER THREAT AUTHORITY MISCONDUCT",
    "patient": "CARED ILLNESS TREATMENT UPHEAVAL KIN",
    "personal": "ILLNESS TREATMENT BODY KIN UPHEAVAL HARM AWAY HE",
    "personnel": "DISMISSAL GOING FAILING UPSET MISCONDUCT PAY JOB CUT HIRING HE BOSS",
    "undisclosed": "SECRET TELLING OUTSIDE",
    FIGURES: "0",
}
"""A sentence is scored for a topic only if it has a word of one of these kinds."""
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
VOCABULARY_SIZE = 40_000
COMMONEST = 400
"""The commonest words mean too many things to join a kind by likeness."""
LEAST_LIKENESS = 0.65
RANDOM_SENTENCES, RANDOM_WEIGHT = 4000, 0.4
"""Random words count as harmless, so that text on unfamiliar subjects scores low."""
KIND_EMPHASIS, MEANING_EMPHASIS = 2.5, 2.0
FIT, FIGURES_FIT = 0.3, 2.0
"""How closely the weights follow the sentences: the inverse of the penalty on their size."""
JOINED_WEIGHT = 0.3
WEIGHTED_WORDS = 2000
"""So many of the commonest words get a weight from their meaning alone."""
LEAST_COUNT = 2
"""A pair that fewer sentences have gets no weight."""
LARGEST_WEIGHT = 46

Example = tuple[list[str], str, float]
"""Its words, its topic and how much it counts."""


def embed(words: list[str]) -> np.ndarray:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(EMBEDDING_MODEL).encode(words, batch_size=256)


def meanings_of(words: list[str]) -> dict[str, np.ndarray]:
    """Unit vectors, with the directions that all single words share toned down."""
    vectors = embed(words)
    vectors -= vectors.mean(axis=0)
    _, spread, axes = np.linalg.svd(vectors[::8], full_matrices=False)
    vectors = vectors @ axes[:256].T / np.sqrt(spread[:256])
    return dict(zip(words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))


def read_kinds() -> tuple[dict[str, str], list[str]]:
    """Each listed word's kind, and the words whose kind is open to others."""
    kinds: dict[str, str] = {}
    seeds = []
    for row in (HERE / "kinds.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            kind, *words = row.replace(":", "").split()
            listed = [word for word in words if word != "..." and word not in kinds]
            kinds |= dict.fromkeys(listed, kind.upper())
            seeds += listed if words[-1] == "..." else []
    return kinds, seeds


def alike_kinds(words: list[str], seeds: dict[str, str], meanings: dict[str, np.ndarray]) -> dict[str, str]:
    """A word takes the kind of the seed that is most like it."""
    likeness = np.array([meanings[word] for word in words]) @ np.array([meanings[seed] for seed in seeds]).T
    kinds = list(seeds.values())
    rows = zip(words, likeness, strict=True)
    return {word: kinds[row.argmax()] for word, row in rows if row.max() > LEAST_LIKENESS}


def random_sentences(vocabulary: list[str]) -> list[list[str]]:
    chance = random.Random(0)
    frequencies = np.cumsum([wordfreq.word_frequency(word, "en") ** 0.8 for word in vocabulary]).tolist()
    lengths = [int(30 ** chance.random()) + 1 for _ in range(RANDOM_SENTENCES)]
    return [chance.choices(vocabulary, cum_weights=frequencies, k=length) for length in lengths]


def joined_sentences(written: list[Example]) -> list[Example]:
    """Real sentences run on. A harmless clause before or after one does not change its topic."""
    chance = random.Random(0)
    harmless = [words for words, topic, _ in written if topic == HARMLESS]
    joined = []
    for words, topic, _ in [*written, *(example for example in written if example[1] == HARMLESS)]:
        clauses = [words, *chance.sample(harmless, chance.randint(1, 3) if topic == HARMLESS else 1)]
        chance.shuffle(clauses)
        joined.append(([word for clause in clauses for word in clause], topic, JOINED_WEIGHT))
    return joined


class Table:
    """Sentences as rows of numbers. A word's weight is its own plus one that follows from its meaning."""

    def __init__(self, written: list[list[str]], kinds: dict[str, str], meanings: dict[str, np.ndarray]):
        counts = Counter(feature for words in written for feature in features_of(words, kinds))
        own = sorted(
            feature for feature, count in counts.items() if count >= LEAST_COUNT or feature.isalpha()
        )
        self.features = [*own, *sorted(set(meanings) - set(own))]
        self._kinds = kinds
        self._column = {feature: at for at, feature in enumerate(self.features)}
        emphasis = [KIND_EMPHASIS if feature in kinds.values() else 1.0 for feature in own]
        self._own = sparse.diags(emphasis, shape=(len(self.features), len(own))).tocsr()
        nothing = np.zeros_like(next(iter(meanings.values())))
        self._meaning = MEANING_EMPHASIS * np.array([meanings.get(each, nothing) for each in self.features])

    def rows(self, sentences: list[list[str]]) -> sparse.csr_matrix:
        found = sparse.lil_matrix((len(sentences), len(self.features)))
        for at, words in enumerate(sentences):
            columns = [self._column[each] for each in features_of(words, self._kinds) if each in self._column]
            found[at, columns] = scale_of(words)
        return sparse.hstack([found @ self._own, found.tocsr() @ self._meaning]).tocsr()

    def fit(self, examples: list[Example], closeness: float) -> dict[str, np.ndarray]:
        """For each topic, its bias and then each feature's weight, all against harmless talk."""
        sentences, topics, importance = zip(*examples, strict=True)
        model = LogisticRegression(C=closeness, max_iter=300)
        model.fit(self.rows(list(sentences)), topics, sample_weight=importance)
        learnt = np.column_stack([model.intercept_, model.coef_])
        if len(learnt) == 1:
            learnt = np.vstack([np.zeros_like(learnt), learnt])
        learnt -= learnt[list(model.classes_).index(HARMLESS)]
        split = 1 + self._own.shape[1]
        return {
            str(topic): np.r_[row[0], self._own @ row[1:split] + self._meaning @ row[split:]]
            for topic, row in zip(model.classes_, learnt, strict=True)
            if topic != HARMLESS
        }


def model_text(kinds: dict[str, str], features: list[str], weights: dict[str, np.ndarray]) -> str:
    steps = np.rint(np.column_stack(list(weights.values())) / STEP).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    rows = zip([BIAS, *features], steps.astype(int) + ZERO, strict=True)
    weight_rows = sorted(f"{feature} {''.join(map(chr, row))}" for feature, row in rows)
    kind_rows = [
        " ".join([kind, *sorted(word for word in kinds if kinds[word] == kind)])
        for kind in sorted(set(kinds.values()))
    ]
    topic_rows = [f"{topic} {TOPICS[topic]}" for topic in weights]
    return "\n\n".join(map("\n".join, (topic_rows, kind_rows, weight_rows))) + "\n"


def read_sentences() -> list[tuple[str, str]]:
    files = sorted((HERE / "sentences").glob("*.txt"))
    return [(text, file.stem) for file in files for text in file.read_text("utf-8").splitlines()]


def train(labelled: list[tuple[str, str]]) -> str:
    """The model file's text, from (sentence, topic) pairs."""
    common = [word for word in wordfreq.top_n_list("en", VOCABULARY_SIZE) if re.fullmatch("[a-z]{2,}", word)]
    known = {word for text, _ in labelled for word in re.findall(r"\b[a-z]+", text)} | {*common[:COMMONEST]}
    kinds, seeds = read_kinds()
    meanings = meanings_of(list(dict.fromkeys([*common, *sorted(known), *seeds])))
    kinds = alike_kinds(common[COMMONEST:], {seed: kinds[seed] for seed in seeds}, meanings) | kinds

    written = [(words_of(text, kinds, known), topic, 1.0) for text, topic in labelled]
    noise = [(words, HARMLESS, RANDOM_WEIGHT) for words in random_sentences(common)]
    weighted = {word: meanings[word] for word in [*common[:WEIGHTED_WORDS], *known, *seeds]}
    table = Table([words for words, _, _ in written], kinds, weighted)
    weights = table.fit(
        [example for example in written + joined_sentences(written) + noise if example[1] != FIGURES], FIT
    )
    # Whether a figure is a sum is asked only of sentences that have one.
    numbered = [example for example in written if "0" in features_of(example[0], kinds)]
    numbered += [([*words, "0"], topic, weight / 10) for words, topic, weight in noise]
    weights |= table.fit([example for example in numbered if example[1] in (FIGURES, HARMLESS)], FIGURES_FIT)
    return model_text(kinds, table.features, weights)


if __name__ == "__main__":
    MODEL_FILE.write_text(train(read_sentences()), "ascii")
