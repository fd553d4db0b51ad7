set -e
if [ ! -d "$PGDATA" ]; then
  initdb --username=postgres --auth=trust --no-sync --no-locale --encoding=UTF8 --no-instructions
  echo 'host all all all scram-sha-256' >>"$PGDATA/pg_hba.conf"
  echo 'CREATE DATABASE shop' | postgres --single postgres >/dev/null
  postgres --single shop >/dev/null <<SQL
CREATE ROLE shop LOGIN PASSWORD '$PGPASSWORD'
CREATE TABLE products AS SELECT id, 'Product ' || id AS name, 500 AS price FROM generate_series(1, 200) id
CREATE TABLE orders (id serial PRIMARY KEY, reference text UNIQUE, channel text, amount integer, receipt text)
GRANT ALL ON products, orders, orders_id_seq TO shop
SQL
fi
exec postgres -k /tmp -c listen_addresses='*' -c max_connections=25 -c shared_buffers=16MB -c jit=off
