import pytest

from pix2code_tf.evaluation.scores import WORST, evaluate

RED, GREEN = "row { single { btn-red } }", "row { single { btn-green } }"


@pytest.mark.parametrize("punctuated", [False, True])
def test_right_answers_score_perfectly_in_either_spelling(add_pair, fake_sampler, punctuated):
    scores = evaluate(add_pair("a", RED, confidence=1), fake_sampler(punctuated=punctuated))
    expected = {"token_error": 0, "exact": 1, "edit_distance": 0, "warned": 0, "roc_area": 1}
    assert scores.figures() == expected | {"calibration_error": 0}
    assert not scores.worst


def test_figures_are_means_over_screens(add_pair, fake_sampler):
    add_pair("a", RED)
    figures = evaluate(add_pair("b", RED, GREEN, warnings=["odd"]), fake_sampler()).figures()
    assert figures["token_error"] == pytest.approx(1 / 12 / 2)
    assert (figures["exact"], figures["edit_distance"], figures["warned"]) == (0.5, 0.5, 0.5)
    assert figures["calibration_error"] == pytest.approx(0.45)
    assert 0.5 < figures["roc_area"] < 1


def test_ignoring_colours_reaches_every_figure(add_pair, fake_sampler):
    figures = evaluate(add_pair("a", RED, GREEN, boxes=True), fake_sampler(), ignore_colours=True).figures()
    assert figures["exact"] == figures["roc_area"] == figures["box_iou"] == 1


@pytest.mark.parametrize(("truth", "predicted"), [(RED, RED * 2), (RED * 2, RED)])
def test_a_difference_in_length_lowers_the_roc_area(add_pair, fake_sampler, truth, predicted):
    assert evaluate(add_pair("a", truth, predicted), fake_sampler()).figures()["roc_area"] < 0.95


def test_overlaps_come_only_from_pairs_with_boxes(add_pair, fake_sampler):
    add_pair("a", RED, GREEN, boxes=True, shift=5)
    figures = evaluate(add_pair("b", RED), fake_sampler()).figures()
    assert figures["box_iou"] == pytest.approx(2 * 0.6 / 3)
    assert (figures["boxes_found"], figures["leaf_boxes_found"]) == (2 / 3, 0)


def test_a_network_without_boxes_has_no_overlap_figures(add_pair, fake_sampler):
    assert "box_iou" not in evaluate(add_pair("a", RED, boxes=True), fake_sampler(punctuated=True)).figures()


def test_only_the_worst_cases_are_kept(add_pair, fake_sampler):
    for number in range(WORST + 3):
        add_pair(f"a{number}", RED, GREEN)
    scores = evaluate(add_pair("z", RED, "header { }"), fake_sampler())
    assert (scores.screens, len(scores.worst), scores.worst[0].image.name) == (WORST + 4, WORST, "z.png")
