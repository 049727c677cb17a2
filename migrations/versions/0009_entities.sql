create table mentions (
    vault integer references vaults on delete cascade,
    "row" bigint,
    key text collate "C",
    short text collate "C",
    name text not null,
    kind text not null,
    in_entry boolean not null,
    primary key (vault, "row", key)
);
create index mentions_by_key on mentions (vault, key, in_entry, "row");
create index mentions_by_short on mentions (vault, short, in_entry, "row") where short is not null;

call confine_to_vault('mentions');

create index rows_live on rows (vault, kind, inferred, occurred_at, id)
    where status in ('open', 'current') and kind not in ('passage', 'code');
create index rows_live_by_project on rows (vault, project, kind, inferred, occurred_at, id)
    where status in ('open', 'current') and kind not in ('passage', 'code');
create index rows_pinned on rows (vault, occurred_at, id) where pinned;
create index rows_events on rows (vault, project, occurred_at, id)
    where kind = 'passage' and position = 0;
create index changes_changed on changes (vault, number) where action = 'changed';
