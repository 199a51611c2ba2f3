"""What is known of one page of a general kit."""

from dataclasses import dataclass

from pix2code_tf.browser import Block, Shot
from pix2code_tf.dsl import Box, Node, Program
from pix2code_tf.dsl.boxes import middle
from pix2code_tf.kits import Kit, load_kit
from pix2code_tf.pairs import Pair
from pix2code_tf.sampling.finds import CONTROLS, LINES, Labels
from pix2code_tf.sampling.images import decode_image


@dataclass(frozen=True)
class Truth:
    program: Program
    labels: Labels | None  # None for a pair without boxes
    size: tuple[int, int]  # of its picture
    kit: Kit

    @classmethod
    def of_pair(cls, pair: Pair, kit: Kit) -> "Truth":
        return cls(
            pair.program(kit), pair.page(kit) if pair.boxes else None, decode_image(pair.image).size, kit
        )

    @classmethod
    def of_shot(cls, shot: Shot) -> "Truth":
        return cls(shot.program, shot.labels, shot.image.size, load_kit("ui"))

    def role(self, node: Node) -> str:
        return self.kit.elements[node.kind].role

    def boxes(self, kinds: tuple[str, ...], *, sure: bool) -> list[Box]:
        finds = self.labels.finds if self.labels else ()
        return [find.box for find in finds if find.kind in kinds and bool(find.score) == sure]

    def doubtful_controls(self) -> list[Box]:
        return self.boxes(tuple(kind for kind in CONTROLS if kind != "divider"), sure=False)

    def blocks(self) -> list[Block]:
        """The text of each leaf. That of a control has the box of its lines."""
        lines, blocks = self.boxes(LINES, sure=True), []
        for leaf in self.program.leaves():
            if leaf.box and (text := wording(leaf)):
                own = (
                    [line for line in lines if lies_in(line, [leaf.box])]
                    if self.role(leaf) in CONTROLS
                    else []
                )
                blocks.append(Block(text, Box.union(*own) if own else leaf.box, leaf.look.get("color")))
        return blocks


def wording(node: Node) -> str:
    return " ".join(filter(None, (node.text, node.look.get("value"))))


def lies_in(box: Box | None, places: list[Box]) -> bool:
    """Whether the centre of `box` is in one of `places`."""
    if box is None:
        return False
    x, y = middle(box)
    return any(place.x <= x <= place.x + place.w and place.y <= y <= place.y + place.h for place in places)
