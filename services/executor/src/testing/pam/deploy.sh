#!/usr/bin/env bash
# A team's deployment script. It is careless with its secret on purpose.
# Each call is a line of calls.log, and the files "fail" and "hold" list calls as ACTION or ACTION@IP.
set -u
arguments="$*" action=main-flow ip='' config=''
while [ $# -gt 0 ]; do
  case "$1" in
    --config) config=$2; shift ;;
    --action) action=$2; shift ;;
    --ip) ip=$2; shift ;;
    --hash-code | --trace-file) shift ;;
    --stop-first) ;;
    *) echo "[ERROR] unknown argument $1" >&2; exit 2 ;;
  esac
  shift
done
call="$action${ip:+@$ip}"
listed() { grep -qxF -e "$action" -e "$call" "$1" 2>/dev/null; }
secret=$(sed -n 's/^CLIENT_SECRET=//p' "$config")
printf 'script\t%s\t%s\n' "$call" "$arguments" >>calls.log
while listed hold; do sleep 0.05; done

echo "[INFO] signing in with $secret"
echo "ACTION=$action"
if listed fail; then
  echo "[ERROR] $call was turned down for $secret" >&2
  exit 1
fi
case "$action" in
  get-token) printf 'TOKEN=issued-%s\n' token-4f9a ;;
  upload-package) echo 'HASH_CODE=43858bcf' ;;
  get-node-url) echo 'NODE_URL=https://pam-node.example.com' ;;
  get-online-ips) sed 's/^/IP=/' online ;;
  download-log) echo "LOG_FILE=./logs/deploy_$ip.zip" ;;
esac
