import pytest
from click.testing import CliRunner
from PIL import Image

from pix2code_tf.cli import main
from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.kits import load_kit
from pix2code_tf.kits.kit import LEAF_ROLES
from pix2code_tf.synth import check_kit

TEXT = ("text", "<p>{text}</p>")


def test_a_new_kit_passes_the_check_and_is_never_overwritten(tmp_path):
    folder = tmp_path / "2 My Kit"
    assert CliRunner().invoke(main, ["kit", "new", str(folder)]).exit_code == 0
    assert load_kit(folder).name == "my-kit"
    checked = CliRunner().invoke(main, ["kit", "check", str(folder)])
    assert checked.exit_code == 0 and "Warning" not in checked.stderr
    assert Image.open(folder / "contact-sheet.png").width > 1000
    (folder / "kit.toml").unlink()
    (folder / "style.css").write_text("mine", "utf-8")
    again = CliRunner().invoke(main, ["kit", "new", str(folder)])
    assert again.exit_code == 1 and "already exists" in again.stderr
    assert (folder / "style.css").read_text("utf-8") == "mine" and not (folder / "kit.toml").exists()


@pytest.mark.parametrize(
    ("element", "message"),
    [
        (("button", "<button>{txet}</button>"), r"unknown placeholder \{txet\}.*did you mean \{text\}"),
        (("button", "<button>{{text}}</button>"), "single braces"),
        (("button", "<button>{children}</button>"), "holds no"),
        (("checkbox", "<input type=checkbox> {text}"), "caption = true"),
        (("text", "<script>1</script>{text}"), "remove <script>"),
        (("text", "<p>" + "{a|b}" * 30 + "</p>"), "over 256 looks"),
        (("image", '<div class="misspelt"></div>'), "draws blank"),
        (("image", '<img src="missing.png" width=50 height=50>'), "draws blank"),
        (("text", '<p style="color:white">{text}</p>'), "draws blank"),
        (("text", '<h1 style="{|display:none}">{text}</h1>'), "draws blank"),
        (("button", '<div style="overflow:hidden;width:9px"><button>{text}</button></div>'), "is clipped"),
        (("text", '<p class="unstyled">{text}</p>'), r"exactly like \[elements.good\]"),
    ],
)
def test_a_mistake_is_explained_with_its_element(make_kit, element, message):
    with pytest.raises(Pix2CodeError, match=rf"kit.toml: \[elements.bad\]: .*{message}"):
        check_kit(make_kit(good=TEXT, bad=element))


def test_a_wrapper_needs_its_children(make_kit):
    with pytest.raises(Pix2CodeError, match=r"needs \{children\} once"):
        check_kit(make_kit(top='html = "<main></main>"', good=TEXT))


def test_every_role_has_a_plain_look_of_its_own(make_kit):
    roles = {role: (role, "") for role in LEAF_ROLES if role != "tab"}  # it differs from text only in a bar
    assert check_kit(make_kit(**roles)).warnings == []


def test_addresses_that_are_not_loaded_get_a_warning(make_kit):
    css = "@import url(//fonts.example/a.css); p{background:url(../secret.png)} p{cursor:url(none.png)}"
    (warning,) = check_kit(make_kit(css, good=TEXT)).warnings
    assert "3 address(es)" in warning
