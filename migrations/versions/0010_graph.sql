alter table tokens
    add column parent text references tokens on delete cascade,
    add column browser_session bytea references browser_sessions on delete cascade;
create index tokens_by_parent on tokens (parent);
create index tokens_by_browser_session on tokens (browser_session);

create table page_codes (
    hash bytea primary key,
    user_id integer not null references users on delete cascade,
    scopes text[] not null,
    vaults integer[],
    parent text references tokens on delete cascade,
    browser_session bytea references browser_sessions on delete cascade,
    expires_at timestamptz not null default now()
);
grant select, insert, update, delete on page_codes to becki_service;

create table graph_states (
    vault integer primary key references vaults on delete cascade,
    version integer not null,
    seen bigint not null default 0,
    counts jsonb not null default '{}'
);

create table graph_nodes (
    vault integer references vaults on delete cascade,
    "row" bigint,
    public_id text not null,
    project bigint not null,
    score integer not null,
    lead smallint not null default 0,
    is_orphan boolean not null default false,
    need smallint not null,
    primary key (vault, "row")
);
create index graph_nodes_by_public_id on graph_nodes (vault, public_id);
create index graph_nodes_by_rank on graph_nodes (vault, lead, score, "row");
create index graph_nodes_by_project on graph_nodes (vault, project, score, "row");
create index graph_nodes_by_need on graph_nodes (vault, need, score) where need > 0;

create table graph_edges (
    vault integer references vaults on delete cascade,
    "row" bigint,
    target bigint,
    type text,
    weight smallint,
    primary key (vault, "row", target, type)
);
create index graph_edges_by_target on graph_edges (vault, target);

create table graph_sketches (
    vault integer references vaults on delete cascade,
    "row" bigint,
    start integer not null,
    model text not null,
    is_dead_end boolean not null,
    bits bytea not null,
    primary key (vault, "row"),
    foreign key (vault, "row", start) references vectors (vault, "row", start) on delete cascade
);

call confine_to_vault('graph_states');
call confine_to_vault('graph_nodes');
call confine_to_vault('graph_edges');
call confine_to_vault('graph_sketches');
