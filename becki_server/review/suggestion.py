"""What a judge makes of two rows."""

from dataclasses import dataclass

from becki_core.model.proposals import ProposalType
from becki_server.vault.rows import StoredRow


@dataclass(frozen=True)
class Suggestion:
    type: ProposalType
    # By `occurred_at`. The newer may be a commit's passage, where that finishes an open item.
    older: StoredRow
    newer: StoredRow
    # From 0 to 1, on one scale for all types.
    likelihood: float
    # A sentence for the user, which takes words from no other row than these two.
    reason: str
