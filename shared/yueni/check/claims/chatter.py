"""Tells greetings, refusals and other talk about the answer from what the answer asserts.

Only a clause that matches one of these patterns from end to end is passed over, so whatever is
not foreseen here gets checked.
"""

import re

from yueni.check.claims.wording import AUXILIARY, JAPANESE, has_verb

_SOURCE = (
    r"(?:(?:the|these|this|your|my) )?(?:(?:provided|given|available|supplied|retrieved|source) )?"
    r"(?:documents?|sources?|context|texts?|passages?|articles?|information|materials?|excerpts?)"
    r"(?: (?:you |that you )?(?:provided|given|available|above|shared|gave me|I have))?"
)
# The matter that a refusal or an offer names. "Why" and "that" would bring an assertion with them.
_MATTER = (
    r"(?: (?!why\b|that (?!in |from |based |with |using |(?:specific )?\w+ (?:anywhere )?"
    rf"(?:in|within|from|based on|using) {_SOURCE}$)\w+ \w+ \w)\S+)*"
)
_ENGLISH = (
    r"(?:hi|hello|hey|greetings|dear \w+|good (?:morning|afternoon|evening|day))",
    r"hi \w+|(?:hello|hey) (?:there|again|everyone)",
    r"sure(?: thing)?|certainly|of course|ok(?:ay)?|alright|great|no problem",
    r"you(?:'re| are) welcome",
    r"(?:that(?:'s| is) |what )?(?:an? )?(?:great|good|excellent|interesting) question",
    r"(?:many )?thanks?(?: you)?(?: (?:so|very) much)?"
    r"(?: for (?:asking|waiting|reaching out|contacting us|(?:your|the) (?:\w+ )?\w+))?",
    r"(?:I(?:'m| am|'d be| would be) )?(?:happy|glad) to (?:help|assist)(?: you)?(?: with th\w+)?",
    r"I can help(?: you)?(?: with th\w+)?",
    r"let me (?:explain|check|help|summari[sz]e|break \w+ down)(?: that)?",
    r"(?:I )?hope (?:this|that|it)(?: summary| answer| information)? "
    r"(?:helps|(?:is|was) (?:helpful|useful)|answers your question)",
    r"(?:I apologi[sz]e|apologies|(?:I'm )?sorry) for (?:the|any) (?:confusion|inconvenience)",
    r"no information is (?:available|given|provided)" + _MATTER,
    r"have a \w+ day|good luck|(?:best|kind) regards|regards|cheers|goodbye|best wishes",
    r"(?:please |just )?(?:let me know|(?:feel free|do(?:n't| not) hesitate) to "
    r"(?:ask|reach out|let me know|get in touch))(?!.*\d)" + _MATTER,
    r"(?:if|should) you(?:'d)? (?:\w+ ){1,5}(?:questions?|help|assistance|information|details?|else"
    r"|context|clarification|more)",
    r"(?:I(?:'m| am) )?(?:so |very )?(?:sorry|afraid)|I apologi[sz]e|apologies|unfortunately",
    r"as an AI(?: language model| assistant)?|I(?:'m| am) (?:just |only )?an AI(?: \w+){0,2}",
    r"(?:I'm afraid )?I(?: do(?:n't| not) (?:know|have (?:\w+ )?(?:access|information|details"
    r"|data|context))|(?:'m| am| was) (?:not sure|not certain|unsure)"
    r"|(?: can(?:'t|not)| could(?:n't| not)| did(?:n't| not)| do(?:n't| not)| won't|(?:'m| am| was)"
    r" (?:unable|not able) to| wasn't able to) (?:find|answer|help|assist|say|tell|determine"
    r"|provide|confirm|verify|locate|see|comment|share|give|do))" + _MATTER,
    rf"{_SOURCE} (?:do(?:es)?(?:n't| not) (?:say|mention|specify|state|contain|provide|include"
    r"|cover|give|address|answer)"
    r"|(?:contains?|gives?|provides?|ha(?:s|ve)) no (?:information|details))" + _MATTER,
    r"there(?:'s| is) (?:no|not enough) (?:information|mention)" + _MATTER,
    rf"(?:this|that|it)(?: information)? is(?:n't| not) \w+ (?:in|by) {_SOURCE}",
    rf"(?:according to|based on|from|per|in) {_SOURCE}",
    r"in (?:summary|short|conclusion|addition)|to (?:summari[sz]e|sum up|answer your question)",
    r"overall|additionally|also|furthermore|moreover|however|finally|note|summary|answer|tl;dr",
    r"(?:sources?|references?|citations?)(?: used)?|https?://\S+|\S+\.(?:pdf|md|txt|html?|docx?)",
)
_SOURCE_JA = (
    r"(?:ご?提供(?:された|いただいた)|与えられた|この|いただいた)?(?:資料|文書|文章|情報|記事|本文)"
)
# No clause ends inside it.
_MATTER_JA = r"(?:(?!です|ます|ました|であり|だが|ので|ため|けど|けれど|[たるい][がし]).)*"
_JAPANESE = (
    r"こんにちは|こんばんは|おはようございます|はじめまして|もちろん(?:です)?|お世話になっております",
    r"(?:承知|了解)(?:いた)?しました|かしこまりました|[わ分]かりました|以上です|(?:良い|いい)ご?質問ですね",
    r"(?:ご質問|お問い?合わ?せ|ご連絡)?(?:いただき|頂き)?(?:誠に)?(?:ありがとうございま(?:す|した))?",
    r"(?:どうぞ)?よろしくお願い(?:いた)?します|(?:ご質問に)?(?:お答え|ご?説明|ご?回答)(?:いた)?します",
    r"(?:ご?参考にな|お役に立て)(?:れば|りましたら|ましたら)(?:幸い|嬉しい|うれしい)です",
    r"(?:他|ほか|その他|さらに|何か)?に?も?(?:何か)?ご?(?:質問|不明な?点)(?:など)?が?(?:あれば|ありましたら|"
    r"ございましたら|(?:は|が)?(?:あり|ござい)ますか)?(?:いつでも|お気軽に|遠慮なく)*"
    r"(?:(?:お知らせ|お問い合わせ|お尋ね|お聞き|ご連絡|ご質問|聞いて)ください|どうぞ)?",
    r"(?:いつでも|お気軽に|遠慮なく)*(?:(?:お知らせ|お問い合わせ|お尋ね|お聞き|ご連絡|ご質問)ください|どうぞ)",
    r"(?:以下に)?(?:要約|ご?案内)(?:いた)?します|それでは|では|以下",
    r"(?:大変)?申し訳(?:あり|ござい)ません|すみません|恐れ入ります|残念ながら|あいにく",
    rf"{_MATTER_JA}(?:[わ分]かりません|[わ分]かりかねます|(?:お答え|回答|判断|お手伝い)"
    r"(?:すること[はが])?(?:でき|いたし|し)"
    r"(?:ません|かねます)|(?:情報|記載|記述|言及)[はが](?:あり|ござい|見つかり|見当たり|含まれてい)ません"
    r"|(?:記載さ|書か|言及さ)れて(?:い|おり)ません)(?:でした)?",
    rf"{_SOURCE_JA}(?:によると|によれば|に基づくと|では|には|からは)",
    r"(?:その|この)?ご?(?:質問|件|点)に(?:ついて)?は",
    r"また|さらに|なお|ただし|まとめると|要するに|結論として|回答|要約|出典|参考(?:文献|資料)?",
)
_CHATTER = re.compile("|".join(f"(?:{each})" for each in _ENGLISH + _JAPANESE), re.IGNORECASE)
_CLAUSE_END = re.compile(
    r"(?:[,;:!](?: |$)|[、：！]|(?<=[んす])が、?| ?[—–] ?| - "
    r"|(?<= )(?=(?:but|though|although|because"
    r"|since|so(?! much)|yet|which|while|given that|as (?:it|the)|except|beyond|other than) )"
    rf"|(?<= )(?=and (?:it|he|she|they|there|(?:\w+ ){{1,3}}{AUXILIARY})\b))"
    r"(?:(?:but|though|although|because|so|yet|and) )?"
)
_PRESENTING = re.compile(
    r"(?:here(?:'s| is| are)|below (?:is|are)|the following (?:is|are)) "
    r"(?!why|how)(?:what I (?:found|know)|(?P<what>[^:]*)):?$"
    r"|(?:(?P<what_ja>[^、]{0,30})は、?)?(?:以下|下記|次)の(?:とおり|通り)(?:です|となります|になります)$"
    r"|以下に(?P<what_below>[^、]{0,20})を(?:示|まとめ|ご?説明|ご?紹介)\w{0,5}ます$"
    r"|(?=.*(?:以下|下記|要点|概要|ポイント))(?:それでは)?(?:(?:以下|下記)(?:に|で|の(?:とおり|通り)))?"
    rf"(?:(?:{_SOURCE_JA}の)?(?:主な)?(?:要点|概要|ポイント|内容|詳細|回答|結果|手順)を)?"
    r"(?:以下に|簡単に|簡潔に|箇条書きで)*"
    r"(?:まとめ|示し|ご?(?:説明|紹介|案内|要約|整理)(?:いた)?し)ま(?:す|した)$"
    r"|the (?:key |main )?(?:points|details|steps|findings) are(?: as follows)?$",
    re.IGNORECASE,
)
_ASKING = re.compile(
    rf"(?!(?:did|do) you (?:know|reali[sz]e)|why)(?:{AUXILIARY}|what|which|who|when|where|how|any)"
    r"[^,;\d]*\?$|(?!.*(?:存[じ知]|知って))[^、\d]*(?:ますか|ですか|でしょうか)[。？?]?$",
    re.IGNORECASE,
)
_SUMMING_UP = re.compile(r"\b(?:summary|answer|overview|points|details|steps|findings|list)\b")
_STOPS = " .,:!。：！"


def asserted(sentence: str) -> str:
    """The sentence without the talk that opens and closes it. It is empty if that was all."""
    sentence = sentence.replace("’", "'")
    ends = [end for end in _CLAUSE_END.finditer(sentence) if end.start()]
    starts = [0, *(end.end() for end in ends)]
    stops = [*(end.start() for end in ends), len(sentence)]
    kept = [
        (start, stop)
        for start, stop in zip(starts, stops, strict=True)
        if not _is_chatter(sentence[start:stop].strip(_STOPS))
    ]
    if not kept:
        return ""
    start, stop = kept[0][0], kept[-1][1]
    rest = sentence[start : stop if sentence[stop:].strip(":： ") else None].strip()
    return "" if _ASKING.match(rest) else rest


def presented(sentence: str) -> str | None:
    """What a line such as "Here are the side effects:" announces, if that is all that it does."""
    match = _PRESENTING.match(sentence.rstrip(_STOPS))
    if not match:
        return None
    what = match["what"] or match["what_ja"] or match["what_below"] or ""
    if JAPANESE.search(sentence):
        return None if has_verb(what) else what
    # With no colon, as in "Here is the oldest bridge in Norway", it may be the answer itself.
    announces = sentence.endswith(":") or not what or _SUMMING_UP.search(what)
    return what if announces and not has_verb(what) else None


def _is_chatter(clause: str) -> bool:
    return not any(map(str.isalnum, clause)) or bool(_CHATTER.fullmatch(clause))
