-- A made-up tea shop: 5,000 customers, 60 products and 100,000 orders, the same on every run.
DROP TABLE IF EXISTS orders, products, customers;

CREATE OR REPLACE FUNCTION pg_temp.pick(id int, salt int, choices int) RETURNS int
LANGUAGE sql IMMUTABLE AS 'SELECT 1 + ((hashint4extended(id, salt) & 2147483647) % choices)::int';

CREATE TABLE customers AS
SELECT id,
       (ARRAY['Amara', 'Björn', 'Chloé', 'Dev', 'Emi', 'Farid', 'Grace'])[pg_temp.pick(id, 1, 7)] || ' ' ||
       (ARRAY['Abe', 'Brandt', 'Costa', 'D''Souza', 'Eze', 'Fournier'])[pg_temp.pick(id, 2, 6)] AS name,
       (ARRAY['Brazil', 'France', 'Germany', 'Germany', 'Japan', 'Japan', 'Japan'])[pg_temp.pick(id, 3, 7)] AS country
FROM generate_series(1, 5000) id;

CREATE TABLE products AS
SELECT id,
       'TEA-' || lpad(id::text, 3, '0') AS sku,
       (ARRAY['Assam', 'Ceylon', 'Oolong', 'Rooibos', 'Sencha', 'Yunnan'])[1 + id % 6] || ', ' || 50 * (1 + (id - 1) / 6) || ' g' AS name,
       (3 + (id - 1) / 6 * 2 + pg_temp.pick(id, 1, 20) / 10.0)::numeric(8, 2) AS price,
       id % 15 = 0 AS discontinued
FROM generate_series(1, 60) id;

CREATE TABLE orders AS
SELECT id,
       pg_temp.pick(id, 4, 5000) AS customer_id,
       pg_temp.pick(id, 5, 60) AS product_id,
       pg_temp.pick(id, 6, 5) AS quantity,
       timestamptz '2026-01-01 00:00+00' + id * interval '5 minutes' AS placed_at
FROM generate_series(1, 100000) id;

ALTER TABLE customers ADD PRIMARY KEY (id);
ALTER TABLE products ADD PRIMARY KEY (id);
ALTER TABLE orders ADD PRIMARY KEY (id);
ANALYZE customers, products, orders;
