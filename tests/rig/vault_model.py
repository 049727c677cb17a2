"""A vault of stated entries as the manual describes it. It shares no code with the product."""

from copy import deepcopy
from dataclasses import dataclass, field, replace

LIVE = ("open", "current")


class ConflictError(Exception):
    """The vault must refuse, and change nothing."""


def folded(text):
    return " ".join(text.casefold().split())


def first_status(kind):
    return "open" if kind in ("commitment", "open_loop") else "current"


@dataclass(frozen=True)
class Entry:
    kind: str
    project: str
    content: str
    status: str
    superseded_by: str | None = None
    wordings: tuple = ()

    @property
    def says(self):
        return self.kind, self.project, folded(self.content)


@dataclass
class Proposal:
    type: str
    older: str
    newer: str
    status: str = "pending"
    # Neither row has been reworded since.
    still_fits: bool = True


@dataclass
class Vault:
    entries: dict = field(default_factory=dict)
    proposals: dict = field(default_factory=dict)
    forgotten_ids: set = field(default_factory=set)
    forgotten_texts: set = field(default_factory=set)
    merged_ids: dict = field(default_factory=dict)

    def live(self):
        return [own for own, entry in self.entries.items() if entry.status in LIVE]

    def pending(self):
        return {own: p for own, p in self.proposals.items() if p.status == "pending"}

    def shown(self, row_id):
        own = self.entries[row_id]
        replaces = {i for i, older in self.entries.items() if older.superseded_by == row_id}
        disputed = ("supersede", row_id) in [(p.type, p.older) for p in self.pending().values()]
        return own.kind, own.project, own.content, own.status, own.superseded_by, replaces, disputed

    def twin(self, entry):
        """The live entry that says just the same."""
        return next((own for own in self.live() if self.entries[own].says == entry.says), None)

    def chain(self, row_id):
        """The entry, and all that came to supersede it."""
        return [row_id, *self.chain(self.entries[row_id].superseded_by)] if row_id else []

    def change(self, row_id, **fields):
        before = self.entries[row_id]
        after = replace(before, **fields)
        if after.status in LIVE and self.twin(after) not in (None, row_id):
            raise ConflictError
        self.entries[row_id] = after
        for proposal in self.proposals.values():
            if after != before and row_id in (proposal.older, proposal.newer):
                proposal.status = "lapsed" if proposal.status == "pending" else proposal.status
                proposal.still_fits &= after.wordings == before.wordings

    def resolve(self, row_id, superseded_by=None):
        is_taken = self.entries[row_id].superseded_by not in (None, superseded_by)
        if is_taken or row_id in self.chain(superseded_by):
            raise ConflictError
        status = "superseded" if superseded_by else "resolved"
        self.change(row_id, status=status, superseded_by=superseded_by)

    def reopen(self, row_id):
        self.change(row_id, status=first_status(self.entries[row_id].kind), superseded_by=None)

    def update(self, row_id, **fields):
        before = self.entries[row_id]
        after = replace(before, **fields)
        if (after.kind, after.content) != (before.kind, before.content):
            fields["wordings"] = (*before.wordings, before.content)
        if before.status in LIVE:
            fields["status"] = first_status(after.kind)
        self.change(row_id, **fields)

    def forget(self, row_id):
        gone = self.entries.pop(row_id)
        self.forgotten_ids.add(row_id)
        self.forgotten_texts |= {folded(text) for text in (gone.content, *gone.wordings)}
        for own, entry in self.entries.items():
            if entry.superseded_by == row_id:
                self.entries[own] = replace(entry, superseded_by=gone.superseded_by)
        self.proposals = {
            i: p for i, p in self.proposals.items() if row_id not in (p.older, p.newer)
        }

    def decide(self, proposal_id, action):
        proposal = self.proposals[proposal_id]
        status = {"approve": "approved", "reject": "rejected", "undo": "pending"}[action]
        if proposal.status == status:
            return
        if proposal.status == "lapsed" or "pending" not in (proposal.status, status):
            raise ConflictError
        older = self.entries[proposal.older]
        successor = None if proposal.type == "resolve" else proposal.newer
        if action == "approve":
            self.resolve(proposal.older, successor)
        elif proposal.status == "approved":
            ending = ("superseded" if successor else "resolved", successor)
            if older.status not in LIVE and (older.status, older.superseded_by) != ending:
                raise ConflictError
            self.reopen(proposal.older)
        proposal.status = status
        self.lapse_if_late(proposal)

    def lapse_if_late(self, proposal):
        stands = proposal.still_fits and {proposal.older, proposal.newer} <= set(self.live())
        if proposal.status == "pending" and not stands:
            proposal.status = "lapsed"

    def export(self):
        return deepcopy(self)

    def take_in(self, export):
        """It adds, and what the vault has stays as it is."""
        for row_id in sorted(export.entries, key=lambda own: len(export.chain(own))):
            entry = export.entries[row_id]
            is_known = row_id in (*self.entries, *self.merged_ids, *self.forgotten_ids)
            if is_known or folded(entry.content) in self.forgotten_texts:
                continue
            if entry.status in LIVE and (twin := self.twin(entry)):
                self.merged_ids[row_id] = twin
            else:
                self.entries[row_id] = replace(entry, superseded_by=self.here(entry.superseded_by))
        for own, proposal in export.proposals.items():
            self.propose(own, proposal)
        self.merged_ids = export.merged_ids | self.merged_ids
        self.forgotten_ids |= export.forgotten_ids - self.entries.keys()

    def propose(self, proposal_id, proposal):
        """A pair has one proposal at most."""
        older, newer = self.here(proposal.older), self.here(proposal.newer)
        is_new = all((p.older, p.newer) != (older, newer) for p in self.proposals.values())
        if older and newer and older != newer and is_new:
            self.proposals.setdefault(proposal_id, replace(proposal, older=older, newer=newer))
            self.lapse_if_late(self.proposals[proposal_id])

    def here(self, row_id):
        """The entry that stands for an export's."""
        return next(
            (own for own in (row_id, self.merged_ids.get(row_id)) if own in self.entries), None
        )
