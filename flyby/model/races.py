"""The aliens' races."""

# The pitch of each one's voice, in bytes of the sample block a second. The game's figures are
# unknown, so these are flyby's own, more than a semitone apart.
RACES = {
    "duplicate": 4300,
    "yukas": 4600,
    "croolis-ulv": 4950,
    "croolis-var": 5350,
    "tromp": 5800,
    "robhead": 6250,
    "migrax": 6750,
    "sinox": 7300,
    "tricephal": 7900,
    "buggol": 8500,
    "izwal": 9200,
    "tubular-brain": 9950,
    "kingpak": 10750,
    "ondoyante": 11600,
    "antenna": 12500,
    "oorxx": 13450,
}
