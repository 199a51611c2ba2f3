"""The networks, as Keras functional models."""

from pix2code_tf.dsl.table import vocabulary
from pix2code_tf.kits import Kit
from pix2code_tf.models.network import Network
from pix2code_tf.models.paper import PaperNetwork
from pix2code_tf.models.pointer import PointerNetwork
from pix2code_tf.recipes import Architecture

__all__ = ["Network", "build_network"]


def build_network(architecture: Architecture, kit: Kit, precision: str = "float32") -> Network:
    """`precision` is the Keras dtype policy of the default network's convolutions."""
    if architecture.network == "paper":
        return PaperNetwork(architecture.size, len(vocabulary(kit.grammar, punctuated=True)))
    return PointerNetwork(architecture, kit, precision)
