"""What aliens say, as data. The first rule that fits a sentence answers it.

A rule `hears` groups of symbols, one of each group. It holds `when` all its flags are set, or are
not, for those with a `!`. Besides the flags that rules set and the logbook keeps, an alien has its
temper, its wish (`ride` or `feud`), and what is so: `avenged`, `aboard`, and `full` for a ship
with another passenger. In what it `says`, a full stop parts sentences.
"""

from dataclasses import dataclass

TEMPERS = {
    "gentle": ("izwal", "ondoyante", "oorxx", "antenna"),
    "proud": ("yukas", "sinox", "tricephal"),
    "fierce": ("croolis-ulv", "croolis-var", "duplicate"),
    "greedy": ("migrax", "buggol", "robhead"),
    "giddy": ("kingpak", "tromp", "tubular-brain"),
}
VENGEFUL = ("proud", "fierce")  # these want a planet destroyed, and the others want a ride

ASK, PAY, BOARD, LEAVE = "ask", "pay", "board", "leave"


@dataclass(frozen=True)
class Rule:
    hears: str
    when: str
    says: str
    mood: float = 0.0  # from -1, angry, to 1, glad
    sets: str = ""  # flags; a `!` clears one
    deed: str = ""


_INSULT = "insult|curse|bad|crazy|poor|small|nonsense"
_PRAISE = "great|strong|brave|good|brain|scientist|warrior|president"
_THREAT = "kill|destroy|missile|prison|trap you"
_GREETING = "howdy|friend|peace|like"
_QUESTION = "want|help|search|information|know|coordinate|bounty"
_REWARD = "me give information. coordinate {way}"

# The player has landed.
OPENINGS = (
    Rule("", "feud asked avenged !paid", f"enemy {{them}} dead laugh. {_REWARD}", 1, "paid", PAY),
    Rule("", "sulks", "you insult me. me not say", -1),
    Rule("", "paid", "howdy great friend. {me} people like you", 1),
    Rule("", "aboard", "howdy. you help {me} friend go ?", 0.4),
    Rule("", "asked feud", "you not destroy planet {them} ?", -0.5),
    Rule("", "asked", "howdy friend. me want teleport ship", 0.6),
    Rule("", "gentle", "howdy oorxx. me {me} me want peace", 0.5),
    Rule("", "proud", "me great {me}. you small oorxx", -0.2),
    Rule("", "fierce", "me {me} warrior. you enemy ? me kill enemy", -0.7),
    Rule("", "greedy", "howdy me poor {me}. you give bounty ?", 0.2),
    Rule("", "giddy", "howdy howdy laugh me {me}. you play ?", 0.9),
)

# A passenger is set down where it wanted to be.
ARRIVAL = Rule("", "", f"planet {{them}} laugh you good friend. {_REWARD}", 1, "paid", PAY)

ANSWERS = (
    Rule("bye", "sulks", "go", -1, deed=LEAVE),
    Rule("bye", "trusts", "bye friend", 0.7, deed=LEAVE),
    Rule("bye", "", "bye oorxx", deed=LEAVE),
    # Quarrels.
    Rule("peace|sob", "sulks", "yes peace. you not insult me", 0.1, "!sulks !hurt"),
    Rule("", "sulks", "me not say. you say peace", -1),
    Rule(_THREAT, "fierce !trusts", "laugh you brave warrior. me like you", 0.8, "trusts"),
    Rule(_THREAT, "!fierce", "me fear you sob. you go", -0.8, "sulks"),
    Rule(f"not {_INSULT}", "", "yes me good", 0.3),
    Rule(f"me {_INSULT}", "", "laugh yes", 0.8),
    Rule(_INSULT, "giddy", "laugh laugh you crazy me crazy", 1, "trusts"),
    Rule(_INSULT, "fierce !trusts", "curse you. laugh you brave me like you", 0.6, "trusts"),
    Rule(_INSULT, "fierce", "curse you friend laugh", 0.5),
    Rule(_INSULT, "proud", "you insult great {me}. forbidden", -1, "sulks"),
    Rule(_INSULT, "hurt", "you bad. me not say", -1, "sulks"),
    Rule(_INSULT, "", "sob you insult me", -0.5, "hurt"),
    Rule(f"not {_PRAISE}|like|friend", "", "you not like me ? sob", -0.5),
    # Wishes.
    Rule("teleport|ship|yes", "asked ride full !paid", "impossible. you ship small", -0.3),
    Rule("teleport|ship|yes", "asked ride !aboard !paid", "yes laugh me go", 1, deed=BOARD),
    Rule("teleport", "trusts feud", "no. me not go. planet = home", -0.3),
    Rule("teleport", "!trusts", "no. me not know you", -0.3),
    Rule("yes|destroy|kill", "asked feud !paid", "good. go destroy planet {them} urgent", 0.6),
    Rule("no", "asked !paid", "sob. you not help me", -0.5),
    Rule(_QUESTION, "paid", "me say information. you go search friend", 0.6),
    Rule(f"{_QUESTION}|teleport", "aboard", "{me} friend want go planet {them}", 0.3),
    Rule(
        _QUESTION, "trusts feud avenged", f"enemy {{them}} dead laugh. {_REWARD}", 1, "paid", PAY
    ),
    Rule(
        _QUESTION, "trusts feud",
        "{them} = enemy. you destroy planet {them}. coordinate {there}", -0.6, "asked", ASK,
    ),
    Rule(
        f"{_QUESTION}|teleport", "trusts",
        "me want go planet {them}. coordinate {there}. you teleport me ?", 0.5, "asked", ASK,
    ),
    # Winning its trust.
    Rule(_GREETING, "gentle !trusts", "me like you. you help me ?", 1, "trusts"),
    Rule(f"me {_PRAISE}", "", "laugh you small oorxx", 0.3),
    Rule(_PRAISE, "proud !trusts", "yes me great. you good brain", 0.8, "trusts"),
    Rule("give|bounty|yes", "greedy !trusts", "bounty laugh. you great friend", 1, "trusts"),
    Rule("play|laugh|pop|yes", "giddy !trusts", "laugh pop pop you friend", 1, "trusts"),
    # Small talk.
    Rule("identity|race|people", "", "me {me}. {me} people great people", 0.3),
    Rule("danger|missile|trap|radioactivity", "defended", "yes planet great danger missile", -0.3),
    Rule("danger|missile|trap|radioactivity", "", "no danger. planet peace", 0.3),
    Rule("planet|home|ondoya|entrax|trauma", "", "planet = me home. coordinate {here}", 0.2),
    Rule("enemy|fear", "feud", "me not like {them}", -0.7),
    Rule("sex|reproduction|genetic|male|female", "", "you oorxx me {me}. impossible laugh", 0.8),
    Rule("time|hour|urgent", "", "time = nonsense", 0.2),
    Rule("blood|duplicate|torka", "", "blood search duplicate. me not know", 0),
    Rule(_PRAISE, "", "laugh you good", 0.7),
    Rule(_GREETING, "trusts", "howdy friend. you help me ?", 0.7),
    Rule(f"{_GREETING}|{_QUESTION}", "proud", "you say me great ?", -0.3),
    Rule(f"{_GREETING}|{_QUESTION}", "fierce", "you fear me. warrior say insult", -0.8),
    Rule(f"{_GREETING}|{_QUESTION}", "greedy", "me poor. you give bounty ?", 0),
    Rule(f"{_GREETING}|{_QUESTION}", "giddy", "no no laugh you play ?", 0.8),
    Rule(_QUESTION, "", "me not know you. you say howdy ?", 0),
    Rule("", "giddy", "laugh nonsense laugh", 0.8),
    Rule("", "fierce", "you say nonsense curse", -0.6),
    Rule("", "", "me not know. you say different ?", -0.1),
)  # fmt: skip

# What the ship's computer advises: the first whose flags hold.
ADVICE = (
    ("sulks", "It is offended. Offer PEACE."),
    ("paid", "It has told you the way to {way}: see the galaxy map."),
    ("aboard", "Take your passenger to {there}: see the galaxy map."),
    ("asked feud", "It wants {there} destroyed: see the galaxy map. Then come back."),
    ("asked full", "It wants to go to {there}, but you have a passenger already."),
    ("asked", "It wants to be taken to {there}. Say TELEPORT to take it aboard."),
    ("trusts", "It trusts you. Ask what it wants: YOU WANT ?"),
    ("gentle", "It seems gentle. Try a greeting."),
    ("proud", "It seems proud. Try flattery."),
    ("fierce", "It seems fierce, and despises good manners."),
    ("greedy", "It seems greedy. Promise it something."),
    ("giddy", "It seems giddy, and wants to play."),
)
