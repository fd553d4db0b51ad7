# nginx exits if the name of an upstream is not in DNS yet.
for attempt in 1 2 3 4 5; do nginx -e stderr -qt -c /config/nginx.conf 2>/dev/null && break; sleep 1; done
exec nginx -e stderr -c /config/nginx.conf
