"""Fit the n-gram baseline with scikit-learn, and put it into a Keras model, so that it is exported like the rest."""

from collections.abc import Callable, Sequence

import keras
import numpy as np
from scipy.sparse import csr_array
from scipy.special import log_softmax
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from pix2code_tf.snapshot.features import FIRST_ID, Arrays

SCALES = np.geomspace(
    1, 10, 21
)  # from margins to logits; bounded, as a perfect validation would want infinity
TOLERANCE = 0.1  # LIBLINEAR's own for this solver; scikit-learn's 0.0001 takes several times as long


def fit_linear(
    model: keras.Model,
    examples: Sequence[Arrays],
    labels: np.ndarray,
    validation_logits: Callable[[], np.ndarray],
    validation_labels: np.ndarray,
) -> None:
    """A linear SVM on TF-IDF. Validation sets only the scale that turns its margins into probabilities."""
    size, classes = model.get_layer("coefficients").embeddings.shape
    ids, weights = (np.concatenate([example[name] for example in examples]) for name in ("ngrams", "weights"))
    ends = np.cumsum([0, *(len(example["ngrams"]) for example in examples)], dtype="int32")
    counts = csr_array((weights * (ids >= FIRST_ID), ids, ends), (len(examples), size))
    counts.eliminate_zeros()
    tfidf = TfidfTransformer().fit(counts)
    svm = LinearSVC(dual=True, tol=TOLERANCE, random_state=0).fit(tfidf.transform(counts), labels)
    coefficients, intercepts = svm.coef_, svm.intercept_
    if classes == 2:  # scikit-learn then gives one margin, for the second label
        coefficients, intercepts = np.r_[-coefficients, coefficients], np.r_[-intercepts, intercepts]
    model.get_layer("idf").set_weights([(tfidf.idf_ * (np.arange(size) >= FIRST_ID))[:, None]])
    model.get_layer("coefficients").set_weights([coefficients.T])
    model.get_layer("scale").set_weights([np.eye(classes), intercepts])

    margins = validation_logits()
    scale = max(
        SCALES, key=lambda s: log_softmax(s * margins, 1)[range(len(margins)), validation_labels].sum()
    )
    model.get_layer("scale").set_weights([scale * np.eye(classes), scale * intercepts])
