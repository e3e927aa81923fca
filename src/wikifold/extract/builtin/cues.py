"""The phrases by which a passage shows what kind of thing it says."""

from wikifold.language.words import Cues

DECISION = Cues("""
    agreed, approved, chose, consensus in, consensus is, consensus of, consensus to, consensus was, decided,
    decision is, decision to, decision was, elected, general agreement, is consensus, rejected,
    resolved that, resolved to, settled on, vote passed, voted, was accepted, was adopted, was consensus,
    was signed, we adopted, we signed, were accepted, こととする, ことにした, 可決, 合意, 承認, 決まっ,
    決まり, 決定
""")
COMMITMENT = Cues("""
    aim to, aiming to, aims to, been working, committed to, deadline, due, hoping to, i am working, i will,
    i'll, i'm going to, intend to, intends to, plan to, planning to, plans to, preparing, scheduled,
    volunteered, volunteers to, we will, we'll, we're going to, will ask, will create, will draft,
    will follow, will launch, will open, will propose, will reach, will release, will review, will send,
    will ship, will start, will update, will write, working on, 予定, 対応する, 担当, 検討, 準備, 進めて
""")
REPORT = Cues("""
    acquired, added, announced, blocked, built, completed, confirmed, created, decreased, drafted, fell,
    finished, fixed, found, grew, hired, implemented, increased, joined, launched, measured, merged,
    migrated, moved, opened, presented, propose, proposed, proposes, published, recommended, recommends,
    reduced, released, reported, rose, sent, shipped, started, starts, submitted, suggested, tested, updated,
    wrote, した, しました, できた, 公開, 報告, 完了, 開催, 開始
""")
HEDGE = Cues("""
    apparently, hunch, i assume, i bet, i guess, i suppose, i suspect, likely, looks like, looks promising,
    may be, may have, maybe, might, my guess, not sure, perhaps, possibly, presumably, probably, reportedly,
    rumor, rumored, rumour, rumoured, seem, seemed, seems, sounds like, supposedly, おそらく, かも, たぶん,
    だろう, っぽい, でしょう, のではないか, らしい, 多分, 気がする
""")
ATTRIBUTION = Cues("""
    according to, added that, argued, argues, claimed, explained, noted, said, says, stated, told, warned,
    wrote that, とのこと, と話し, と語っ, と述べ, によると
""")
COMPARISON = Cues("than, compared to, compared with, versus, outperforms, outperformed, twice as, より, 比べ")
TIME = Cues("""
    apr, april, aug, august, by may, dec, december, feb, february, friday, in may, jan, january, jul, july,
    jun, june, last month, last quarter, last week, last year, march, monday, next month, next quarter,
    next week, next year, nov, november, oct, october, of may, on may, q1, q2, q3, q4, saturday, sep, sept,
    september, sunday, this month, this week, this year, thursday, today, tomorrow, tuesday, wednesday,
    yesterday, 今年, 今月, 先月, 先週, 昨年, 来年, 来月, 来週
""")
SPEAKER = Cues("i, i'm, i've, i'll, i'd, my, me")
FIRST_PERSON = Cues("i, i'm, i've, i'll, i'd, my, me, we, we're, we've, we'll, we'd, our, us, let's")
OWN_ORGANISATION = Cues("we, we're, we've, we'll, our, 当社, 弊社, 私たち")
SECOND_PERSON = Cues("you, you're, you've, you'll, your, please, feel free, let's, ください, お願い")
FILLER = Cues("""
    a bit, a little, anyway, basically, blah, don't know, essentially, etc, feel like, gonna, i guess,
    i mean, i think that, it's like, just like, kind of, like a, like the, my thought, okay, or so,
    or whatever, right so, something, sort of, stuff, the sense, thing, things, uh, um, whatever,
    whatever the, yeah, you know
""")
PLEASANTRY = Cues("""
    apologies, best regards, bye, cheers, congrats, congratulations, good afternoon, good evening,
    good morning, goodbye, happy new year, hello, hi, kind regards, kudos, nice to meet, sorry, sounds good,
    thank, thank you, thanks, welcome everyone, welcome to, ありがと, おつかれ, おめでと, お疲れ, すみません,
    よろしく
""")
LOGISTICS = Cues("""
    adjourned, agenda item, any comments, any questions, approval of last, approval of minutes,
    are transcribed, being recorded, dial in, didn't address, discuss next time, first up, get started,
    go ahead, hand up, have quorum, hear me, hear you, in chat, introduce yourself, join queue,
    meeting ended, meeting started, move on, moving on, muted, my question, my screen, next item,
    next meeting is, next slide, next topic, next up, no announcements, no time today, no update, no updates,
    not addressed, not discussed, nothing to report, other comments, other questions, out of time,
    prior to the meeting, quorum was, screen share, scribe, see above, sent from my, take notes,
    taking notes, the agenda, the chat, the screen, this slide, time to discuss, unmute, video recording,
    wrap up, zoom link
""")
BOILERPLATE = Cues("""
    about the author, all rights reserved, antitrust and competition, antitrust notice, antitrust policy,
    applicable antitrust, be reached at, book a demo, called to order, click here, click on, company counsel,
    contributing editor, follow us, freelance writer, google calendar, informational purposes,
    intended recipient, is a writer, learn more at, legal counsel to, meeting minutes, minutes approved,
    minutes were, must abide by, not financial advice, not legal advice, opinions expressed, our newsletter,
    previous minutes, read more, rfcbot, share this article, share this post, sign up now, sign up today,
    staff writer, subscribe for, subscribe now, subscribe to our, subscribe today, terms of service,
    terms of use, transcribed by, unsubscribe, up for our, use cookies, uses cookies, views expressed,
    week's minutes, your free trial, 無断転載, 購読
""")
VAGUE_PLAN = Cues("""
    aim to, aims to, are expected, coming soon, eventually, expect to, expected in, expects to, going to,
    hope to, hopes to, in the future, intend to, intends to, is expected, plan to, planning to, plans to,
    someday, stay tuned, we'll, will, 予定, 近日
""")
OPINION = Cues("""
    absurd, after all, amazing, appalling, arguably, awesome, awful, beautiful, best in class, bizarre,
    blazing, brilliant, catastrophic, certainly, changes everything, clearly, crazy, cruel, customers love,
    cute, cutting edge, delighted, deserve, deserves, disaster, disastrous, disgraceful, disgusting,
    dramatically, dreadful, effortless, empower, empowers, evil, excellent, excited, exciting, fantastic,
    foolish, fortunately, frankly, game changer, game changing, groundbreaking, hardly, honestly, hopefully,
    horrible, hypocrisy, hypocritical, i believe, i feel, i hate, i love, i think, impressive, incredible,
    incredibly, indeed, industry leading, ingenious, insane, magic, magical, many companies, merely,
    mind blowing, mindblowing, most companies, most important, most people, must have for, my opinion,
    my view, never been more, next generation, nightmare, no doubt, no wonder, nonsense, obviously,
    of course, ought, outrageous, overrated, pathetic, people love, promising, propaganda, reckless,
    redefining, reimagining, remarkable, reshaping, revolutionary, revolutionize, ridiculous, sadly,
    seamless, seamlessly, shameful, shocking, silly, simply, so called, stunning, stupid, superb,
    supercharge, surely, teams love, terrible, thankfully, the best, the future of, the greatest, the way we,
    the worst, thoughtless, thrilled, to me, tragic, transforming, truly, underrated, undoubtedly,
    unfortunately, unparalleled, unprecedented, users love, utterly, we believe, wonderful, world class,
    すばらし, と思い, と思う, ひどい, べき, 最高, 画期的, 素晴らし, 革命的
""")
SLANT = Cues("""
    actually, always, anyone, anything, at least, bad, better, but, correctly, could, crucial, dangerous,
    deep, deliberately, difficult, easily, easy, enormous, enough, essential, even, ever, everyone,
    everything, extraordinary, far, fear, good, great, hard, hope, huge, if, important, impossible, in fact,
    inevitable, interesting, irony, just, likely, little, love, many, massive, maybe, mere, might, moreover,
    most, much, must, need to, needs to, never, nobody, nothing, often, only, perfect, perhaps, plenty,
    powerful, probably, quite, rather, real, really, regardless, seem, seems, serious, sheer, should,
    so bold, struggle, therefore, thus, too, true, truth, very, vital, whatever, why, worse, worth, would,
    wrong, yet
""")
UNDONE = Cues("""
    could, didn't, hasn't, haven't, hope, hopes, if, may, never, not, once, plan, plans, proposal, propose,
    proposed, should, to change, to move, want, wants, when, whether, will, won't, would
""")
ENCOUNTER = Cues("""
    call w, call with, called, coffee with, lunch with, meeting with, met, spoke to, spoke with, talked to,
    talked with, visited, 打ち合わせ, 訪問, 面談
""")
CONDITION = Cues("""
    asked, assuming, believes, claimed, claims, denied, except, expects, hopes, if, never, not, only, or,
    provided, rumor, rumour, said, says, thinks, unless, until, whether, 場合, なら, れば
""")
WISH = Cues("""
    aim, aims, could, eventually, expect, expected, expects, hope, hopes, might, someday, soon, たい, 近日
""")
POSITION = Cues("""
    concern, concerned, disagree, in favor, in favour, object to, opposed, prefer, prefers, recommend,
    suggest, support for, the goal, the plan, the problem, the risk, we need, we should, 反対, 懸念, 提案,
    方針, 課題, 賛成
""")
MUSING = Cues("""
    could, i don't think, i feel, i personally, i think, i understand, i worry, impressed, interesting,
    it'd be, would be, would have, かな, と思, とおも
""")
# Talk that only makes sense in the room: it answers someone, or points at something that was shown.
CROSS_TALK = Cues("""
    again, agree with, also, anyone, as a reminder, as far as, as i said, as well, continued from, curious,
    disagreeing with, follow up on, for example, for instance, going to show, good point, i like, i recall,
    i see, i'll give, i'm a fan, in that case, just said, keep in mind, like to hear, makes sense,
    mentioned above, my point, my two, no new ones, not necessarily, not sure, originally, other hand,
    over here, see below, slides earlier, some presentation, somebody, someone, talking about, that case,
    that one, that presentation, that's been, the above, the answer, the doc, the former, the latter,
    the link, the other, the phrasing, the point, the question, the same, the second, the slides, this one,
    to answer, to clarify, to respond to, too, want to add, wanted to, was asking, was saying,
    we discussed this, we talk about, will refer, wonder, wondering, you said, your point, うれしい, とかは,
    とはいえ, の件, 上記, 下記, 以下, 知りたい
""")
PRESENCE = Cues("""
    absent, be there, from the call, is here, is out, joined late, joined the call, joined the meeting,
    left early, left the call, left the meeting, not attend, not present, on holiday, on the call,
    on vacation, out sick, regrets, was here, was present, were present, 欠席, 遅刻
""")
