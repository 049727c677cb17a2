-- No foreign key: it must outlive its vault.
create table scrubs_due (
    vault integer primary key,
    deletions bigint not null
);
grant select, insert, update on scrubs_due to becki_service;
