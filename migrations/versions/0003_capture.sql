alter table ledgers
    add column rule_changes bigint not null default 0,
    add column code_rows bigint not null default 0,
    add column code_terms bigint not null default 0;

alter table sources
    add column modified_at timestamptz,
    add column lineage text,
    add column branch text,
    add column folder text,
    add column digest text,
    add column followed boolean not null default false;
create index sources_by_folder on sources (vault, folder, ref) where folder is not null;
create index sources_by_change on sources (vault, modified_at) where kind = 'conversation';

alter table tombstones add column at timestamptz not null default now();

alter table rows add column ref text, add column speaker text;

create table rules (
    vault integer references vaults on delete cascade,
    kind text,
    value text,
    project bigint,
    primary key (vault, kind, value),
    foreign key (vault, project) references projects on delete cascade
);

create table tree_heads (
    vault integer references vaults on delete cascade,
    project bigint,
    kind text,
    commit text not null,
    committed_at timestamptz not null default now(),
    primary key (vault, project, kind),
    foreign key (vault, project) references projects on delete cascade
);

create table note_versions (
    vault integer references vaults on delete cascade,
    hash bytea,
    project bigint not null,
    primary key (vault, hash),
    foreign key (vault, project) references projects on delete cascade
);

create table code_postings (
    vault integer references vaults on delete cascade,
    term text collate "C",
    "row" bigint,
    frequency integer not null,
    length integer not null,
    primary key (vault, term, "row") include (frequency, length)
);

create table code_vectors (
    vault integer references vaults on delete cascade,
    "row" bigint,
    start integer,
    model text not null,
    embedding halfvec not null,
    primary key (vault, "row", start),
    foreign key (vault, "row") references rows on delete cascade
);
alter table code_vectors alter embedding set storage plain;

call confine_to_vault('rules');
call confine_to_vault('tree_heads');
call confine_to_vault('note_versions');
call confine_to_vault('code_postings');
call confine_to_vault('code_vectors');
