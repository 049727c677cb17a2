-- The tools whose conversations are followed. Times are seconds since 1970.
create table followed_tools (
    tool text primary key,
    -- As it was when the tool was switched on: a service does not see the shell's variables.
    folder blob not null,
    -- A conversation that ended before this is left alone.
    since real not null,
    switched_at real not null
);

-- Each transcript as it was last read.
create table transcripts (
    tool text references followed_tools on delete cascade,
    path blob,
    stamp text not null,
    read_at real not null,
    problem text,
    primary key (tool, path)
);

-- How much of each conversation has been sent, and to which vault and project. It holds no text.
create table conversations (
    ref_hash blob primary key,
    vault text not null,
    project text not null,
    updated_at real not null,
    seen_at real not null,
    marks blob not null
);

-- The conversations that went off the record, and when.
create table off_record (ref_hash blob primary key, since real not null);

create table pauses (began_at real primary key, ended_at real);
