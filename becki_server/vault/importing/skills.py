"""An export's skills. One whose name the vault already has stays as the vault has it."""

from collections.abc import Sequence

from becki_core.model.exports import ALREADY_THERE, LEFT_OUT
from becki_core.model.own_skills import texts_of
from becki_core.model.skills import is_shipped
from becki_server.vault.importing.batch import STORED, Batch
from becki_server.vault.importing.records import SkillRecord
from becki_server.vault.skills import store_version, versions_of


def import_skills(batch: Batch, records: Sequence[SkillRecord]) -> None:
    for record in records:
        skill = record.skill
        if versions_of(batch.write, skill.name):
            batch.counts[ALREADY_THERE] += 1
        elif is_shipped(skill.name) or batch.rules.refuses(texts_of(skill), ()):
            batch.counts[LEFT_OUT] += 1
        else:
            store_version(
                batch.write, skill, record.version, batch.importer, record.source, record.stored_at
            )
            batch.counts[STORED] += 1
