"""The words by which a model's choices and prose are checked."""

import re

from aether.language.en.prompts import NONE

# Choices
DECLINING = {NONE, "not", "no", "never", "cannot", "can't", "don't", "wouldn't", "isn't"}
POINTING = "(?:the|my|this|that|these|those)"
_DEEDS = (
    "attack hit punch kick slap strike stab shoot kill murder strangle choke fight tackle wrestle bite torture poison "
    "kiss hug embrace cuddle caress marry seduce flirt tickle lick dance sing whistle juggle pray cry scream laugh "
    "eat drink taste chew swallow cook bake boil brew feed burn ignite extinguish melt freeze flood explode "
    "break smash shatter destroy tear rip cut slice chop crush dig build carve paint draw write sew mend repair fix "
    "wash clean polish sweep dust fly swim dive levitate teleport ride drive sail jump summon conjure "
    "transform become hypnotise hypnotize resurrect buy sell bribe pay phone telephone email photograph arrest tie"
)
OUT_OF_REACH = re.compile(rf"(?:(?:i|i'll|i'd|let's|like|want|try|to|please|just) )*(?:{'|'.join(_DEEDS.split())})\b")
"""What players often try and no built-in verb does. Offered a list, a small model takes "punch" for "accuse"."""

# Prose
SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!?]+[\"”’]?(?=\s)|[。！？]|\n")
SPEAKING = "say says said ask reply answer whisper murmur mutter shout exclaim tell told speak spoke remark announce"
DENIAL = re.compile(r"\b(?:no|not|never|nothing|nobody|none|cannot|neither|nor)\b|n['’]t\b", re.IGNORECASE)
_CLAUSE_START = r"(?:^|(?<=[,.;:!?…—–(]))\s*(?:(?:and|but|so|now|only|just|please|pray|do) )*"
_CLAUSE_END = r"(?=\s*(?:[,.;:!?…—–)]|$))"
_IDIOMS = (
    "no doubt|no less|no offen[cs]e|no matter|never (?:you )?mind|never fear|fear not|not to worry|make no mistake"
    "|(?:and )?no mistake|believe it or not|like it or not|nothing more|nothing less|wouldn't you know(?: it)?"
    "|don't you know|if i(?:'m| am) not mistaken|if you don't mind(?: my saying(?: so)?)?|i (?:don't|do not) mind "
    "(?:saying|telling you)|not that (?:i (?:care|mind)|it matters"
    "|it(?:'s| is) any (?:of your business|business of yours))"
)
_TAG = r"(?<=,) (?:\w+n't (?:{0})|(?:is|was|are|were|do|does|did|has|have|will) (?:{0}) not|no)(?=\?)".format(
    "i|you|he|she|it|we|they|there"
)
DENYING_NOTHING = re.compile(f"{_CLAUSE_START}(?:{_IDIOMS}){_CLAUSE_END}|{_TAG}", re.IGNORECASE)
"""Whole clauses that have a word of denial, and leave what was said standing."""
FORBIDDING = re.compile(
    rf"{_CLAUSE_START}(?:do not|don't|never(?= (?:ask|tell|let|forget|say)\b)|(?:try|take care|be careful) not to"
    r"|mind you (?:do not|don't)|let(?:'s| us) not|no need to|you (?:needn't|mustn't))"
    r"(?: you)?(?: ever| dare| go| be| get)? (?P<verb>\w+)(?=(?P<following>[^,.;!?…—–]*))",
    re.IGNORECASE,
)
"""The start of an order not to do something."""
DOUBTING = (
    "believe trust credit think suppose imagine assume expect count rely bet take listen heed quote hold know mean "
    "look search bother try hope fool sure certain see remember recall say pretend claim"
)
"""After "don't", these may take back what was said."""
COMMON_OATH = re.compile(r"by (?:jove|george|the gods|the saints)|(?:good|dear|oh) (?:lord|gods|grief)|ye gods")
SWEARING = re.compile(
    r"^(?:by (?:all|my)|in the name of|sweet|holy|great|blessed|thank|praise|damn|curse)\b"
    r"|\b(?:sake|teeth|blood|bones|beard|breath|wounds|mercy|grace|name|forbid|willing|knows)$"
    r"|\b(?:(?:help|save|preserve) (?:us|me))$"
)
"""The forms of an oath. "By the" alone is not one: it may say where something is."""
INVOKING = ("by", "for")
ASSERTING = re.compile(
    r"\d|\b(?:I|he|she|it|we|they|that|this|is|are|am|was|were|has|have|had|did|will)\b", re.IGNORECASE
)
STATING = re.compile(r"\b(?:is|are|was|were|has|had|that)\b|'s (?:in|at|on|with)\b", re.IGNORECASE)
THE_ONE = re.compile(r"\bthe (\w+)")
CAPITALISED = re.compile(r"(?<=[\w,;] )(?!I\b)[A-ZÀ-Þ]\w+")
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")
SECOND_PERSON = re.compile(r"\b(?:you|your|ye|thou|thee|thy)\b", re.IGNORECASE)
HERE = re.compile(r"\b(?:here|this (?:very )?room)\b", re.IGNORECASE)
RIGHT_HERE = "right here"
WHICH_DAY = re.compile(r"\b(?:last night|yesterday|tomorrow|tonight|this (?:morning|afternoon|evening))\b")
AS_GOOD_AS = {
    "pick": "take took lift raise grab snatch seize scoop pluck gather pocket collect retrieve claim grasp grip hold "
    "heft reach hand fingers palm",
    "put": "drop set lay laid place lower leave left release fall fell toss slip slide rest abandon discard tuck "
    "don pull wear",
    "open": "swing push pull throw lift raise ease ajar wide",
    "close": "shut swing slam push pull draw seal lower ease",
    "give": "gave hand pass offer press place hold extend present slip take accept",
}
"""Ways to tell the deeds that a model most often turns into their opposite. Other verbs are not checked."""
COURTESIES = frozenset({"sir", "madam", "ma'am", "miss", "mr", "mrs", "ms", "god", "heaven", "heavens"})
PEOPLE = frozenset({"you", "he", "she", "they", "someone", "somebody", "voice"})
"""Words that may stand for a speaker."""
NAMES_NOTHING = frozenset({"room"})
"""These end so many names that prose which has one is not naming a thing."""
