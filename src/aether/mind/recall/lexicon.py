"""What recall knows of particular languages: words that carry no topic, and forms that a stemmer misses."""

# "will", "may", "mine" and "well" are left in: in a story they are as often a document, a month or a place.
_ENGLISH = """
    a about after again all also am an and any anything are as at be because been before being both but by can could
    did do does doing done during each either else ever for from had has have having he her here hers herself him
    himself his how i if in into is it its itself just me might more most much must my myself no nor not of off on
    once only onto or other our ours ourselves out over shall she should so some something such than that the their
    theirs them themselves then there these they this those through to too up upon us very was we were what when
    where whether which while who whom whose why with would yet you your yours yourself yourselves
"""
_RUSSIAN = """
    а бы был была были было быть в вам вас во вот все вы где да для до его ее ей ему если есть еще же за зачем и из
    или им их к как какой ко когда кого кто куда ли меня мне мы на над нам нас не него нее нет ни них но ну о об он
    она они оно от по под почему при про с со так там тебе тебя то тот тут ты у уже чем что чтобы эта эти это этот я
"""
STOP_WORDS = frozenset((_ENGLISH + _RUSSIAN).split())

# Particles and question words. Chinese has no spaces, so these also mark where a word ends.
CHINESE_STOP_WORDS = (
    "为什么",
    "什么",
    "什麼",
    "哪里",
    "哪裡",
    "哪儿",
    "的",
    "了",
    "在",
    "是",
    "吗",
    "嗎",
    "呢",
    "谁",
    "誰",
)

# Each group is a base form, then its irregular forms. Forms with a common second meaning (left, rose) are omitted.
_IRREGULAR = """
    become became, begin began begun, bite bitten, bleed bled, blow blew blown, break broke broken, bring brought,
    build built, burn burnt, buy bought, catch caught, child children, choose chose chosen, come came, creep crept,
    dig dug, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
    feed fed, feel felt, fight fought, find found, flee fled, fly flew flown, foot feet, forget forgot forgotten,
    forgive forgave forgiven, freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown,
    hang hung, hear heard, hide hid hidden, hold held, keep kept, knife knives, know knew known, lead led,
    learn learnt, lend lent, lose lost, make made, man men, mean meant, meet met, mouse mice, overhear overheard,
    pay paid, ride rode ridden, run ran, say said, see saw seen, seek sought, sell sold, send sent, shake shook shaken,
    shoot shot, show shown, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, speak spoke spoken,
    spend spent, stand stood, steal stole stolen, strike struck, swear swore sworn, swim swam swum, take took taken,
    teach taught, tell told, thief thieves, think thought, throw threw thrown, tooth teeth, understand understood,
    wake woke woken, wear wore worn, weep wept, wife wives, win won, wolf wolves, woman women, write wrote written
"""
BASE_FORMS = {form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms}
