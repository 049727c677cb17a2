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
