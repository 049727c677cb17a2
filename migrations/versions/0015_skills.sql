create table skills (
    vault integer references vaults on delete cascade,
    name text,
    version integer,
    digest text not null,
    source text,
    user_id integer not null,
    user_login text not null,
    stored_at timestamptz not null default now(),
    description text,
    size integer,
    files jsonb,
    primary key (vault, name, version)
);
call confine_to_vault('skills');
call veil('skills', 'not (select current_setting(''becki.is_inside'')::boolean)');
