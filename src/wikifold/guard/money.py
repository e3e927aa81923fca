"""Money, financial ratios, pay and ratings. Counts, other percentages and growth multiples are kept."""

import re

from wikifold.guard.rules import Rule, Words, compiled, surroundings

MONEY = "money"
RATIO = "financial ratio"
RATING = "performance rating"

_START = r"(?<![\d,])(?<!\d\.)"
_DIGITS = r"(?:\d{1,3}(?: \d{3}\b){1,4}(?:[.,]\d+)?|\.?\d{1,20}(?:[.,'_]\d{1,12}){0,6})"
_SCALE = (
    r"(?:[ -]?(?:(?:thousand|[mb]illion|trillion|milliard|millon|lakh|crore)(?:e?s|en?)?"
    r"|mi[lo]|mln|bil|mrd|tsd|[mbt]n|mm|[kmb]|(?<=\d)t)(?:\b|(?=usd|eur|gbp))(?:(?<=mio|mrd|tsd)\.)?)"
)
_NUMBER = rf"{_DIGITS}(?:{_SCALE}|[百千万億兆亿][\d,百千万億]{{0,12}})?"
_TO = r"(?: ?[-~] ?| to | or |から)"
_RANGE = rf"{_NUMBER}(?:{_TO}{_NUMBER})?"
_BETWEEN = rf"(?:(?<=between ){_NUMBER} and )?"

_SYMBOLS = "$€£¥₹₩₽₺₪₫฿₿₱₦₴¢"
_CODES = (
    "usd eur gbp jpy chf cny rmb inr krw aud nzd sgd hkd sek nok dkk pln brl mxn zar aed twd czk cad thb ils "
    "idr vnd huf myr ngn kes sar egp pkr qar uah clp ghs"
)
_COINS = "btc eth usdc usdt"
_CURRENCIES = (
    "dollar dolar euro yen yuan rupee peso franc franken pound pfund libra livre sterling buck quid cent "
    "pence kr ruble rouble krona kronor krone kroner zloty reais shekel dirham bitcoin naira baht ringgit "
    "rupiah lira lire riyal dinar shilling forint koruna hryvnia rand kc"
)
_CURRENCY = (
    r"(?:of |de |d')?(?:(?:us|u\.s\.|canadian|australian|swiss|japanese|british|schweizer)[ -])?"
    rf"(?:{'|'.join((_CURRENCIES + ' ' + _CODES).split())})(?:e?s)?\b"
)
_NUMBER_WORD = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh"
    r"|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|trillion|half|quarter)"
)
_FOREIGN_NUMBER_WORD = (
    r"(?:dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|quince|veint\w+|\w{3,6}nta|cien"
    r"|\w{0,7}[cn]ient[oa]s?|mil"
    r"|millon(?:es)?|deux|trois|quatre|cinq|sept|huit|neuf|dix|douze|quinze|vingts?|\w{3,6}nte|cents?|mille"
    r"|milli(?:on|ard)(?:s|en?)?|zwei|drei|vier|funf|sechs|sieben|acht|neun|\w{0,30}(?:zehn|zig|ßig|hundert"
    r"|tausend))"
)
_SPOKEN = rf"\b{_NUMBER_WORD}(?:[ -](?:(?:and|a|of|point|to) ){{0,2}}{_NUMBER_WORD}){{0,10}}\b"
_SPOKEN_ABROAD = rf"\b{_FOREIGN_NUMBER_WORD}(?:[ -](?:y |et )?{_FOREIGN_NUMBER_WORD}){{0,10}}\b"
_SPOKEN_SCALES = ("hundred", "thousand", "illion")
_KANJI = "〇一二三四五六七八九十百千万億兆亿数"
_KANJI_NUMBER = rf"[\d{_KANJI}](?:[\d,.{_KANJI}]| (?=[万億千])){{0,24}}"
_EASTERN_CURRENCIES = (
    "円",
    "圓",
    "ドル",
    "ユーロ",
    "ポンド",
    "ウォン",
    "元",
    "欧元",
    "美元",
    "日元",
    "人民元",
    "원",
)

_FIGURE = rf"(?<![\w#/.:-]){_START}{_RANGE}(?![\w%]|[.,:/-]\d)"
_PERCENT_SIGN = (
    r" ?(?:%|percent\b|per cent\b|pct\b|bps\b|basis points|prozent|por ciento|pour cent|パーセント|割)"
)
_PERCENT = rf"{_START}{_BETWEEN}{_DIGITS}(?:%?{_TO}{_DIGITS})?{_PERCENT_SIGN}"
_PERCENT_NEEDS = ("%", "cent", "pct", "bps", "basis", "prozent", "ciento", "パーセント", "割")
_COUNTED = (
    r"\+? ?(?:(?!(?:is|was|as|has|this|plus|less|across|versus|vs|gross|series)\b)[a-z]{2,}s\b|people|staff"
    r"|x\b(?! ?\d)"
    r"|(?:(?:active|new|paying|monthly|daily|more|unique) ){1,2}[a-z]+s\b|[kmgt]i?b\b|ms\b|param|token"
    r"|context"
    r"|人|名|件|社|個|台|回|年|月|日|時|分|部|枚|冊|本|行|倍|ユーザ|ダウンロード|pv)"
)
_ABOUT = r"(?:(?:is|was|of|at|to|about|around|roughly|nearly|over|under|only|now|another|just|a) ){0,3}"

_FINANCE = Words(
    "valuation", "valued", "revenue", r"arr\b", r"mrr\b", r"gmv\b", r"acv\b", "ebit", "turnover",
    r"profits?\b", r"burn(?:s|ing)?\b", "budget", "salar(?:y|ies|io)", "salaire", "compensation", r"comp\b",
    "bonus", "severance", r"wages?\b", "payroll", "funding", "fundrais", "investment", "invested",
    "pre-money", "post-money", "income", "market cap", r"cash\b", "in the bank", r"fees?\b", "invoice",
    r"price[ds]?\b", "pricing", "expenses", "pre-seed", r"sales\b(?! (?:team|call|rep|lead))",
    r"round (?:was|is|of)\b", r"base (?:is|of|pay)\b", "total cost", "purchase", "financing", r"loan\b",
    r"ote\b", r"cac\b", r"ltv\b", r"tcv\b", r"capex\b", r"opex\b", r"rent\b",
    "retainer", r"§ raise\b", "renewal", "donat", "refund", r"debt\b",
    "sponsorship", "reimburs", "stipend", "che(?:ck|que) size",
    "seed round", r"series [a-f]\b",
    *(rf"§ {noun}\b" for noun in ("seed", "round", "deal", "contract", "grant", "cap", "post", "per annum")),
    *(
        f"{verb} {_ABOUT}§"
        for verb in (
            r"rais(?:e|ed|es|ing)", r"costs?(?: us)?", "worth", r"paid(?: \w+)?", r"pay(?:s|ing)?(?: \w+)?",
            r"earn\w*", r"spen[dt]\w*", r"invest(?:s|ing)?", r"offer(?:ed)?", "sold for",
            r"acquired \w+ for", r"bought \w+ for", r"buy \w+ for", r"quot(?:e|es|ed|ing)(?: \w+)?",
            r"owe[sd]?(?: \w+)?", r"bill(?:s|ed)(?: \w+)?", r"charg(?:e|es|ed|ing)(?: \w+)?", "grant",
        )
    ),
    "umsatz", "gehalt", "bewertung", "gewinn", "kosten", "ingresos", "valoracion", "presupuesto", "sueldo",
    "facturacion", "chiffre d'affaires", "valorisation",
    "売上", "年商", "評価額", "時価総額", "調達", "予算", "年収", "年俸", "月給", "月収", "給与", "給料",
    "賞与", "報酬", "利益", "赤字", "黒字", "費", "金額", "価格", "料金", "単価", "残高", "見積", "出資",
    "資本金", "収入", "支出", "支払", "請求", "税込", "税抜", "税別", "謝礼", "協賛金", "受注", "発注",
    "月額", "年額",
)  # fmt: skip
_STATED = Words(
    *(
        rf"{noun}:? {_ABOUT}§"
        for noun in (
            "valuation",
            "valued",
            "salary",
            "revenue",
            "arr",
            "mrr",
            "burn rate",
            "day rate",
            "daily rate",
            "hourly rate",
            "cac",
            "ltv",
            "ote",
            "comp",
            "compensation",
        )
    ),
    r"§ plus (?:equity|bonus|options|vat|tax)\b",
    r"price (?:\w+ ){1,2}from (?:§|\S+ to §)",
    r"§ base(?:[.,;]|$| (?:and|plus|salary|pay)\b)",
    r"base and (?:wants|asks for|asked for) §",
    *(rf"§{per}\b" for per in (" per seat", " a seat", "/seat", " per licen[cs]e", "/mo", "/yr")),
    *(
        rf"{verb}:? {_ABOUT}§ ?(?:/|per |a |each)"
        for verb in ("price[ds]?", "pricing", "charge[ds]?", "costs?", "pays?", "fee")
    ),
    *(rf"{noun}[はがを:]? ?約?§" for noun in ("年収", "年俸", "月給", "時給", "評価額")),
)
_SHARES = Words(
    r"margins?\b(?! of error)", r"stakes?\b", "equity", "ownership", r"own(?:s|ed|ing)?:? " + _ABOUT + "§",
    "§ own", "§-own", "shares", "sharehold", r"stock\b", "dilut", "cap table", "option pool", r"ro[eia]\b",
    r"irr\b", "ebit", r"profit", "interest rate", r"§ interest\b", "discount(?! code)", r"commission\b",
    "royalt", "take rate", "churn", r"nrr\b", r"grr\b", "revenue", r"arr\b", r"mrr\b", "dividend", "salar",
    "bonus", r"pay (?:rise|raise|cut|increase)", r"§ raise\b", r"investors?\b", r"founders?\b",
    "§ for the round", "raise of", r"§ of us\W*$", "§ pre-money", "§ post-money", r"vest(?:s|ed|ing)\b",
    r"cogs\b", r"gm (?:is|was|of|at) §", r"net (?:dollar )?retention", r"ndr\b",
    r"§ ap[ry]\b", r"§ off(?:\W*$| (?:for|if|list|the list)\b)",
    r"base pay\b", r"§ of (?:sales|turnover)\b", r"§ for (?:the |a )?(?:[\d$€£]|\ufffc)",
    *(rf"{verb} {_ABOUT}§(?:[.,;]|$)" for verb in ("keeps", "retains")),
    *(rf"§ of {whose} (?:company|firm|business|startup)\b" for whose in ("the", "our", "their")),
    rf"hold(?:s|ing)? {_ABOUT}§", r"marge\b", r"margen\b", "anteile", "beteiligung", "rendite",
    "participacion", "du capital",
    "利益率", "粗利", "原価率", "利率", "金利", "持株", "持ち株", "持分", "持ち分", "出資", "株式(?!会社)",
    "議決権", "保有", "マージン", "手数料", "昇給", "割引", "値引", "解約率", "売上", "自己資本", "利回り",
)  # fmt: skip
_MULTIPLES = Words(
    *(
        rf"{ratio}(?: ratio| multiple)?[:=]? {_ABOUT}§"
        for ratio in (
            "ltv ?(?:/|:|to|-to-) ?cac", "p/e", "debt[ -]to[ -]\\w+", "burn multiple", "revenue multiple",
            "leverage ratio", "current ratio", "quick ratio", "ev/\\w+", "margin",
        )
    ),
    *(
        rf"§ {base}\b(?! growth| increase)"
        for base in ("revenue", "arr", "ebitda", "earnings", "liquidation")
    ),
    "§ stock options", "§ rsus", r"§ shares\b(?! (?:an?|the|his|her|their|that)\b)", "§株(?!式会社)",
)  # fmt: skip
_REVIEWS = Words(
    r"performance (?:review|rating|score|evaluation|grade)", r"perf (?:review|rating)", "appraisal",
    r"'s annual review", r"review cycle", r"calibration:", r"rated (?:him|her|them)\b", "his rating",
    "her rating", r"was rated", r"'s performance:", "got a rating", r"scored § (?:in|on) (?:his|her|their)",
    r"got an? §.* cycle\b", "§ in (?:his|her) review", r"rating\b.*\bperformance",
    "leistungsbeurteilung", "evaluacion de desempeno",
    "人事評価", "人事考課", "査定", "業績評価", "勤務評価", "評価面談", "さんの評価",
)  # fmt: skip
_SCORE = (
    r"(?<![\w.,/:-])(?:\d{1,3}(?:\.\d)? ?(?:/|out of|of|von|sur|de) ?(?:[45]|10|100)\b(?!/)|\d(?:\.\d\d?)?"
    r"(?![\w/:-]|\.\d)"
    rf"(?!{_COUNTED}| (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec|[ap]m))|\d\d点"
    r"|(?<=[はが:])[sa-e][+-]?(?!\w)|(?<=is |as |of )[a-e][+-]?(?=[.,;]|$)|[sa-e](?=評価|ランク))"
)
_VERDICT = (
    r"\b(?:(?:exceed(?:s|ed|ing)|meets|met|below|(?:does|did) not meet)(?: all| most| some)? expectations"
    r"|needs improvement|unsatisfactory|(?:under|low|top|high|poor)[ -]?perform(?:er|ing))\b"
)


# `160k` with no noun after it is money, unless its sentence is about things that are counted.
_BARE_AMOUNT = (
    rf"(?<![\w#/.:=-])(?:{_DIGITS}{_TO})?(?![48]K|401k|3M\b)(?:{_DIGITS}(?:[kKMB]|MM|bn| (?:mil|[mb]illion))"
    r"|\d+\.\d+m)"
    r"(?=[.,;:)!?](?!\w)|$| (?:for|on|in|at|to|with|by|from|and|but|or|last|this|next|over|a|per|each)\b)"
)
_COUNTABLE = Words(
    "user", "traffic", "download", "install", "view", "visit", "follower", "subscriber", "request", "quer",
    "row", "record", "line", "token", "context", "param", "gas", "limit", "block", "byte", "size", "memory",
    "count", "population", "people", "star", "message", "event", "transaction", "unit", "run", r"ran\b",
    "file", "data", "model", "node", "validator", "slot", "word", "page", "member", "sign-?up", "throughput",
)  # fmt: skip


def _counts_nothing(match: re.Match[str]) -> bool:
    return not _COUNTABLE.are_in(surroundings(match.string, *match.span(), (100, 60)).lower())


def _is_uncounted(match: re.Match[str]) -> bool:
    return not compiled(_COUNTED).match(match.string, match.end())


def _is_plain_figure(match: re.Match[str]) -> bool:
    """Not a year, a count, a numbered thing or a computing budget."""
    around = surroundings(match.string, *match.span(), (40, 20))
    other = r"\bgas\b|\b(?:eip|erc|rfc|iso|pr|issue|ticket|version|no\.|number|port|room|build)s?[ -]§"
    other += (
        r"|(?:\b(?:count|headcount|users|customers|agents|seats|downloads|number of \w+)|[数者])"
        r"(?![^§]*(?:rev|arr|pa[iy]))[^§,;]{0,28}§"
    )
    year = compiled(r"(?:19|20)\d\d(?:\D+\d{2,4})?|20\d\d[01]\d[0-3]\d|0\d+").fullmatch(match[0])
    return not year and _is_uncounted(match) and not compiled(other).search(around)


def _is_scaled_figure(match: re.Match[str]) -> bool:
    scaled = compiled(r"\d[ -]?(?!to |or )[a-z百千万億兆]|illion|thousand").search(match[0])
    return bool(scaled) and _is_plain_figure(match)


def _is_large_figure(match: re.Match[str]) -> bool:
    """Four digits that are not round are more often the number of a ticket or a standard."""
    return bool(compiled(r"\d{3}0|\d{5}|\d[,.' ]\d{3}").search(match[0])) and _is_plain_figure(match)


def _is_currency(match: re.Match[str]) -> bool:
    """My two cents, pounds of flour and the 2026 euro summit are no money."""
    around = match[0] + match.string[match.end() : match.end() + 12]
    return not compiled(
        r"^(?:two|2) cents|pounds? (?:of|heav|light)|^20\d\d\W\w+\W(?:summit|crisis|conf|tour|zone|meet)"
    ).search(around)


_SCALE_NEEDS = (*(digit + scale for digit in "0123456789" for scale in "kmb"), "mil", "billion")
_CURRENCY_NEEDS = tuple(f"{_CURRENCIES} {_CODES}".split())

NUMERIC_RULES = (
    Rule(MONEY, rf"(?:\b(?:us|au?|ca?|nz|hk|s|r|nt))?[{_SYMBOLS}] ?[-~]?{_RANGE}", tuple(_SYMBOLS)),
    Rule(MONEY, rf"{_START}{_RANGE}(?:,-)? ?[{_SYMBOLS}](?! ?\d|[a-z{{(])", tuple(_SYMBOLS)),
    Rule(MONEY, r"\\\d{1,3}(?:,\d{3})+", ("\\",)),  # Japanese fonts draw a backslash as ¥.
    Rule(
        MONEY,
        rf"\b(?:{_CODES.replace(' ', '|')}|rs\.?|euros?(?= \d+[.,]\d)) ?{_RANGE}",
        (*_CODES.split(), "rs.", "rs "),
    ),
    Rule(
        MONEY, rf"{_START}{_BETWEEN}{_RANGE}(?:\+|,-)?[ -]?{_CURRENCY}", _CURRENCY_NEEDS, accept=_is_currency
    ),
    Rule(
        MONEY,
        rf"(?<![\w.-]){_RANGE} ?(?:{_COINS.replace(' ', '|')}|ether|grand(?! [a-z]{{4}})|(?<=[n0] )won"
        r"|[mkt]eur)\b",
        (*_COINS.split(), " grand", " won", "eur"),
    ),
    Rule(
        MONEY,
        rf"\b(?:RM|Rp|Ksh|S?Fr|kr)\.? ?{_RANGE}",
        ("rm", "rp", "ksh", "fr", "kr"),
        cased=True,
        accept=lambda match: sum(map(str.isdigit, match[0])) > 3,
    ),
    Rule(MONEY, rf"{_START}{_RANGE} ?(?:zł|руб|грн)", ("zł", "руб", "грн")),
    Rule(MONEY, _BARE_AMOUNT, _SCALE_NEEDS, accept=_counts_nothing, cased=True),
    Rule(MONEY, _FIGURE, near=_FINANCE, accept=_is_scaled_figure),
    Rule(MONEY, _FIGURE, near=_FINANCE, reach=(45, 12), accept=_is_large_figure),
    Rule(MONEY, _FIGURE, ("金額", "費用", "/月"), accept=_is_large_figure),
    # In Japanese a count has a counter word after it, and an amount often has nothing.
    Rule(
        MONEY,
        rf"{_START}{_DIGITS}[万億](?=[ -/:-~、。ぁ-ねは-ん程弱強位]|$)",
        ("万", "億"),
        accept=_is_plain_figure,
    ),
    Rule(MONEY, _FIGURE, near=_STATED, accept=_is_plain_figure),
    Rule(RATIO, _PERCENT, _PERCENT_NEEDS, near=_SHARES, reach=(50, 30)),
    Rule(RATIO, rf"(?<![\w.]){_NUMBER}(?: ?x\b|:1\b)?", near=_MULTIPLES),
)

WORDED_RULES = (
    Rule(
        MONEY,
        rf"(?:{_KANJI_NUMBER}{_TO})?{_KANJI_NUMBER} ?[만억천k]? ?(?:米|豪|香港)?"
        rf"(?:{'|'.join(_EASTERN_CURRENCIES)})(?![滑形周盤卓化気])(?<![一二三多]元)",
        _EASTERN_CURRENCIES,
    ),
    Rule(
        MONEY,
        rf"{_SPOKEN}[ -](?:{_CURRENCY}|grand\b(?! [a-z]{{4}}))",
        (*_CURRENCY_NEEDS, " grand"),
        accept=_is_currency,
    ),
    Rule(
        MONEY,
        rf"{_SPOKEN_ABROAD} {_CURRENCY}",
        ("euro", "dolar", "dollar", "peso", "franc", "franken", "pfund", "libra", "yen"),
    ),
    Rule(MONEY, rf"[{_SYMBOLS}] ?{_SPOKEN}", tuple(_SYMBOLS)),
    Rule(MONEY, rf"{_SPOKEN} mil\b", ("mil",), accept=_counts_nothing),
    Rule(MONEY, r"\b(?:five|six|seven|eight|nine)[ -]figures?\b(?! (?:in|of|show))", ("figure",)),
    Rule(MONEY, _SPOKEN, _SPOKEN_SCALES, near=_FINANCE, accept=_is_scaled_figure),
    Rule(
        MONEY,
        rf"[一二三四五六七八九十百千][{_KANJI}]{{0,12}}[万億]",
        ("万", "億"),
        near=_FINANCE,
        accept=_is_uncounted,
    ),
    Rule(
        RATIO,
        rf"(?:{_SPOKEN}|[一二三四五六七八九十]{{1,3}}){_PERCENT_SIGN}",
        ("percent", "per cent", "割", "パーセント"),
        near=_SHARES,
    ),
    Rule(
        RATIO, r"\bown(?:s|ed)? (?P<value>half|(?:a|one|two|three)[ -](?:third|quarter|fifth)s?) of", ("own",)
    ),
    Rule(RATING, _SCORE, near=_REVIEWS, reach=(50, 35)),
    Rule(
        RATING,
        _VERDICT,
        ("expectations", "improvement", "unsatisfactory", "perform"),
        near=Words("rat(?:ed|ing)", "review", "apprais", "evaluat", "calibrat", "cycle"),
    ),
)

STRICT_RULES = (Rule(MONEY, rf"(?<![\w.-]){_DIGITS} ?(?:[mb]illion|bn)\b(?! ?[a-z])", ("illion", "bn")),)
"""In external input, a large figure that counts nothing is taken for money."""
