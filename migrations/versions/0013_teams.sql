create table vault_invitations (
    id text primary key,
    hash bytea not null unique,
    vault integer not null,
    role text not null check (role in ('owner', 'writer', 'reader')),
    invited_by integer not null,
    used_by integer,
    expires_at timestamptz not null default now(),
    foreign key (invited_by, vault) references memberships on delete cascade,
    foreign key (used_by, vault) references memberships on delete cascade
);
create index vault_invitations_by_vault on vault_invitations (vault);
grant select, insert, update, delete on vault_invitations to becki_service;

alter table oauth_consents add column vaults integer[];

create table moves (
    user_id integer,
    project bigint,
    origin integer,
    target integer not null,
    since timestamptz not null default now(),
    reached bigint,
    primary key (user_id, project, origin),
    foreign key (user_id, origin) references memberships on delete cascade,
    foreign key (user_id, target) references memberships on delete cascade
);
grant select, insert, update, delete on moves to becki_service;

create table placements (
    vault integer references vaults on delete cascade,
    project bigint,
    target integer not null,
    may_write boolean not null,
    primary key (vault, project),
    foreign key (vault, project) references projects on delete cascade
);
call confine_to_vault('placements');
call veil('placements', 'exists (select from projects where projects.id = placements.project)');

create table kept_personal (
    vault integer references vaults on delete cascade,
    id bigint,
    primary key (vault, id)
);
call confine_to_vault('kept_personal');
