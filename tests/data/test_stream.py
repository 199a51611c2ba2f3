from pix2code_tf.data.stream import Ahead


def test_each_round_is_started_once_and_during_the_round_before_it():
    started = []

    def draw(round_):
        started.append(round_)
        return iter([f"screen of {round_}"])

    ahead = Ahead(draw)
    assert (list(ahead.take(3, 4)), started) == (["screen of 3"], [3, 4])
    assert (list(ahead.take(4, None)), started) == (["screen of 4"], [3, 4])
