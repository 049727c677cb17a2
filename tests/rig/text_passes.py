"""Each pass that Becki makes over a text, once the text is out of its file."""

from becki_core.model import pages
from becki_core.model.guard.given_up import given_up
from becki_core.model.kinds import SourceKind
from becki_core.model.own_output import strip_own_output
from becki_core.model.quoting import quote
from becki_core.model.remotes import normalise_remote
from becki_core.model.secrets import blank_secrets
from becki_core.model.sources import Passage, Source, screen_source
from becki_core.model.terms import index_terms
from becki_core.model.text import clean_text, normalise
from becki_core.sources.conversations.off_record import asks_off_record
from becki_server.extraction.finding import Turn
from becki_server.extraction.meetings.speech import remarks_of
from becki_server.extraction.written.prose import commit_sentences, markdown_sentences
from becki_server.language.dates import find_due
from becki_server.language.names.finding import names_in
from becki_server.language.periods import find_period
from becki_server.language.sentences import chunk_spans
from becki_server.recall.code_question import read_question
from becki_server.recall.question import understand
from becki_server.vault.code_text import code_terms
from tests.rig.samples import NOW

# With something for each pass to find.
PROSE = """\
Use `httpx` instead of requests (#12)

* We tried Redis last week, but it was slow. Zoë will move src/van_№.py to [[Depot]] by Friday.
The password is in the safe, with the api key. Is that off the record, e.g. for 汇总?
It said {"row_id": "e_7k2m9x4q1f6za"} at https://van.example/a/b.git

"""

PASSES = {
    "cleaning": lambda text: normalise(clean_text(text)),
    "secret screen": blank_secrets,
    "own output": strip_own_output,
    "passages": lambda text: screen_source(Source(SourceKind.NOTE, "a", NOW, [Passage(text)])),
    "off the record": asks_off_record,
    "terms": index_terms,
    "code terms": lambda text: code_terms("van.py", None, text),
    "names": lambda text: list(names_in(text)),
    "page links": lambda text: (list(pages.links_in(text)), pages.outside_code(text, str.upper)),
    "quoting": quote,
    "remotes": normalise_remote,
    "sentences": lambda text: chunk_spans(text, 500),
    "commit prose": commit_sentences,
    "markdown prose": markdown_sentences,
    "speech": lambda text: remarks_of([Turn("Bob", text)]),
    "dead ends": given_up,
    "deadlines": lambda text: find_due(text, NOW),
    "periods": lambda text: find_period(text, NOW),
    "questions": lambda text: (understand(text, NOW), read_question(text)),
}
