"""Answering a question: by a list, by a search, or by one after the other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from becki_server.accounts.caller import User
from becki_server.database.transactions import Database, VaultTransaction
from becki_server.language.models import Models
from becki_server.recall import lists
from becki_server.recall.filters import Condition, during
from becki_server.recall.question import Question, understand
from becki_server.recall.search import Answer, Moment, Search
from becki_server.vault.rows import StoredRow

_SURE_OF_AN_EVENT = 0.6


@dataclass(frozen=True)
class Inquiry:
    database: Database
    vault: int
    models: Models
    user: User
    question: Question
    # The caller's own. The question may add a period.
    filters: Sequence[Condition]
    favoured_project: int | None
    limit: int

    @property
    def conditions(self) -> list[Condition]:
        period, has_topic = self.question.period, not self.question.wants_list
        return [*self.filters, *([during(period, has_topic=has_topic)] if period else [])]

    def listed(self, transaction: VaultTransaction) -> list[StoredRow]:
        """The rows that the question asks for outright."""
        gather = lists.newest if self.question.wants_list else lists.named_outright
        return gather(transaction, self.question, self.user, self.conditions, self.limit)

    def answer(self, listed: list[StoredRow]) -> Answer:
        question = self.question
        # With no entry of the kind that was asked for, a passage may still tell of one.
        if question.wants_list and (listed or question.period or question.tasks.due):
            answer = Answer.of(listed)
        elif listed and not question.specifics.hashes:
            answer = self._with_items_in_other_words(listed)
        elif question.event:
            answer = self._around_the_event(listed)
        else:
            answer = self._run(self._search(), listed)
        return self._for_the_period(answer) if question.period else answer

    def _search(self) -> Search:
        conditions = [*self.conditions, *lists.not_ruled_out(self.question, self.user)]
        return Search(self.question, conditions, self.favoured_project, self.limit)

    def _run(self, search: Search, leading: Sequence[StoredRow] = ()) -> Answer:
        return search.run(self.database, self.vault, self.models, leading)

    def _with_items_in_other_words(self, listed: list[StoredRow]) -> Answer:
        question = self.question
        # A search would add those of other people.
        if question.tasks.owner or question.specifics.names:
            return Answer.of(listed)
        topic = understand(question.topic, self.user.now())
        conditions = [*self.conditions, *lists.asked_for(question, self.user)]
        return self._run(replace(self._search(), question=topic, conditions=conditions), listed)

    def _around_the_event(self, listed: list[StoredRow]) -> Answer:
        """The vault is asked when the event was, and believed only if it is sure."""
        event, search = self.question.event, self._search()
        assert event
        asking = replace(search, question=understand(event.what, self.user.now()), limit=1)
        found = asking.find(self.database, self.vault, self.models)
        verdict, hits = found.judge.judge(found.hits)
        if verdict != "found" or hits[0].coverage < _SURE_OF_AN_EVENT:
            return self._run(search, listed)
        row = hits[0].row
        moment = Moment(row.occurred_at, event.is_before, row.id)
        if event.wants_list:
            conditions = [*self.conditions, moment.condition]
            with self.database.vault(self.vault) as transaction:
                answer = Answer.of(
                    lists.newest(transaction, self.question, self.user, conditions, self.limit)
                )
        else:
            answer = self._run(replace(search, moment=moment), listed)
        day = row.occurred_at.astimezone(self.user.zone).date()
        note = f'"{event.phrase}" was counted from {day}, the date of {row.public_id}.'
        return replace(answer, note=note)

    def _for_the_period(self, answer: Answer) -> Answer:
        """What held at a time may have been said before it, and people misremember dates."""
        period = self.question.period
        assert period
        if answer.verdict != "found" and not self.question.wants_list:
            moment = Moment(period.end, is_before=True)
            other = self._run(replace(self._search(), conditions=self.filters, moment=moment))
            if other.verdict == "found" or (other.rows and not answer.rows):
                note = f'Nothing of "{period.phrase}" answers it, so all dates were searched.'
                return replace(other, verdict="unsure", note=note)
        note = f'Only "{period.phrase}" was searched; ask without it to search all dates.'
        return replace(answer, note=note)
