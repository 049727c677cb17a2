-- The routing rule that was to take a queued entry, as JSON.
alter table outbox add column routed_by text;

-- One row for each vault that the mirror follows, by the user's name for it.
create table feeds (
    vault text primary key,
    destination text not null,
    cursor text not null,
    synced_at real,
    -- The times of the mirror's folders when every file was last seen to be there.
    stamp text
);

insert into feeds select 'personal', * from mirror;

drop table mirror;

alter table mirrored rename to mirrored_before;

-- An id may be in two vaults: after an import, or while its row is being moved.
create table mirrored (
    vault text,
    row_id text,
    source_id text,
    superseded_by text,
    -- Only while it is live.
    expires_at text,
    path text not null,
    is_written integer not null,
    terms text not null,
    row text not null,
    primary key (row_id, vault)
);

insert into mirrored select 'personal', * from mirrored_before;

drop table mirrored_before;

create index mirrored_by_source on mirrored (source_id) where source_id is not null;

create index mirrored_by_successor on mirrored (superseded_by) where superseded_by is not null;

create index mirrored_by_expiry on mirrored (expires_at) where expires_at is not null;

create index mirrored_unwritten on mirrored (is_written) where is_written = 0;
