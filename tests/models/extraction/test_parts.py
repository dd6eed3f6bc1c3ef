from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit import doc, parsed

torch = pytest.importorskip("torch", reason="the models extra is not installed")

from linkeddocred.models import hub  # noqa: E402
from linkeddocred.models.extraction import (  # noqa: E402
    coreference,
    lessons,
    mentions,
    relations,
    schema,
    windows,
)

SENTENCES = st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=30), min_size=1, max_size=9)


@given(SENTENCES, st.integers(4, 60))
def test_windows_fit_move_on_and_leave_no_word_out(sentences, room):
    sizes = [size for sentence in sentences for size in sentence]
    starts = list(accumulate(map(len, sentences[:-1]), initial=0))
    cuts = list(windows.cuts(sizes, starts, room))
    assert (cuts[0][0], cuts[-1][1]) == (0, len(sizes))
    assert all(0 < sum(sizes[first:after]) <= room for first, after in cuts)
    assert all(one[0] < other[0] <= one[1] for one, other in pairwise(cuts))
    assert sum(after - first for first, after in cuts) <= 3 * len(sizes)


def test_windows_overlap_by_whole_sentences():
    assert list(windows.cuts([1] * 50, range(0, 50, 5), 32)) == [(0, 30), (20, 50)]


def test_text_that_spells_a_special_token_stays_text(encoder):
    tokenizer = hub.tokenizer(encoder)
    (window,) = windows.Cutter(tokenizer, 30).windows([["[SEP]", "Ada"]])
    assert window.pieces.tolist().count(tokenizer.sep_token_id) == 1


def test_a_window_places_only_whole_mentions(encoder):
    first, second = windows.Cutter(hub.tokenizer(encoder), 8).windows([[], ["Ada"] * 9])
    assert (first.place((1, 4, 6)), second.place((1, 4, 6))) == ((4, 5), (0, 1))
    assert (first.place((1, 5, 7)), second.place((1, 3, 5))) == (None, None)
    assert second.span((0, 1)) == (1, 4, 6)


def test_a_heading_is_read_with_a_full_stop_that_no_mention_has(encoder):
    (window,) = windows.Cutter(hub.tokenizer(encoder), 30).windows(
        [["Ada"], ["Roth", "."], ["Ulm"]]
    )
    assert window.words == ["Ada", ".", "Roth", ".", "Ulm"]
    spans = list(map(window.span, mentions.candidates(window, 2).tolist()))
    assert spans == [(0, 0, 1), (1, 0, 1), (1, 0, 2), (1, 1, 2), (2, 0, 1)]


def test_silver_teaches_nothing_about_unmarked_names(encoder):
    document = parsed(doc("S", "{Ada Roth|UNK} met Cora", None))
    learnt = schema.Schema(("PER",), (), 2, False)
    cutter = windows.Cutter(hub.tokenizer(encoder), 30)
    (lesson,) = lessons.lessons(document, cutter, learnt, silver=True)
    names = map(lesson.window.name, mentions.candidates(lesson.window, 2).tolist())
    labels = dict(zip(names, lesson.labels.tolist(), strict=True))
    assert {name: label for name, label in labels.items() if label != mentions.NONE} == {
        "Ada Roth": mentions.UNTYPED,
        "Cora": mentions.UNJUDGED,
        "met Cora": mentions.UNJUDGED,
    }


def test_the_mention_loss_is_cross_entropy_until_it_is_focused():
    logits, labels = torch.tensor([[2.0, 0, 1], [0, 3, 1]]), torch.tensor([0, 2])
    losses = torch.nn.functional.cross_entropy(logits, labels, reduction="none")
    assert mentions.loss(logits, labels, 0) == pytest.approx(losses.sum())
    focal = (1 - (-losses).exp()) ** 2 * losses
    assert mentions.loss(logits, labels, 2) == pytest.approx(focal.sum())


def test_the_relation_loss_ranks_against_the_threshold_and_skips_self_pairs():
    margins, holds = torch.full((2, 2, 2), -50.0), torch.zeros(2, 2, 2, dtype=torch.bool)
    margins[0, 0], margins[0, 1], holds[0, 1, 0] = 9, 0, True
    assert relations.loss(margins, holds) == pytest.approx(2 * 0.6931, abs=1e-3)


def test_one_likely_pair_does_not_chain_two_clusters():
    logits = torch.tensor([[0.0, 5, -5], [5, 0, 1], [-5, 1, 0]])
    first, second, third = coreference.clusters(logits)
    assert first == second != third
