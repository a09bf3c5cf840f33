"""The shipped model beside the rules, and the two together."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from hangul_rules import RULES, Converter
from hangul_rules.benchmark.accuracy import METRICS, NEWS_RULES, print_signatures
from hangul_rules.benchmark.edits import SCORED_RULES, tally_sentences, tally_stretches
from hangul_rules.benchmark.report import Report
from hangul_rules.corpus.monolingual import Split
from hangul_rules.corpus.parallel import kpc_pairs, news_pairs, oriented
from hangul_rules.edits import splice
from hangul_rules.nmt.model import load_model
from hangul_rules.nmt.passages import Cutter
from hangul_rules.nmt.translator import Translator
from hangul_rules.rules.pattern import NORMS

RULES_ALONE, FALLBACK = "rules", "both: neural=True"
_SIGNIFICANT = 0.05
_CORPORA = {"News": (news_pairs, NEWS_RULES, tally_sentences), "KPC, our cut": (kpc_pairs, RULES, tally_stretches)}


def accuracy(report: Report) -> None:
    gains, proven, fewer = [], [0.0], []
    for corpus, (read, _, tally) in _CORPORA.items():
        pairs = read(report.folder, report.split)
        for to in NORMS:
            systems, references = _outputs(report.folder, report.split, corpus, to)
            scores = {
                metric: {name: scorer.corpus_score(outputs, [references]).score for name, outputs in systems.items()}
                for metric, scorer in METRICS.items()
            }
            errors = {name: tally(pairs, outputs, to).score(SCORED_RULES).errors for name, outputs in systems.items()}
            chances = _p_values(systems, references)
            rows = [
                {
                    "system": name,
                    **{metric: f"{figures[name]:.2f}" for metric, figures in scores.items()},
                    "wrong or missed edits": errors[name],
                    "p, BLEU against the rules": f"{chances[name]:.3f}" if name in chances else "",
                }
                for name in systems
            ]
            report.table(f"{corpus}, to {to}", rows)
            gains.append(scores["BLEU"][FALLBACK] - scores["BLEU"][RULES_ALONE])
            proven += gains[-1:] if chances[FALLBACK] < _SIGNIFICANT else []
            fewer.append((errors[RULES_ALONE], errors[FALLBACK]))
    before, after = map(sum, zip(*fewer, strict=True))
    report.figures.update(
        {"neural-least": min(gains), "neural-most": max(proven), "neural-errors": (before - after) / max(before, 1)}
    )
    print_signatures()
    if report.split == "dev":
        print("The rules and the model were trained or tuned on the dev sets, so these scores are too high.")


def bertscore(report: Report) -> None:
    from hangul_rules.benchmark.bertscore import LAYER, MODEL, BertScore

    outputs = {
        f"{corpus}, to {to}": _outputs(report.folder, report.split, corpus, to) for corpus in _CORPORA for to in NORMS
    }
    try:
        scorer = BertScore()
    except OSError:
        report.skip("bertscore", f"{MODEL} cannot be downloaded")
        return
    rows = []
    for name, (systems, references) in outputs.items():
        figures = scorer.f1(list(systems.values()), references)
        rows.append({"text": name, **{system: f"{f1:.4f}" for system, f1 in zip(systems, figures, strict=True)}})
    report.table(f"BERTScore F1 ({MODEL}, layer {LAYER}, no idf, not rescaled)", rows)


@cache
def _outputs(folder: Path, split: Split, corpus: str, to: str) -> tuple[dict[str, list[str]], list[str]]:
    """Each system's output, and the references."""
    read, rules, _ = _CORPORA[corpus]
    sources, references = map(list, zip(*(oriented(pair, to) for pair in read(folder, split)), strict=True))
    systems = {
        "unchanged": sources,
        RULES_ALONE: list(Converter(to, rules).convert_many(sources)),
        "model alone": _model_alone(sources, to),
        FALLBACK: list(Converter(to, rules, neural=True).convert_many(sources)),
        "both: translate": [best.text for [best] in Translator(to, rules=rules).n_best(sources, 1)],
    }
    return systems, references


def _model_alone(sources: Sequence[str], to: str) -> list[str]:
    """Its first hypothesis for each passage. The rules have no say, not even in where a sentence is cut."""
    model = load_model(None, to)
    cut = [list(Cutter(source, [], model.card.longest).end_to_end()) for source in sources]
    found = iter(model.hypotheses([passage.source for passages in cut for passage in passages], to, beam=4))
    return [
        splice(source, [(passage.start, passage.end, next(found)[0][0]) for passage in passages])
        for source, passages in zip(sources, cut, strict=True)
    ]


def _p_values(systems: dict[str, list[str]], references: list[str]) -> dict[str, float]:
    """sacreBLEU's paired bootstrap, with 1,000 resamples."""
    others = [name for name in systems if name != RULES_ALONE]
    named = [(name, systems[name]) for name in (RULES_ALONE, *others)]
    _, results = PairedTest(named, {"BLEU": BLEU()}, [references], test_type="bs", n_samples=1000)()
    return {name: result.p_value for name, result in zip(others, results["BLEU"][1:], strict=True)}
