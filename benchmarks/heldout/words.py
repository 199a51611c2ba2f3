"""Real words for the elements of a program, and states for its controls."""

from dataclasses import replace
from random import Random

from pix2code_tf.dsl import Node, Program
from pix2code_tf.kits import Kit

SHORT = "Low High Min Max Quiet Loud Slow Fast Near Far Cold Warm Dim Bright Wi-Fi Sync Auto Mute GPS Eco Café Été".split()
LABELS = """Bluetooth, Airplane mode, Night light, Location, Auto-lock, Vibration, Data saver, Weekly digest, Show previews,
Backup, Crème brûlée, São Paulo, Zürich office, Málaga trip, Résumé, Subtitles, Keep me signed in, Family sharing,
Low power mode, Read receipts, Calendar, Reminders, Privacy, Language, Kitchen lamp, Morning run, Gift wrap,
Express delivery, Hotspot, Voice control, Autoplay, Large text, New playlist, Jalapeño, Günther Weiß, Room 204"""
VERBS = (
    "Save Send Edit Open Undo Skip Next Done Copy Join Play Stop Buy OK Apply Share Retry Reset Créer".split()
)
ACTIONS = """Learn more, Get started, Subscribe, Book now, View details, Add to cart, Contact us, Remove, Upgrade, Try it free,
Download, Read on, Réserver, Continue, Sign up, Cancel plan"""
PAGES = "Home Pricing Products About Blog Careers Support Docs Gallery Team Events Account Orders Reports Menú Équipe".split()
TITLES = """Monthly report, Free shipping, Our story, Team plan, Security, Fresh produce, Café hours, Release notes, Storage,
Weekend in Genève, Invoices, Open positions, Analytics, Customer care, Spring sale, Workshops, Piñata party, Insurance"""
SENTENCES = (
    "Orders placed before noon leave the same day.",
    "Invite your whole team at no extra cost.",
    "We roast every batch by hand in a small café near the harbour.",
    "Your files are kept for 30 days.",
    "Compare plans and pick the one that suits you.",
    "The façade was restored in 2019.",
    "Track spending across all of your accounts.",
    "Questions? We answer within two hours.",
    "Trains to Zürich run twice an hour.",
    "Bring a friend and save 15% on both tickets.",
    "No card is needed to begin.",
    "Export everything whenever you like.",
)
TABS = {
    "search": ("Search", "Find"),
    "contact": ("Contacts", "Profile", "People"),
    "download": ("Downloads", "Offline"),
    "more": ("More",),
    "home": ("Home", "Start"),
    "dashboard": ("Dashboard", "Overview"),
    "notifications": ("Notifications", "Alerts"),
}


def phrase(phrases: str, rng: Random) -> str:
    return rng.choice(phrases.split(",")).strip()


def fill(program: Program, kit: Kit, rng: Random) -> Program:
    """`program` with words and states. Crowded rows get short words."""
    tab_captions = rng.random() < 0.7

    def leaf(node: Node, siblings: int, current: bool) -> Node:
        element = kit.elements[node.kind]
        text, look = None, {}
        if element.role == "text" or element.caption:
            text = rng.choice(SHORT) if siblings > 2 else phrase(LABELS, rng)
        elif element.role == "button":
            text = rng.choice(VERBS) if kit.device == "phone" else phrase(ACTIONS, rng)
        elif element.role == "heading":
            text = phrase(TITLES, rng)
        elif element.role == "paragraph":
            text = " ".join(rng.sample(SENTENCES, rng.choice((1, 1, 2, 2, 3))))
        elif element.role == "tab" and element.icon:
            text, look = rng.choice(TABS[element.icon]) if tab_captions else None, {"on": current}
        elif element.role == "tab":
            text = rng.choice(PAGES)
        if element.role in ("switch", "checkbox", "radio"):
            look = {"on": rng.random() < 0.5}
        elif element.role == "slider":
            look = {"position": rng.randint(5, 95) / 100}
        return replace(node, text=text, look=look)

    def container(node: Node) -> Node:
        if not node.children:
            return node
        count = len(node.children)
        current = rng.randrange(count)
        children = (leaf(child, count, at == current) for at, child in enumerate(node.children))
        return replace(node, children=tuple(children))

    return program.map(container)
