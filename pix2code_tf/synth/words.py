"""Text for labels, buttons and paragraphs: interface words, filler Latin and random letters."""

import random
from string import ascii_lowercase

from pix2code_tf.synth.look import Look

_INTERFACE = """
account activity add address airplane alarm album alerts all allow analytics app apply archive audio auto
automatic backup balance battery billing blog bluetooth book brightness browse budget buy calendar call camera
cancel card careers cart change chat check city clear close cloud code colour comments company confirm connect
contact continue contrast copy create credit daily dark data date default delete delivery design details device
display distance docs done draft edit email enable energy events explore export family faq favourites features
feedback files filter find focus folder follow font free friends gallery general get gift go goals group guide
health help high history home hours id images import inbox info invite items join keyboard language large later
learn level library light limit links list live location lock login low mail manage map max media members menu
messages min mobile mode monthly more music mute name network new news next night no notes notifications now
off offers offline ok on open options orders overview password pay payment people phone photos plan play popular
power preview price pricing print privacy products profile projects quality quick radius read recent reminders
remove repeat reply reports reset review ringtone save schedule screen security select send services settings
share shipping shop show sign size sleep small sound speed start status storage store stories submit summary
support sync system tasks team temperature text theme time today tools top travel trial try update upgrade upload
usage use vibrate video view voice volume wallet weather weekly welcome wi-fi work yes zoom
"""
_LINKING = "the a and of to in for with your our you is are can will from on at every that it we"
_LATIN = """
lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut labore et dolore magna
aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea commodo consequat
"""
_WORDS = _INTERFACE.split()
_PROSE = (_WORDS + _LINKING.split() * 8, _LATIN.split())
ICON_NAMES = {
    "add": ("Add", "New", "Create"),
    "contact": ("Contacts", "Profile", "Account", "People", "Me"),
    "dashboard": ("Dashboard", "Overview", "Board", "Apps"),
    "download": ("Downloads", "Download", "Saved", "Offline"),
    "home": ("Home", "Start"),
    "more": ("More", "Options"),
    "notifications": ("Notifications", "Alerts", "Activity"),
    "search": ("Search", "Find", "Explore"),
}


def phrase(look: Look, letters: float, most: int | None = None) -> str:
    """One word or a few, in at most about so many letters."""
    rng, limit = look.rng, max(2, int(letters))
    count = rng.randint(1, most or look.pick("words.most", (1, 2, 2, 3, 4)))
    gibberish = look.chance("words.gibberish", 0.15)
    words: list[str] = []
    for _ in range(count + 6):
        word = _letters(rng, min(limit, rng.randint(4, 7))) if gibberish else rng.choice(_WORDS)
        if len(words) < count and len(" ".join([*words, word])) <= limit:
            words.append(word)
    text = " ".join(words) or _letters(rng, min(limit, 4))
    return text.title() if look.chance("words.title", 0.4) else text.capitalize()


def prose(look: Look, letters: float, per_line: float, long_word: int = 0) -> list[str]:
    """The lines of a paragraph of about so many letters. A `long_word` of that length is never broken."""
    rng, limit = look.rng, max(4, int(per_line))
    gibberish = look.chance("words.gibberish", 0.15)
    source = _PROSE[look.chance("words.latin", 0.3)]
    lines = [""]
    long_at = rng.uniform(long_word, max(long_word, letters)) if long_word else 0
    while letters > 0:
        word = (_letters(rng, 1 + int(rng.expovariate(1 / 8))) if gibberish else rng.choice(source))[:limit]
        if letters - len(word) <= long_at and long_word:
            word, long_word = _letters(rng, long_word), 0
        if len(lines[-1]) + len(word) >= limit and lines[-1]:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
        letters -= len(word) + 1
    if not gibberish:
        lines[0] = lines[0].capitalize()
        lines[-1] += "."
    return lines


def number(rng: random.Random) -> str:
    value = rng.randint(0, 10 ** rng.randint(1, 3))
    return rng.choice((f"{value}", f"{value % 101}%", f"${value}", f"{value % 24}:{value % 60:02}"))


def _letters(rng: random.Random, count: int) -> str:
    return "".join(rng.choices(ascii_lowercase, k=count))
