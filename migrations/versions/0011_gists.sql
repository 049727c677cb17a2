alter table vectors
    add gist halfvec,
    add sketch bit varying generated always as (binary_quantize(gist)) stored;
alter table vectors alter gist set storage plain;
create index vectors_sketched on vectors (vault, "row", start) include (sketch)
    where sketch is not null;
create index rows_by_position on rows (vault, source, position) where position is not null;

-- A search reads these from their indexes alone, which Postgres can do only for vacuumed pages.
alter table vectors set (autovacuum_vacuum_insert_scale_factor = 0.02);
alter table postings set (autovacuum_vacuum_insert_scale_factor = 0.02);
