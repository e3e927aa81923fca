"""The phrases by which a passage shows what kind of thing it says."""

from wikifold.extract.builtin.words import Cues

DECISION = Cues("""
    agreed, approved, decided, decision, resolved, consensus, voted, vote passed, accepted, rejected, adopted,
    elected, chose, settled on, signed, 決定, 承認, 合意, 可決, 決まり, 決まっ, ことにした, こととする
""")
COMMITMENT = Cues("""
    will, i'll, we'll, plan to, plans to, planning to, going to, intend to, intends to, aim to, aims to,
    aiming to, volunteered, volunteers to, committed to, scheduled, working on, preparing, due, deadline,
    予定, 担当, 進めて, 準備, 対応する, 検討
""")
REPORT = Cues("""
    released, launched, shipped, published, merged, opened, created, wrote, sent, finished, completed, fixed,
    added, implemented, built, found, grew, fell, rose, increased, decreased, reduced, announced, reported,
    proposed, propose, proposes, presented, joined, hired, acquired, started, starts, submitted, migrated,
    moved, tested, measured, drafted, updated, recommends, recommended, suggested, confirmed, blocked,
    した, しました, できた, 完了, 開催, 公開, 報告, 開始
""")
HEDGE = Cues("""
    maybe, perhaps, probably, possibly, presumably, apparently, supposedly, reportedly, likely, might, i guess,
    i suspect, i assume, i suppose, i bet, my guess, seems, seem, seemed, looks like, sounds like, not sure,
    rumour, rumor, rumoured, rumored, looks promising, may be, may have, hunch, かも, らしい, だろう, でしょう,
    おそらく, たぶん, 多分, っぽい, 気がする, のではないか
""")
ATTRIBUTION = Cues("""
    said, says, stated, told, according to, argued, argues, claimed, explained, noted, warned, wrote that,
    added that, と述べ, と話し, と語っ, によると, とのこと
""")
COMPARISON = Cues("than, compared to, compared with, versus, outperforms, outperformed, twice as, より, 比べ")
TIME = Cues("""
    january, february, march, april, in may, by may, on may, of may, june, july, august, september, october,
    november, december, jan, feb, apr, jun, jul, aug, sep, sept, oct, nov, dec, monday, tuesday, wednesday,
    thursday, friday, saturday, sunday, today, yesterday, tomorrow, next week, last week, this week,
    next month, last month, this month, next year, last year, this year, next quarter, last quarter,
    q1, q2, q3, q4, 来週, 来月, 来年, 先週, 先月, 昨年, 今年, 今月
""")
FIRST_PERSON = Cues("i, i'm, i've, i'll, i'd, my, me, we, we're, we've, we'll, we'd, our, us, let's")
OWN_ORGANISATION = Cues("we, we're, we've, we'll, our, 当社, 弊社, 私たち")
SECOND_PERSON = Cues("you, you're, you've, you'll, your, please, feel free, let's, ください, お願い")
FILLER = Cues("""
    yeah, um, uh, okay, you know, i mean, kind of, sort of, stuff, basically, whatever, gonna, anyway, thing,
    things, something, or so, a bit, a little, blah, don't know, i guess, etc
""")
PLEASANTRY = Cues("""
    thanks, thank you, thank, welcome everyone, welcome to, hello, hi, good morning, good afternoon,
    good evening, congrats, congratulations, kudos, sorry, apologies, bye, goodbye, cheers, best regards,
    kind regards, sounds good, nice to meet, happy new year, ありがと, お疲れ, おつかれ, よろしく, おめでと, すみません
""")
LOGISTICS = Cues("""
    hear me, hear you, my screen, the screen, screen share, muted, unmute, next slide, this slide, the chat,
    in chat, move on, moving on, next up, first up, get started, next topic, next item, agenda item, the agenda,
    wrap up, out of time, go ahead, hand up, any questions, other questions, any comments, other comments,
    called to order, adjourned, quorum, previous minutes, meeting minutes, week's minutes, minutes approved,
    minutes were, approval of, take notes, taking notes, scribe, zoom link, dial in, join queue, google calendar,
    introduce yourself, next meeting is, meeting ended, meeting started, being recorded, are transcribed,
    video recording, no updates, no update, nothing to report, prior to the meeting, sent from my, my question
""")
BOILERPLATE = Cues("""
    antitrust, competition laws, company counsel, legal counsel to, abide by the, all rights reserved,
    subscribe, unsubscribe, sign up for, sign up to, newsletter, click, cookies, follow us, read more, learn more,
    share this, terms of use, terms of service, informational purposes, views expressed, opinions expressed,
    not financial advice, not legal advice, intended recipient, disclaimer, about the author, is a writer,
    staff writer, freelance writer, writes about, contributing editor, be reached at, free trial, book a demo,
    transcribed by, rfcbot, 無断転載, 購読
""")
VAGUE_PLAN = Cues("""
    plan to, plans to, planning to, hope to, hopes to, aim to, aims to, intend to, intends to, coming soon,
    expected in, is expected, are expected, expect to, expects to, in the future, someday, eventually,
    stay tuned, will, we'll, going to, 予定, 近日
""")
OPINION = Cues("""
    game changer, game changing, revolutionary, revolutionize, groundbreaking, world class, cutting edge,
    best in class, seamless, seamlessly, effortless, amazing, awesome, incredible, incredibly, fantastic,
    wonderful, brilliant, beautiful, impressive, exciting, excited, thrilled, delighted, stunning, remarkable,
    excellent, superb, magical, promising, unprecedented, unparalleled, the best, the worst, the greatest,
    most important, terrible, horrible, awful, absurd, ridiculous, stupid, foolish, silly, insane, crazy,
    outrageous, shameful, disgraceful, disgusting, appalling, pathetic, nonsense, disaster, disastrous,
    catastrophic, evil, cruel, reckless, hypocrisy, hypocritical, so called, overrated, underrated, sadly,
    unfortunately, fortunately, thankfully, hopefully, frankly, honestly, obviously, clearly, surely, certainly,
    undoubtedly, arguably, of course, no doubt, no wonder, after all, indeed, truly, utterly, simply, merely,
    hardly, i think, i believe, i feel, i love, i hate, my opinion, my view, we believe, ought, deserve,
    deserves, changes everything, the future of, 素晴らし, すばらし, 最高, 画期的, 革命的, ひどい, と思う, と思い, べき
""")
SLANT = Cues("""
    should, must, need to, needs to, good, bad, great, better, worse, wrong, important, crucial, vital, powerful,
    interesting, easy, hard, difficult, huge, enormous, massive, dangerous, serious, real, true, truth, really,
    very, too, even, just, only, quite, rather, enough, never, always, nothing, everything, everyone, nobody,
    anyone, anything, most, many, much, often, struggle, perhaps, maybe, probably, likely, seems, seem, might,
    would, could, if, yet, but, actually, at least, far, little, mere, worth, love, fear, hope, why, whatever
""")
UNDONE = Cues("""
    not, never, won't, didn't, hasn't, haven't, if, whether, will, would, could, should, may, plan, plans, want,
    wants, hope, hopes, to move, to change, proposed, propose, proposal, once, when
""")
WISH = Cues("""
    hope, hopes, aim, aims, expected, expect, expects, soon, eventually, someday, could, might, 近日, たい
""")
POSITION = Cues("""
    in favor, in favour, prefer, prefers, recommend, suggest, we should, we need, concern, concerned, opposed,
    object to, disagree, support for, the goal, the problem, the risk, the plan, 課題, 方針, 提案, 賛成, 反対, 懸念
""")
# Talk that only makes sense in the room: it answers someone, or points at something that was shown.
CROSS_TALK = Cues("""
    other hand, the second, the other, the former, the latter, the above, see below, mentioned above, as well,
    my point, your point, the question, the answer, to answer, was saying, just said, you said, i recall, wonder,
    wondering, curious, like to hear, follow up on, in that case, that case, the same, makes sense, good point,
    this one, that one, the link, the doc, the slides, not sure, for example, for instance, to clarify, wanted to,
    want to add, as i said, over here, とはいえ, 上記, 下記, 以下
""")
PRESENCE = Cues("""
    on the call, from the call, be there, is here, was here, joined late, joined the call, joined the meeting,
    left early, left the meeting, left the call, absent, out sick, is out, on vacation, on holiday, regrets,
    not present, not attend, was present, were present, 欠席, 遅刻
""")
