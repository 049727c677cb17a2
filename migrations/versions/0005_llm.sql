create table llm_usage (
    vault integer primary key references vaults on delete cascade,
    day date,
    calls integer not null default 0,
    failures integer not null default 0,
    paused_until timestamptz,
    problem text,
    busy_until timestamptz,
    seen bigint not null default 0
);

create table llm_readings (
    vault integer references vaults on delete cascade,
    "row" bigint,
    occurred_at timestamptz not null default now(),
    wording integer not null,
    is_read boolean not null default false,
    failures smallint not null default 0,
    primary key (vault, "row"),
    foreign key (vault, "row") references rows on delete cascade
);
create index llm_readings_unread on llm_readings (vault, occurred_at) where not is_read;

call confine_to_vault('llm_usage');
call confine_to_vault('llm_readings');

create table embedding_models (
    name text primary key,
    label text not null,
    witness bytea not null
);

grant select, insert on embedding_models to becki_service;
