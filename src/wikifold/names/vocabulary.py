"""English words that matter when names are compared."""

from wikifold.names.words import word_set

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}

ABBREVIATIONS = {
    "united states": "us",
    "u s": "us",
    "united kingdom": "uk",
    "u k": "uk",
    "international": "intl",
    "department": "dept",
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "saint": "st",
    "brothers": "bros",
    "manufacturing": "mfg",
    "management": "mgmt",
}

CONTRASTS = word_set("""
    north south east west northern southern eastern western northeast northwest southeast southwest upper
    lower inner outer first second third old new internal external inbound outbound import export plus sharp
    non frontend backend online offline
""")
"""A name with one of these is not the name without it, or with another."""

DESCRIPTORS = word_set("""
    group holding holdings foundation project labs lab laboratories technologies technology tech systems
    software solutions services international intl global industries enterprises association organisation
    organization company corporation co corp inc consortium community team institute university univ ai io
    com org js hq europe america usa japan
""")
"""People leave these off a name."""

COMMON_WORDS = word_set("""
    a about above access act action active add admin advance after again agenda agent air alert all alloy
    also alpha am amber an anchor and angular answer any apex app apple april arc arch are area arm arrow
    art as ask at atlas atom audit august away back badge balance ball band bank bar base basic be beacon
    beam bear before bell bench best beta better big bill bit black block blue board bolt bond book boost
    boot both box branch brave bridge brief bright brown bubble bud budget buffer bug build bun business but
    buy by cache call can canonical canvas cap capital card care cargo case cash cat center central chain
    chance change channel charge chart chase chat check chef chip chrome chuck circle city class clay clean
    clear click client cliff close cloud club coach code come comment commit common community compass
    compose connect console contact content context continue control cook copy core could count cover craft
    create credit crew cross crystal current cursor cycle daily dash data date dawn day deal dean deep
    default delta demo deploy design desk dev did direct discord discover do doc docs does done dot down
    draft dream drew drift drive drop each early earth easy echo edge elastic electron element ember end
    energy engine enter equal even event ever every excel express eye face fact fair faith fast feature feed
    fetch few field figure file final find fine fire first fix flag flash flat fleet flow flux fly focus
    fold follow for force forge form forward frame frank free fresh from front full fund future gap gate
    gateway gem gene general get ghost give glass global go goal gold good grace grand grant graph gray
    great green grid ground group grow growth guard guide guy had half hall hand harbor hard has have he
    head health heap heart hello helm help her here high hill him his hit hive hold home honor hope host hot
    house how hub hunter i idea if impact in index info ink input insight instant intel into iron is issue
    it item its jack jest jet job join joy july jump june just keep key kind king kit know lab label lake
    land lane large last later launch layer lead leaf lean learn left less let level lever life lift light
    like line linear link list lit live local lock log logic long look loom loop love low made mail main
    major make man many map march mark market master match matrix matter max may me medium meet merge mesh
    message meta meteor method might miles mind mint minutes mode model modern moment monday money month
    moon more most motion move much must my name native nature near need nest net network never new news
    next nice nick night no node none north not note notes nothing notion now number oak of off office ok
    old on once one only open option or oracle orange orbit order origin other our out outlook over pace
    pack page paper parcel park part pass past pat patch path pay peak penny people phase pilot pipe pitch
    pixel place plain plan plane planet platform play please plus pocket poetry point policy pop port post
    power present press prime private pro process product program progress project prompt proof public pull
    pulse puppet pure push quest question quick radar rails rain ramp range rapid rate ray reach react read
    ready real reason record red reed relay release remote render report request rest result review rich
    right ring rise river road rob rock rocket roll room root rose round route rule run rust safe safety
    sage salt same say scale scope scout screen search second secure security see seed segment select send
    sense sentry service session set shall shape share sharp she shell shield shift ship shop short should
    show side sign signal simple site sketch sky slack slate slide small smart snap snow so social solid
    some soon sound source south space spark speed split spot spring sprint square stable stack staff stage
    stand standard star start state status steam step still stone stop storage store storm story stream
    stripe strong studio sue summer summit sun support sure surface swift switch sync system table tag take
    talk tap target task team teams tell tempo test text than thanks that the their them then there these
    they thing think this thread tide time tip to today together too tool top topic total touch tower trace
    track trade train tree trend true trust try turn two type under union unit unity up update us use user
    value vault vector venture very via view vision visa vital voice vote want war was watch water wave way
    we web week well were west what when where which while white who why wide will win wind window windows
    wing wire wise wish with wood word work works world would yarn year yes yet you young your zero zone
    zoom
""")
"""Everyday words, among them those that double as names of people and products."""
