create index rows_entries on rows (vault, occurred_at, id)
    include (kind, status, project, expires_at) where kind not in ('passage', 'code');
create index rows_ended on rows (vault, status, occurred_at, id)
    where status in ('resolved', 'superseded', 'expired');
create index rows_by_due on rows (vault, due, occurred_at, id) where status = 'open';
