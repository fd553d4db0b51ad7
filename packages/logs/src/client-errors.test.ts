import { expect, it } from '@jest/globals';
import { findClientErrors } from './client-errors.ts';
import { findListeningPorts } from './listening-ports.ts';
import { findRecurringError, groupByTemplate } from './templates.ts';

const log = (text) => ({ lines: text.split('\n') });
const spring = (text) => `2027-03-01 03:00:00.120 ERROR 1 --- [nio-8080-exec-1] o.a.c.c.C.[.[.[/].[servlet] : ${text}`;

// biome-ignore format: one message to a line
it.each([
  ['refused 10.0.0.7 7070', '{"severity":"error","message":"request error","error":"rpc error: code = Unavailable desc = \\"transport: Error while dialing: dial tcp 10.0.0.7:7070: connect: connection refused\\""}'],
  ['dns cart -', 'main.go:41: dial tcp: lookup cart on 10.96.0.10:53: read udp 10.1.0.4:4012->10.96.0.10:53: i/o timeout'],
  ['timeout cart 80', 'level=error msg="call failed" err="Get \\"http://cart:80/x\\": context deadline exceeded"'],
  ['refused stock 8080', spring('I/O error on GET request for "http://stock:8080/a": Connect to stock:8080 [stock/10.0.0.3] failed: Connection refused')],
  ['refused stock 8080', 'io.netty.channel.AbstractChannel$AnnotatedConnectException: finishConnect(..) failed: Connection refused: stock/10.0.0.3:8080'],
  ['dns db -', `${spring('Exception during pool initialization.')}\n\ncom.mysql.cj.CommunicationsException: Communications link failure\n\nThe last packet sent was 0 ms ago.\n\tat a.B(B.java:174)\nCaused by: java.net.UnknownHostException: db: Name or service not known\n\t... 9 more`],
  ['unavailable stock -', 'java.lang.IllegalStateException: No instances available for stock'],
  ['unavailable stock -', 'com.netflix.client.ClientException: Load balancer does not have available server for client: stock'],
  ['http-status stock -', 'feign.FeignException$NotFound: [404] during [GET] to [http://stock/a] [Stock#get()]: []'],
  ['credentials - -', "java.sql.SQLException: Access denied for user 'shop'@'10.1.0.4' (using password: YES)"],
  ['credentials db 5432', 'psycopg2.OperationalError: connection to server at "db" (10.0.0.9), port 5432 failed: FATAL:  password authentication failed for user "shop"'],
  ['read-only - -', 'java.sql.SQLException: The MySQL server is running with the --read-only option so it cannot execute this statement'],
  ['read-only - -', "READONLY You can't write against a read only replica."],
  ['pool-exhausted - -', 'java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 30000ms.'],
  ['too-many-connections - -', 'java.sql.SQLException: Connection is not available, request timed out\n\tat a.B(B.java:1)\nCaused by: java.sql.SQLException: Too many connections'],
  ['refused cart 81', "Traceback (most recent call last):\n  File \"a.py\", line 3\n    get()\nrequests.exceptions.ConnectionError: HTTPConnectionPool(host='cart', port=81): Max retries exceeded ([Errno 111] Connection refused)"],
  ['refused redis 6379', 'redis.exceptions.ConnectionError: Error 111 connecting to redis:6379. Connection refused.'],
  ['dns mongo -', 'MongoServerSelectionError: getaddrinfo ENOTFOUND mongo'],
  ['refused 10.0.0.2 5432', 'Error: connect ECONNREFUSED 10.0.0.2:5432\n    at done (node:net:1555:16)'],
  ['refused cart 80', 'fail: Shop.Client[0]\n      System.Net.Http.HttpRequestException: Connection refused (cart:80)\n         at A.B()'],
  ['tls pay -', 'Get "https://pay/x": tls: failed to verify certificate: x509: certificate has expired'],
  ['refused 10.0.0.5 -', "wget: can't connect to remote host (10.0.0.5): Connection refused"],
  ['dns cart 80', "wget: bad address 'cart:80'"],
  ['timeout - -', 'wget: download timed out'],
  ['http-status - -', 'wget: server returned error: HTTP/1.1 503 Service Unavailable'],
  ['timeout db 5432', 'nc: db (10.0.0.9:5432): Connection timed out'],
  ['dns db.shop -', "** server can't find db.shop: NXDOMAIN"],
  ['dns cart -', 'curl: (6) Could not resolve host: cart'],
  ['unavailable cart 81', "curl: (7) Failed to connect to cart port 81 after 2 ms: Couldn't connect to server"],
  ['refused 10.0.0.5 8080', '2027/03/01 03:00:00 [error] 7#7: *1 connect() failed (111: Connection refused) while connecting to upstream, client: 10.1.0.1, server: _, request: "GET / HTTP/1.1", upstream: "http://10.0.0.5:8080/", host: "shop.example.com:80"'],
  ['refused db 3306', '错误：连接 db:3306 失败，连接被拒绝'],
  ['address-in-use - 8080', 'listen tcp :8080: bind: address already in use'],
  ['address-in-use - 3000', 'Error: listen EADDRINUSE: address already in use :::3000'],
  ['address-in-use - 80', 'nginx: [emerg] bind() to 0.0.0.0:80 failed (98: Address already in use)'],
  ['no-space - -', 'write /data/a: no space left on device'],
  ['permission-denied - -', "mkdir: can't create directory '/data/a': Permission denied"],
])('reads %s', (expected, text) => {
  const errors = findClientErrors(log(text));
  expect(errors.map(({ kind, host = '-', port = '-' }) => `${kind} ${host} ${port}`)).toEqual([expected]);
  expect(text).toContain(errors[0].line);
});

it('names the user and the database', () => {
  const [error] = findClientErrors(log("Access denied for user 'shop'@'%' to database 'orders'"));
  expect(error).toMatchObject({ user: 'shop', database: 'orders' });
});

it('finds no error in settings or in an access log', () => {
  expect(findClientErrors(log('INFO timeout=30s max_connections=10\n10.0.0.1 "GET / HTTP/1.1" 503 12'))).toEqual([]);
});

it('counts repeats, and tells a present error from a past one', () => {
  const refused = 'dial tcp 10.0.0.7:80: connection refused\n'.repeat(3);
  expect(findClientErrors(log(refused))).toMatchObject([{ count: 3, recent: true }]);
  expect(findClientErrors(log(`${refused}connected to cart`))).toMatchObject([{ recent: false }]);
  expect(findClientErrors(log(refused + 'served\n'.repeat(50)))).toMatchObject([{ recent: false }]);
  expect(findClientErrors(log('2027/03/01 01:00:00 read timed out\n2027/03/01 03:00:00 ok'))[0].recent).toBe(false);
});

it.each([
  [false, 'GET http://cart:80/items 200\n'.repeat(3)],
  [true, 'GET http://cart:80/items 200\n'],
  [true, 'GET http://cart:81/items 200\n'.repeat(3)],
])('takes only repeated answers from the same address for a recovery (%#)', (recent, after) => {
  expect(findClientErrors(log(`dial tcp cart:80: connection refused\n${after}`))).toMatchObject([{ recent }]);
});

it('folds repeats into templates', () => {
  const lines = log('ERROR warm-up failed\nserved 1\nERROR order a1 lost\nserved 2\nserved 3\nERROR order b2 lost');
  expect(groupByTemplate(lines)[0]).toMatchObject({ pattern: 'served *', count: 3, first: 1, last: 4 });
  expect(findRecurringError(lines)).toMatchObject({ pattern: 'ERROR order * lost', count: 2 });
});

it.each([
  ['Tomcat started on port(s): 8080 (http) with context path', [8080]],
  ['{"message":"gRPC server started on port 7000"}', [7000]],
  ['info: Host[14]\n      Now listening on: http://[::]:7070', [7070]],
  ['server started, listening on 9555', [9555]],
  ['listen tcp :8080: bind: address already in use', []],
])('finds the listener in %s', (text, ports) => {
  expect(findListeningPorts(log(text)).map(({ port }) => port)).toEqual(ports);
});
