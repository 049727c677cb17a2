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
