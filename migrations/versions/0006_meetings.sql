alter table rows add column seconds double precision;

create index sources_by_meeting on sources (vault, ref) where kind = 'meeting';
