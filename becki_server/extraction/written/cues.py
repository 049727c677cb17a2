"""Families of phrases that hint at a sentence's kind. The heads learn what each is worth."""

import re

from becki_server.language.calendar_words import WEEKDAY

_WORK = (
    r"(?:add|address|backport|clean|come back|convert|deal|delete|do|document|drop|enable|finish"
    r"|fix|follow|handle|implement|investigate|look|migrate|move|port|re-?enable|refactor|remove"
    r"|rename|replace|revert|revisit|rewrite|send|switch|tackle|tidy|update|upgrade|write)"
)
_CHANGE = r"(?:commit|pr|pull request|patch|change|changeset|mr|release|version|step|work|ticket)"
_UNDO = r"(?:remov|revert|drop|delet|re-?enabl|re-?add|restor|und|unpin|switch)\w+"
_DAY = rf"(?:{WEEKDAY}|tomorrow|tonight)"

_CUE_PHRASES = {
    "decided": r"decided|decision(?::| (?:is|was|to))|agreed|consensus|settled on|landed on",
    "chose": r"chose|chosen|opt(?:ed|ing)|we opt|picked|(?:went|going|go|stick(?:ing)?) with",
    "we_chose": r"(?:^|(?:we|i)(?:'ve| have)? )(?:decided|chose|chosen|opted|agreed|picked)",
    "over": r"(?:cho+se|chosen|pick|prefer|favou?r)\w* (?:\S+ ){1,4}over",
    "instead": r"instead|rather than|in place of|as opposed to",
    "favour": r"in favou?r of|favou?rs?|prefer\w*|(?:i|we)(?:'d| would) rather",
    "switch": r"(?:switch|migrat)\w* (?:\S+ ){0,3}(?:from|over)|switch\w* to|adopt\w*"
    r"|mov\w+ (?:away )?from|standardi[sz]\w+",
    "from_to": r"(?:switch|migrat)\w* (?:\S+ ){0,6}from|away from"
    r"|(?:mov|chang|convert|port)\w* (?:\S+ ){0,4}from (?:\S+ ){1,5}to",
    "replace": r"(?:replac|swap)\w* .{1,60} (?:with|by|for)",
    "withdraw": r"(?:drop|remov|stop|end)\w* (?:\S+ ){0,3}support\w*|deprecate|retire|get rid of"
    r"|no longer (?:support|ship|accept|maintain|publish)|stop (?:using|\w+ing)|only support"
    r"|(?:not|won't) support",
    "policy": r"from now on|going forwards?|(?:our|a|of) (?:policy|convention)|source of truth"
    r"|forbid|ban|mandatory|minimum (?:\S+ ){0,2}version|opt-in|by default|the default",
    "deliberate": r"deliberate\w*|intentional\w*|on purpose|purposely|by design",
    "alternative": r"alternative\w*|(?:an)?other option|considered|thought about|rejected"
    r"|(?:we|one|i) could (?:have|also|\w+ .{1,80}but)",
    "trade": r"trade-?offs?|worth|downside|outweighs?|justif\w+|acceptable|we accept|in exchange"
    r"|at the (?:cost|expense)",
    "better": r"(?:better|simpler|safer|cleaner|easier|wiser|best|cheaper) (?:to|than|fit)"
    r"|makes? (?:more |no )?sense|no point",
    "upkeep": r"(?:un)?maintain(?:ed|ing|able|ability)|(?:to|than) maintain|maintenance"
    r"|burden|upkeep|complexity|end of life|eol|nobody",
    "want": r"(?:we|i) (?:do not |don't )?want",
    "approach": r"approach|strategy",
    "reason": r"because|since|so that|so we|as (?:it|they|we|the|this|that)|to (?:avoid|keep)"
    r"|due to|the reason|which (?:is|makes|means)",
    "we_tried": r"(?:^|(?:i|we)(?:'ve)? (?:\w+ )?|was |were )(?:tried|attempted|experimented"
    r"|trialled)|experiment|(?:first|earlier|previous|initial|original|our|my) (?:attempt|approach"
    r"|plan|idea)|(?:had )?hoped",
    "at_first": r"initially|originally|at first",
    "gave_up": r"(?:gave|given|giving) up|give up on|abandon\w*|dead end|scrap(?:ped)?|ditch\w*"
    r"|backfired|no luck|without success|unsuccessful",
    "went_back": r"revert\w*|roll(?:ed|ing)? ?back|back(?:ed|ing)? (?:\w+ )?out|undo|reinstate"
    r"|(?:go|going|went|switch\w*|mov\w+|put|bring) (?:\w+ ){0,3}back|back to|downgrade",
    "no_gain": r"(?:\w+n't|not|never) (?:\w+ |seem to (?:have )?)?(?:work|help|fix|solve|pan"
    r"|scale)\w*|worse"
    r"|no (?:\w+ )?(?:difference|improvement|effect|faster)|(?:couldn't|could not) (?:get|make)",
    "harm": r"br(?:oke|oken|eaks?|eaking)|caus(?:ed|es|ing)|regress\w+|fail\w*|crash\w*|slower"
    r"|too \w+|problems?|issues|flaky|unreliable|incompatible",
    "turned_out": r"turn(?:s|ed) out|proved|after all|in practice|in hindsight|unfortunately",
    "but": r"but|however|although|though",
    "i_will": r"i(?:'ll| will| shall)|i(?:'m| am) (?:going|planning) to|i promise",
    "we_will": r"we(?:'ll| will)|we(?:'re| are) (?:going|planning) to",
    "bare_will": r"^will \w+",
    "will": r"will|\w+'ll|going to",
    "will_work": rf"(?:will|\w+'ll|going to) (?:\w+ )?{_WORK}",
    "will_be_done": r"(?:will|to) be (?:\w+ )?(?:added|addressed|removed|done|fixed|handled|dropped"
    r"|replaced|reverted|cleaned|converted|deleted|implemented|moved|updated)|(?:will|to) follow",
    "plan": r"(?:plan|intend)(?:s|ning)? to|the plan is|next step|next up|more to come",
    "later_change": r"(?:later|next|future|subsequent|separate|following|upcoming|another"
    rf"|follow[- ]?up) (?:\w+ )?{_CHANGE}(?:e?s)?|(?:in|as) a follow[- ]?up|a follow[- ]?up will",
    "later": r"later|soon|shortly|separately|afterwards|once|after",
    "deadline": rf"{_DAY}|(?:next|this) (?:week|month|sprint|quarter)|by (?:the )?end of",
    "todo": r"^(?:todo|fixme|xxx|tbd)|(?:todo|fixme)(?=:)|(?:still|left) to do|remaining work"
    r"|open (?:question|problem)|known (?:issue|bug|limitation|problem)",
    "for_now": r"for now|for the (?:moment|time being)|in the meantime|short[- ]term|interim",
    "temporary": r"temporarily|temp(?:orary)? (?:\w+ )?(?:fix|hack|workaround|measure|solution)"
    r"|is (?:\w+ )?temporary|stop-?gap|band-?aid|quick and dirty",
    "workaround": r"work(?:s|ing)?[- ]?around|hack\w*|papers? over|hard-?cod\w+|placeholders?",
    "until": r"until|pending|while we|blocked (?:on|by)|waiting (?:for|on)",
    "disabled": r"(?:disabl|skip|ignor|silenc|suppress|quarantin|pin)\w*|comment(?:ed)? out",
    "not_yet": r"yet|so far",
    "still": r"still|remains?",
    "unfinished": r"untested|incomplete|unfinished|unresolved|partial fix|not (?:ideal|implemented)"
    r"|(?:\w+n't|not) (?:been )?(?:tested|verified|handled?|address|cover)|limitation",
    "unknown": r"not (?:\w+ )?(?:sure|clear)|unclear|unsure|no idea|mystery|some (?:\w+ )?reason"
    r"|(?:\w+n't|not) (?:yet )?(?:know|understand|figured)|investigat\w+",
    "someday": r"at some point|eventually|in (?:the )?future|long(?:er)?[- ](?:term|run)|ideally"
    r"|revisit\w*|left (?:for|as)|future work|(?:proper|real|right|better) (?:fix|solution)",
    "needs": r"needs? (?:more|further|a proper|to be)|(?:will|'ll|still|may|might) (?:need|want)"
    r"|we (?:should|ought)|should (?:probably|be)",
    "done_now": r"now that|no longer (?:need|necess|used)\w*|any ?more|(?:we|is|are|it|will) now",
    "past_fault": r"previously|used to|(?:was|were) \w+ing|before this",
    "routine": r"^(?:fix|add|updat|bump|renam|document|refactor|clarif|correct|improv|clean)\w*",
    "condition": r"if|when|otherwise|unless",
    "tooling": r"dependenc(?:y|ies)|librar(?:y|ies)|crates?|gems?|framework|toolchain|vendor\w*"
    r"|upstream|third[- ]party|licen[cs]e|database|compilers?|platforms?|provider|protocol",
    "code": r"variables?|functions?|methods?|helpers?|renam\w+|param\w*|arg(?:ument)?s?|structs?"
    r"|imports?|comments?|class(?:es)?|macros?|pointers?|callers?|wording|typos?|lint\w*",
    "tests": r"tests?|specs?|assert\w*|fixtures?",
    "scope": r"out of scope|non-goal|(?:likely |will )never|never will"
    r"|no plans? to|won't (?:be )?fix"
    r"|(?:not|\w+n't) (?:\w+ ){0,2}worth|decided (?:not|against)",
    "unchanged": r"unchanged|unaffected|as before|still (?:works?|pass\w*|runs?|appl\w+|uses?)"
    r"|preserv\w+|stays?|continues? to",
    "now_does": r"now \w+s|^this (?:commit|change|patch|pr|adds|fixes|makes|ensures|means)",
    "reports_fault": r"instead of (?:\w+ing|an? error)|(?:was|were|is|are) (?:not )?being"
    r"|incorrect\w*|wrong\w*|bug|accident\w*|mistake\w*",
    "hedge": r"maybe|perhaps|might|could|would|possibly|probably",
    "opinion": r"i (?:think|feel|felt|believe|guess)|seem(?:s|ed)",
    "i": r"i|my",
    "we": r"we|our|let's",
    "pain": r"pain\w*|annoy\w+|nois[ey]|confus\w+|buggy|fragile|brittle|bloat\w*|heavy|slow"
    r"|dead|useless|pointless|never (?:really )?worked|not needed|overkill",
    "removes": r"^(?:remov|drop|delet|disabl|kill|stop|don't|do not|no longer)\w*",
    "requires": r"^(?:requir|enforc|disallow|reject|ban|use|default to|mov|migrat)\w*",
    "deprecates": r"deprecat\w+",
    "never_worked": r"never (?:\w+ ){0,3}work\w*|unsuitable|unusable|unworkable"
    r"|(?:in)?tended effect",
    "short_of": r"(?:not|\w+n't|no|nothing|none) (?:\S+ ){0,9}\(?yet",
    "still_needs": r"still (?:\w+ )?(?:needs?|missing|broken|todo|to be|have to|has to|unclear)",
    "still_wrong": r"still (?:\w+ ){0,2}(?:\w+n't|not|fail\w*|wrong|problems?|issues?|bugs?|flaky"
    r"|lacks?|gaps?|wip|race)|there (?:is|are) still|(?:stays?|remains?) (?:broken|open|unsolved)"
    r"|(?:does not|doesn't|won't) (?:\w+ )?(?:fix|solve|address) the (?:underlying|root|real"
    r"|actual)",
    "awaits": r"until (?:we|i|someone|upstream|they|support)|while we (?:wait|figure|investigate"
    r"|work)"
    r"|until (?!now|then|recently)(?:\S+ ){1,8}(?:fix\w*|releas\w+|resolved|merged|supports?"
    r"|lands?|ready|available)"
    r"|(?:waiting|wait) (?:for|on) (?:\S+ ){0,3}(?:upstream|fix|release)",
    "undo_later": rf"(?:can|should|could|must) (?:\w+ ){{0,2}}{_UNDO} (?:\S+ ){{0,5}}(?:once|when"
    r"|after)"
    rf"|^(?:once|when) .{{1,120}} (?:can|should|could|need to) (?:\w+ ){{0,2}}{_UNDO}",
    "work_left": r"needs? (?:\w+ )?(?:more|further) (?:\w+ )?(?:work|test\w*|thought|investigation)"
    r"|(?:needs?|(?:we|i) should|should(?= be)|ought) (?:\w+ ){0,3}(?:fix(?:ed|ing)?|re-?(?:work"
    r"|visit|think|writ)\w*"
    r"|look(?:ed)? into|investigat\w+|figure out|find a|improved|solved?)"
    r"|more (?:work|testing) (?:\w+ ){1,2}(?:needed|required|done)",
    "put_off": r"(?:le(?:ft|ave|aving)|deal with|fix(?:ed)?) (?:\S+ ){0,5}(?:later|follow-?up|todo"
    r"|separately|another (?:day|time))|(?:separate|different) (?:issue|problem)|punt\w*|postpon\w+"
    r"|down the (?:line|road)|at this time",
    "test_off": r"^(?:\w+ly )?(?:disabl|skip|xfail|comment out|quarantin)\w* (?:\S+ ){0,5}(?:test"
    r"|spec)\w*"
    r"|(?:tests?|specs?) (?:is|are) (?:\w+ )?(?:disabled|commented out|marked (?:as )?pending)",
    "weighed": r"(?:seem(?:s|ed)?|felt|feels?|think|thought) (?:\S+ ){0,3}(?:better|best|safer"
    r"|simpler"
    r"|cleaner|easier|logical|sensible|preferable|more \w+)|(?:i|we)(?:'d| would)? (?:prefer"
    r"|rather)"
    r"|makes? (?:more )?sense to|(?:it is|it's) (?:better|safer|best|simpler|preferable) to",
    "refrains": r"(?:specifically|deliberately|intentionally|purposely) (?:\w+ )?(?:\w+n't|not"
    r"|avoid\w*)"
    r"|(?:not|\w+n't) (?:intend|plan) to|(?:will not|won't) (?:be )?support\w*",
}
_CUES = {name: re.compile(rf"\b(?:{phrases})\b") for name, phrases in _CUE_PHRASES.items()}
# A linear model cannot see that two cues mean more together than apart.
_CUE_PAIRS = [
    *((choice, "reason") for choice in ("instead", "switch", "replace", "withdraw", "favour")),
    *((attempt, "harm") for attempt in ("we_tried", "went_back", "at_first", "turned_out")),
    *(("will", when) for when in ("later_change", "later", "deadline", "condition")),
    ("we_tried", "but"),
    ("at_first", "but"),
    ("alternative", "but"),
    ("disabled", "until"),
    ("workaround", "until"),
    ("workaround", "done_now"),
    *((choice, "tooling") for choice in ("instead", "switch", "replace", "withdraw", "favour")),
    *((choice, "code") for choice in ("instead", "switch", "replace", "favour", "chose")),
    ("we_chose", "reason"),
    ("we_chose", "instead"),
    ("we_tried", "no_gain"),
    ("went_back", "no_gain"),
    ("someday", "needs"),
    ("deprecates", "favour"),
    ("removes", "code"),
]


def cues_in(text: str) -> set[str]:
    """`text` is in lower case."""
    cues = {name for name, pattern in _CUES.items() if pattern.search(text)}
    return cues | {f"{first}+{second}" for first, second in _CUE_PAIRS if {first, second} <= cues}
