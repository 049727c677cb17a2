alter table vaults add column sealed boolean not null default false;

alter table memberships add column name text;
update memberships set name = vaults.name from vaults where vaults.id = memberships.vault;
alter table memberships alter column name set not null;
create unique index memberships_by_name on memberships (user_id, name);
create index memberships_by_vault on memberships (vault);

create table routes (
    user_id integer,
    kind text,
    value text,
    vault integer not null,
    primary key (user_id, kind, value),
    foreign key (user_id, vault) references memberships on delete cascade
);
grant select, insert, update, delete on routes to becki_service;

create table project_folders (
    vault integer references vaults on delete cascade,
    folder text,
    project bigint not null,
    primary key (vault, folder),
    foreign key (vault, project) references projects on delete cascade
);
call confine_to_vault('project_folders');

-- A role of its own, so that a user with no sealed vault pays nothing for the policies below.
do $$
begin
    if to_regrole('becki_veiled') is null then
        create role becki_veiled nologin nosuperuser nobypassrls in role becki_memory;
    end if;
    if not (select rolsuper from pg_roles where rolname = current_user) then
        execute format('grant becki_veiled to %I', current_user);
    end if;
exception when duplicate_object or unique_violation then
    null;
end
$$;

create procedure veil(name text, visible text) language plpgsql as $$
begin
    execute format(
        'create policy veil on %I as restrictive for select to becki_veiled using (%s)',
        name,
        visible
    );
end
$$;
revoke all on procedure veil from public;

do $$
declare
    inside text := '(select current_setting(''becki.is_inside'')::boolean)';
    -- Inside a seal only its projects are seen, and outside only the others.
    seen text := format(
        '(coalesce(%%I, 0) = any((select current_setting(''becki.sealed''))::bigint[])) = %s',
        inside
    );
    of_row text := 'exists (select from rows where rows.id = %I.%I)';
    name text;
begin
    call veil('rows', format(seen, 'project') || ' or (project is null and kind = ''preference'')');
    call veil('projects', format(seen, 'id'));
    foreach name in array array[
        'project_aliases', 'project_folders', 'sources', 'rules', 'activity', 'graph_nodes'
    ] loop
        call veil(name, format(seen, 'project'));
    end loop;
    foreach name in array array['mentions', 'row_terms', 'labels', 'earlier_wordings'] loop
        call veil(name, format(of_row, name, 'row'));
    end loop;
    call veil(
        'proposals',
        format(of_row, 'proposals', 'older') || ' and ' || format(of_row, 'proposals', 'newer')
    );
end
$$;
