-- What goes with providers.sql: an organization for every 20 providers, and three addresses for every two.
CREATE TABLE hco AS
SELECT 800000000000000000 + n AS vid__v,
       (ARRAY['St. Mary''s', 'Riverside', 'Hôpital Nord', 'Mercy, West', 'The "New" Clinic'])[1 + roll(n, 1, 5)]
         || ' ' || n AS corporate_name__v,
       (ARRAY['4:6', '4:15', '1:3', '11:98'])[1 + roll(n, 2, 4)] AS hco_type__v,
       timestamptz '2026-01-01 00:00+00' + roll(n, 3, 31536000) * interval '1 second' AS modified_date__v
FROM generate_series(1::bigint, greatest(:providers / 20, 1)) n;

CREATE TABLE address AS
SELECT 700000000000000000 + n AS vid__v,
       900000000000000001 + roll(n, 1, :providers) AS entity_vid__v,
       roll(n, 2, 9999) || ' ' || (ARRAY['Main St', 'Königstraße', 'Oak Ave, Suite 4'])[1 + roll(n, 3, 3)] AS address_line_1__v,
       'City ' || roll(n, 4, 3000) AS locality__v,
       lpad(roll(n, 5, 100000)::text, 5, '0') AS postal_code__v,
       timestamptz '2026-01-01 00:00+00' + roll(n, 6, 31536000) * interval '1 second' AS modified_date__v
FROM generate_series(1::bigint, :providers * 3 / 2) n;

ALTER TABLE hco ADD PRIMARY KEY (vid__v);
ALTER TABLE address ADD PRIMARY KEY (vid__v);
CREATE INDEX ON address (entity_vid__v);
