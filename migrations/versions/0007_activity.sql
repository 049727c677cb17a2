create table activity (
    vault integer references vaults on delete cascade,
    user_id integer,
    at timestamptz default now(),
    public_id text not null,
    agent text,
    tool text not null,
    action text not null,
    verdict text,
    count integer not null,
    row_ids text[] not null,
    project bigint,
    source_kind text,
    primary key (vault, user_id, at),
    foreign key (vault, project) references projects on delete cascade
);

create table activity_days (
    vault integer references vaults on delete cascade,
    user_id integer,
    day date,
    reads integer not null,
    writes integer not null,
    primary key (vault, user_id, day)
);

call confine_to_vault('activity');
call confine_to_vault('activity_days');
