"""What pages say, as HTML: stock labels, sentences, names, dates, prices and addresses."""

import random
from functools import cache
from html import escape
from pathlib import Path

from pix2code_tf.files import read_toml
from pix2code_tf.synth import words
from pix2code_tf.synth.look import Look


@cache
def _stock() -> dict[str, list[str]]:
    lists = read_toml(Path(__file__).with_name("wording.toml"))
    return {name: [escape(entry) for entry in entries.split("|")] for name, entries in lists.items()}


def stock(look: Look, kind: str) -> str:
    """An entry of a list in wording.toml. Some are other words, so that no model goes by the words alone."""
    return look.rng.choice(_stock()[kind]) if look.rng.random() < 0.7 else phrase(look, 16, 2)


def phrase(look: Look, letters: int = 28, most: int = 4) -> str:
    return escape(words.phrase(look, letters, most))


def sentence(look: Look, letters: float) -> str:
    """About so many letters, now and then with a figure or punctuation among them."""
    rng = look.rng
    parts = escape(words.prose(look, letters * rng.uniform(0.6, 1.3), 9999)[0]).split()
    for index in range(len(parts) - 1):
        if rng.random() < 0.12:
            form = rng.choice(
                ("{},", "{},", "{}.", "({})", "{}:", "“{}”", "{} \u2013", "{}'s", "{}?", "{} {}")
            )
            parts[index] = form.format(parts[index], figure(rng))
    return " ".join(parts)


def name(rng: random.Random, parts: int = 2) -> str:
    syllables = _stock()["syllables"]
    return " ".join("".join(rng.choices(syllables, k=rng.randint(2, 3))).title() for _ in range(parts))


def email(rng: random.Random) -> str:
    return f"{name(rng, rng.randint(1, 2)).replace(' ', '.')}@example.{rng.choice(('com', 'org'))}".lower()


def date(rng: random.Random) -> str:
    day, month, year = rng.randint(1, 28), rng.randint(1, 12), rng.randint(1990, 2030)
    word = _stock()["months"][month - 1]
    written = (f"{day} {word} {year}", f"{word[:3]} {day}, {year}", f"{day} {word[:3]}", f"{day} days ago")
    return rng.choice(
        (*written, f"{day:02}/{month:02}/{year}", f"{year}-{month:02}-{day:02}", f"{month}:{day:02} PM")
    )


def price(rng: random.Random) -> str:
    return f"{rng.choice('$$$€£')}{rng.randint(0, 10 ** rng.randint(1, 4)):,}{rng.choice(('', '.00', '.99'))}"


def figure(rng: random.Random) -> str:
    value = rng.randint(0, 10 ** rng.randint(1, 5))
    forms = (f"{value:,}", f"#{value:04}", f"{rng.choice('+-')}{value % 400 / 10}%", f"{value % 999 / 10}k")
    return rng.choice((*forms, price(rng), words.number(rng), str(value % 10)))


def value(look: Look) -> str:
    """What someone might have typed."""
    rng = look.rng
    return rng.choice((name, email, date, figure))(rng) if rng.random() < 0.6 else phrase(look)
