"""Fits the weights of the signs that tell a text's norm."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from hangul_rules import Converter
from hangul_rules.cuts import pieces
from hangul_rules.rebuild.word_tables import write_rows
from hangul_rules.rules.pattern import Norm, other
from hangul_rules.signs import WORDING, signs_by_sentence

_REAL, _CONVERTED = 35_000, 12_000  # sentences from each corpus
_SHORTEST, _RAREST, _LIGHTEST = 15, 40, 0.05
_RULE_SCALE = 3.0  # a larger value is held back less: the rules' few features deserve large weights


def write_detector(corpora: Mapping[str, tuple[Norm, list[str]]]) -> None:
    """Each corpus also stands, converted, on the other side. Its topic then speaks for neither."""
    examples: list[tuple[Counter[str], Norm, float]] = []
    for name, (norm, sentences) in corpora.items():
        real = [sentence for sentence in sentences if len(sentence) > _SHORTEST]
        real = random.Random(0).sample(real, min(len(real), _REAL))
        converted = zip(real, Converter(other(norm)).convert_many(real[:_CONVERTED]), strict=False)
        weight = 6.0 if name.endswith("fiction") else 1.0  # dialogue is scarce
        examples += ((features, norm, weight) for features in _features(real))
        examples += ((features, other(norm), weight / 2) for features in _features([b for a, b in converted if a != b]))
    rows, norms, weights = zip(*examples, strict=True)
    counts = Counter(feature for row in rows for feature in row)
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform({f: value for f, value in row.items() if counts[f] >= _RAREST} for row in rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    model = LogisticRegression(C=0.15, fit_intercept=False, solver="liblinear", tol=1e-3, random_state=0)
    model.fit(matrix, [norm == "nk" for norm in norms], weights)
    scaled = (
        (w * (_RULE_SCALE if " " in f else 1), f)
        for w, f in zip(model.coef_[0], vectoriser.feature_names_, strict=True)
    )
    write_rows(
        "detection",
        "log-odds for the North, and a feature: a rule's reason or the end of a word (^ is its start)",
        ((f"{weight:.2f}", feature) for weight, feature in scaled if abs(weight) >= _LIGHTEST),
    )


def _features(sentences: list[str]) -> Iterator[Counter[str]]:
    for piece in pieces("\n".join(sentences)):
        for _, signs in signs_by_sentence(piece):
            row: Counter[str] = Counter()
            for sign in signs:
                for feature, share in sign.features:
                    row[feature] += share * (1 if sign.rule == WORDING else _RULE_SCALE)  # type: ignore[assignment]
            yield row
