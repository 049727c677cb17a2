alter table ledgers
    add column extractor text,
    add column reviewed bigint not null default 0,
    add column review_until bigint not null default 0,
    add column reviewed_at timestamptz,
    add column review_problem text;

alter table rows add column extractor text;

create table proposals (
    vault integer references vaults on delete cascade,
    older bigint,
    newer bigint,
    public_id text not null,
    type text not null,
    status text not null,
    likelihood smallint not null,
    reason text not null,
    created_at timestamptz not null default now(),
    decided_at timestamptz,
    primary key (vault, older, newer),
    unique (vault, public_id),
    foreign key (vault, older) references rows on delete cascade,
    foreign key (vault, newer) references rows on delete cascade
);
create index proposals_by_newer on proposals (vault, newer);

create table recalls (
    vault integer references vaults on delete cascade,
    "row" bigint,
    count integer not null,
    at timestamptz not null default now(),
    primary key (vault, "row"),
    foreign key (vault, "row") references rows on delete cascade
);

call confine_to_vault('proposals');
call confine_to_vault('recalls');
