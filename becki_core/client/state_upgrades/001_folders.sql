-- The folders that the user named, in which repositories and notes are looked for.
create table roots (path blob primary key);

-- Each repository or notes folder. A removed one stays listed, so that it is not found again.
create table folders (
    path blob primary key,
    kind text not null,
    project text not null,
    removed integer not null default 0,
    commits integer not null default 0,
    commits_read integer not null default 0,
    notes integer not null default 0,
    code_files integer not null default 0,
    problem text
);

-- How far a folder has been read, by the name of what was read.
create table cursors (
    folder blob references folders on delete cascade,
    name text,
    value text not null,
    primary key (folder, name)
);

-- Each note as it was last sent, and each file that was left out.
create table files (
    folder blob references folders on delete cascade,
    path text,
    stamp text not null,
    digest text not null,
    project text not null,
    problem text,
    primary key (folder, path)
);
