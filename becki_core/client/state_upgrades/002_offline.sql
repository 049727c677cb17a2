-- Writes that wait for their server, in order. A parked one has the reason in `problem`.
create table outbox (
    id integer primary key autoincrement,
    destination text not null,
    route text not null,
    labels text not null,
    queued_at real not null,
    failures integer not null default 0,
    problem text,
    body text not null
);

create index outbox_waiting on outbox (destination, id) where problem is null;

-- Whose entries the mirror holds, and how far it has followed their changes. At most one row.
create table mirror (
    destination text not null,
    cursor text not null,
    synced_at real,
    -- The times of its folders when every file was last seen to be there.
    stamp text
);

create table mirrored (
    row_id text primary key,
    source_id text,
    superseded_by text,
    -- Only while it is live.
    expires_at text,
    path text not null,
    is_written integer not null,
    terms text not null,
    row text not null
);

create index mirrored_by_source on mirrored (source_id) where source_id is not null;

create index mirrored_by_successor on mirrored (superseded_by) where superseded_by is not null;

create index mirrored_by_expiry on mirrored (expires_at) where expires_at is not null;

create index mirrored_unwritten on mirrored (is_written) where is_written = 0;
