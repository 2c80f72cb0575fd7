-- Made-up healthcare providers, :providers of them, the same on every run.
CREATE FUNCTION roll(id bigint, salt int, sides int) RETURNS int
LANGUAGE sql IMMUTABLE AS 'SELECT ((hashint8extended(id, salt) & 2147483647) % sides)::int';

CREATE TABLE hcp AS
SELECT 900000000000000000 + n AS vid__v,
       (ARRAY['Ana', 'José', 'Mei', 'Oliver', 'Zoë', 'Priya', 'Łukasz', 'Fatima'])[1 + roll(n, 1, 8)] AS first_name__v,
       (ARRAY['O''Neil', 'García', 'Smith, Jr.', 'Müller', 'Nguyen', 'Okafor'])[1 + roll(n, 2, 6)]
         || roll(n, 3, 5000) AS last_name__v,
       (ARRAY[NULL, '', 'Lee', 'M'])[1 + roll(n, 4, 4)] AS middle_name__v,
       lpad(n::text, 10, '0') AS npi_num__v,
       'provider' || n || '@example.org' AS email_1__v,
       'S' || roll(n, 5, 200) AS specialty_1__v,
       (ARRAY['US', 'US', 'US', 'DE', 'FR', 'JP'])[1 + roll(n, 6, 6)] AS primary_country__v,
       CASE roll(n, 7, 20) WHEN 0 THEN 'INVALID' WHEN 1 THEN 'UNDER_REVIEW' ELSE 'VALID' END AS record_state__v,
       roll(n, 8, 50) = 0 AS data_privacy_opt_out__v,
       CASE WHEN roll(n, 9, 10) = 0 THEN -1
            ELSE 800000000000000001 + roll(n, 10, greatest(:providers / 20, 1)) END AS parent_hco_vid__v,
       (roll(n, 11, 10000000) / 100.0)::numeric(12, 2) AS annual_spend__c,
       date '1950-01-01' + roll(n, 12, 18000) AS birth_date__v,
       CASE roll(n, 13, 100) WHEN 0 THEN E'Prefers "email",\nnot calls' END AS notes__c,
       timestamptz '2026-01-01 00:00+00' + roll(n, 14, 31536000) * interval '1 second' AS modified_date__v
FROM generate_series(1::bigint, :providers) n;

ALTER TABLE hcp ADD PRIMARY KEY (vid__v);
CREATE INDEX ON hcp (modified_date__v);
