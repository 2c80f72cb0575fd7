CREATE TABLE person (id int PRIMARY KEY, name text, country text, changed timestamptz);
INSERT INTO person VALUES
  (1, 'Ada', 'FR', '2020-01-01 10:00Z'), (2, 'Bo', 'DE', '2020-01-02 10:00Z'), (3, 'Cy', 'FR', '2020-01-03 10:00Z');

CREATE TABLE sale (id int PRIMARY KEY, person int, amount numeric(8,2));
INSERT INTO sale VALUES (1, 1, 99.23), (2, 2, 1007.64);

CREATE TABLE contact (id int PRIMARY KEY, email text, opted_out boolean, changed timestamptz);
INSERT INTO contact VALUES (1, 'ada@example.org', true, '2020-01-01 10:00Z'), (2, 'bo@example.org', false, '2020-01-02 10:00Z');
