CREATE TABLE customers (
  id bigint PRIMARY KEY,
  name varchar(80) NOT NULL,
  joined date
);

CREATE TABLE orders (
  id bigint NOT NULL,
  customer_id bigint REFERENCES customers (id),
  total numeric(12, 2) DEFAULT 0 CHECK (total >= 0)
);
ALTER TABLE ONLY orders ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
