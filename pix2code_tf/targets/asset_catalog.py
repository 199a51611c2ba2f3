"""A screen's pictures as image sets in an Xcode asset catalog."""

import json

from pix2code_tf.targets.view import Screen


def asset_catalog(screen: Screen) -> dict[str, bytes]:
    # The catalog's own Contents.json is optional, and leaving it out lets --out be an existing project.
    files = {}
    for picture in screen.pictures:
        folder, name = f"Assets.xcassets/{picture.name}.imageset", f"{picture.name}.png"
        contents = {
            "images": [{"filename": name, "idiom": "universal"}],
            "info": {"author": "xcode", "version": 1},
        }
        files[f"{folder}/{name}"] = picture.png
        files[f"{folder}/Contents.json"] = (json.dumps(contents, indent=2) + "\n").encode()
    return files
