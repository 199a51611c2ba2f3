"""The default network's losses. Each is a sum over an example, so replicas may split a batch in any way."""

from keras import ops

from pix2code_tf.models.candidates import PRIOR, cell_boxes
from pix2code_tf.models.geometry import Tensor, cell_centres, centre_and_size, heat, take
from pix2code_tf.models.network import Tensors

USUAL_LEAVES = 16  # brings the sums near to a mean


def token_loss(log_probabilities: Tensor, labels: Tensor) -> Tensor:
    return -ops.sum(log_probabilities * ops.one_hot(labels, log_probabilities.shape[-1]), axis=-1)


def dense_loss(cells: Tensor, boxes: Tensor, classes: Tensor, columns: int, rows: int) -> dict[str, Tensor]:
    """`boxes` (batch, leaves, 4) and one-hot `classes` are the true leaves."""
    target = ops.max(heat(boxes, columns, rows), axis=1)  # (batch, cells)
    logits = cells[..., 0] + PRIOR
    # Quality focal loss (Li et al. 2020, arXiv:2006.04388): the many easy empty cells count for little.
    centre = (ops.softplus(logits) - logits * target) * ops.square(ops.sigmoid(logits) - target)

    # Each leaf has the same weight whatever its size, spread over the cells along it.
    bumps = heat(boxes, columns, rows, broad=True)
    owner = ops.argmax(bumps, axis=1)
    weight = ops.max(bumps, axis=1) / (take(ops.sum(bumps, axis=-1, keepdims=True), owner)[..., 0] + 1e-6)
    kind = -ops.sum(ops.log_softmax(cells[..., 5:]) * take(classes, owner), axis=-1)
    box = _box_error(cell_boxes(cells, cell_centres(columns, rows)), take(boxes, owner))
    parts = {"centre": centre, "kind": kind * weight, "box": box * weight}
    return {name: ops.sum(part, axis=1) / USUAL_LEAVES for name, part in parts.items()}


def sequence_loss(
    outputs: Tensors, labels: Tensor, scored: Tensor, boxes: Tensor, containers: Tensor
) -> dict[str, Tensor]:
    parts = {
        "token": token_loss(outputs["tokens"], labels),
        "pointer": -outputs["pointer"],
        "container": _box_error(outputs["container"], boxes) * containers / 4,
    }
    return {name: ops.sum(part * scored, axis=1) / (2 * USUAL_LEAVES) for name, part in parts.items()}


def _box_error(predicted: Tensor, truth: Tensor) -> Tensor:
    """How far the centre and the size are off, against the size of the true box."""
    (centre, size), (true_centre, true_size) = centre_and_size(predicted), centre_and_size(truth)
    shift, stretch = (centre - true_centre) / (true_size + 1), ops.log((size + 1) / (true_size + 1))
    return ops.sum(2 * ops.abs(shift) + ops.abs(stretch), axis=-1)
