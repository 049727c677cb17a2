-- Of a page, whose versions each have their own.
alter table earlier_wordings
    add column user_login text,
    add column agent text,
    add column occurred_at timestamptz,
    add column cites text[];
create index earlier_wordings_citing on earlier_wordings (vault, "row") where cites is not null;

-- It hangs on a row's terms, so that it goes when the row is reworded too.
create table page_findings (
    vault integer references vaults on delete cascade,
    "row" bigint,
    number integer,
    kind text not null,
    topic text,
    primary key (vault, "row", number),
    foreign key (vault, "row") references row_terms on delete cascade
);
call confine_to_vault('page_findings');
call veil('page_findings', 'exists (select from rows where rows.id = page_findings."row")');
