import { describe, expect, it } from '@jest/globals';
import { createRedactor } from './redact.ts';

const redact = createRedactor('key');
const masked = (text) => text.replace(/\[redacted:[\da-f]{8}\]/g, '§');
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

describe('redact', () => {
  // The secret stands between « and ».
  it.each([
    'postgres://app:«hunter2»@db.shop:5432/cart?sslmode=require',
    'redis://:«p@ss/w0rd»@cache:6379 and amqp://u:«other»@mq',
    'postgres://token:«hunter2»@db:5432/cart',
    'https://x-access-token:«hunter2»@git.example.com/shop.git',
    'dial app:«s3:cr@t»@tcp(db:3306)/shop failed',
    'jdbc:mysql://db:3306/shop?user=app&password=«hunter2»&ssl=true',
    'jdbc:sqlserver://db;Password=«a;b»;User Id=app',
    'jdbc:oracle:thin:scott/«tiger»@db:1521/x',
    'my client secret is «abc12345», and 密钥是«s3cr3t-x»。',
    'host=db password=«hunter2» port=5432',
    'the client secret is "«s3cret-value»" and the password is required',
    'DB_PASSWORD="«two words»" AWS_SECRET_ACCESS_KEY=«abc/def+ghi»',
    'PGPASSWORD=«hunter2» psql; secret=«hunter2»',
    '{"user":"app","apiKey":"«a\\"b»","port":5432}',
    '{"msg":"{\\"password\\":\\"«hunter2»\\",\\"host\\":\\"db\\"}"}',
    "{'client_secret': '«abc»'}",
    'db:\r\n  password: «correct horse»\r\n  host: db',
    'token: |\n  «line one\n  line two»\nhost: db',
    '- name: DB_PASSWORD\n  value: «hunter2»\n- name: HOST\n  value: db',
    '[{"name":"API_TOKEN","value":"«abc»"},{"name":"HOST","value":"db"}]',
    '      DB_PASS:   «hunter2»\n      DB_HOST:   db',
    'connecting with password: «hunter» to db',
    'map[password:«hunter2» user:app]',
    '<password>«hunter2»</password>',
    'api error InvalidToken: «eyJ0a2b3c4d»',
    'app --password «hunter2» --token=«abc» --port 80',
    '["--password","«hunter2»"]',
    'java -Dspring.datasource.password=«hunter2» -jar app.jar',
    'mysql -h db -uroot -p«hunter2» shop',
    'redis-cli -h cache -a «hunter2» ping',
    'curl -s -u admin:«hunter2» http://api',
    "CREATE USER app IDENTIFIED BY '«hunter2»'",
    'Authorization: Bearer «abc.def»\nHost: api',
    'sent authorization: Basic «YTpi» to api',
    '{"Authorization":["«Bearer abcdef1234567890»"]}',
    '{"Authorization":["«Basic YTpi»"],"Cookie":["«a=1»","«sid=abc»"],"Accept":["*/*"]}',
    'map[Accept:[*/*] Authorization:[Basic «YTpi»] Cookie:[«sid=abc; b=2»] X-Api-Key:[«abc»]]',
    'http.Header{"X-Auth-Token":[]string{"«abc»"}, "Host":[]string{"api"}}',
    'Authorization: Digest «username="app", response="6629fae4"»\nHost: api',
    '<property name="password" value="«two words»"/><property name="user" value="app"/>',
    '<add value="«hunter2»" key="DbPassword"/><add value="app" key="User"/>',
    '<input type="password" class="wide" value="«hunter2»">',
    '<entry key="db.password">«hunter2»</entry>',
    '<name>fs.s3a.secret.key</name>\n  <value>«abc»</value>',
    '<wsse:Password Type="text">«two words»</wsse:Password><password><![CDATA[«a<b»]]></password>',
    '&lt;password&gt;«hunter2»&lt;/password&gt; {&quot;token&quot;:&quot;«abc»&quot;}',
    '[{Name:DB_PASSWORD Value:«hunter2» ValueFrom:nil}] EnvVar{Name:API_KEY,Value:«abc»,ValueFrom:nil,}',
    "[{'Key': 'api_token', 'Value': '«abc»'}] ParameterKey=DbPassword,ParameterValue=«abc»",
    '[{"value":"«abc»","name":"API_TOKEN"},{"value":"db","name":"HOST"}]',
    'Content-Disposition: form-data; name="password"\r\n\r\n«hunter2»\r\n--boundary',
    String.raw`{"msg":"failed\n«ghp_${'a1'.repeat(18)}»\npass=«hunter2»\nBearer «abcdef1234567890»"}`,
    String.raw`{"a":"{\"b\":\"{\\\"password\\\":\\\"«hunter2»\\\"}\"}"}`,
    String.raw`{"url":"postgres:\/\/app:«hunter2»@db\/cart?x=1\u0026token\u003d«abc»"}`,
    `\x1b[36mpassword\x1b[0m=\x1b[1;31m«hunter2»\x1b[0m \x1b[32m«ghp_${'a1'.repeat(18)}»\x1b[0m`,
    String.raw`\u001b[33mtoken\u001b[0m=«abc»`,
    'Array ( [user] => app [password] => «hunter2» )',
    '["password"]=>\n  string(7) "«hunter2»" a:1:{s:8:"password";s:7:"«hunter2»";}',
    'user[name]=app&user[password]=«hunter2»&user[age]=3',
    'user%5Bpassword%5D=«hunter%202»&next=1',
    'to=postgres%3A%2F%2Fapp%3A«hunter2»%40db%2Fcart',
    'to=https%253A%252F%252Fapi%252F%253Faccess_token%253D«abc»%2526page%253D2',
    `[("password", "«hunter2»"), (b'authorization', b'«Basic YTpi»')] config.setPassword("«abc»")`,
    'Config { password: Some("«hunter2»") } os.environ["API_TOKEN"] = "«abc»"',
    '**Password:** «hunter2» and `token`: `«abc»`',
    'requirepass «hunter2»\nmachine git login app password «hunter2»\n| DB_PASSWORD | «hunter2» |',
    'https://hooks.slack.com/services/«T0000/B0000/abcdEFGH12345678abcd» answered 404',
    `auth=('«app»', '«hunter2»') HTTPBasicAuth("app", "«hunter2»") new NetworkCredential("app", "«hunter2»", "corp")`,
    'https://a.example/c?sv=2022&sig=«Zq7k38Wm4xPv» https://open.feishu.cn/open-apis/bot/v2/hook/«Zq7k36Wm4xPv»',
    'https://hooks.slack.com/triggers/«T0000/123456/0123456789abcdef»',
    'https://corp.webhook.office.com/webhookb2/«0a1b2c3d-1111-2222-3333-0123456789ab@0a1b/IncomingWebhook/0123abcd»',
    'https://open.larksuite.com/open-apis/bot/v2/hook/«0a1b2c3d-1111-2222-3333-0123456789ab»',
    'https://oapi.dingtalk.com/robot/send?access_token=«0123abcd» https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=«0a1b2c3d-1111-2222»',
    'https://api.telegram.org/bot«123456789:AAabcdEFGH12345678abcd/sendMessage»',
    'https://chat.example.com/hooks/«x7k2m9q4w8e5r1t6y3u0i2o4pa»',
    'Cookie: «a=1; b=2»',
    `got «eyJ${'a'.repeat(12)}.eyJzdWIi.c2ln» back`,
    `key «${pem('BEGIN')}\n${'MIIE'.repeat(16)}\n${pem('END')}» loaded`,
    `private_key: «${pem('BEGIN')}\n${'MIIE'.repeat(16)}»\nnext line`,
    `«ghp_${'a1'.repeat(18)}» «AKIA${'A'.repeat(16)}» «sk-ant-${'a1'.repeat(18)}»`,
    '数据库密码：«hunter2»，请检查',
    '密码是«abc123»',
  ])('hides only the secret in %j, once', (marked) => {
    const result = redact(marked.replace(/[«»]/g, ''));
    expect(masked(result)).toBe(marked.replace(/«[^»]*»/g, '§'));
    expect(redact(result)).toBe(result);
  });

  it.each([
    'secret "db-creds" not found',
    'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found',
    "couldn't find key password in Secret shop/db-creds",
    'secret=db-creds secret_name=db secretName: web-tls',
    'secretKeyRef:\n  name: db-creds\n  key: password',
    '{"secret":{"secretName":"db"},"automountServiceAccountToken":true}',
    "DB_PASSWORD:  <set to the key 'password' in secret 'db-creds'>  Optional: false",
    'FATAL: password authentication failed for user "app"',
    "Access denied for user 'app'@'10.0.0.1' (using password: YES)",
    'token_count=5 max_tokens=100 bypass=on TOKEN_URL=https://auth.example.com/token',
    'failed to fetch oauth token: unexpected status: 401 Unauthorized',
    'failed to authorize: failed to fetch anonymous token: Get "https://auth.example.com/token": timeout',
    'syncing secret "api-token": timed out, open /run/secrets/password: read-only file system',
    'sh: DB_PASSWORD: parameter not set',
    'api error ExpiredToken: The provided token has expired',
    'NoCredentials: found none in the chain',
    'invalid bearer token, password= user=app',
    `docker-pullable://registry.example.com:5000/shop/cart@sha256:${'ab'.repeat(32)}`,
    `docker://registry.example.com/shop/cart:1.2@sha256:${'ab'.repeat(32)}`,
    'http://api:8080/users?email=admin@example.com dial tcp 10.0.0.1:5432',
    'postgres://app:$(DB_PASSWORD)@db/cart PWD=/app',
    'pod disk-pressure-evictor-5d9f7c6b8d-x2abc and task-runner',
    '密码错误，密码为空',
    'failed calling webhook: Post "https://policy.infra.svc:443/webhook/validate-apps-v1-deployment?timeout=10s"',
    '[{"name":"HOST","value":"db"},{"name":"API_TOKEN","valueFrom":{"secretKeyRef":{"name":"db"}}}]',
    'missing fields ["password", "email", "name"], and secret db-creds2 or token default-token-x2abc is absent',
    'Parameters: {"password"=>"[FILTERED]"} Basic authentication failed',
    'token: \x1b[31mexpired\x1b[0m at 100%25 of C:\\temp\\new',
    'g0.expr=rate%28auth_token_errors_total%7Bsecret%3D%22db-creds%22%7D%5B5m%5D%29+%3E+0',
  ])('leaves %j alone', (text) => {
    expect(redact(text)).toBe(text);
  });

  it.each([
    ['DB_PASSWORD', 'hunter2', '§'],
    ['apiKey', 'abc', '§'],
    ['SECRET', 'abc-def', '§'],
    ['secret', 'S3cr3t!', '§'],
    ['DATABASE_URL', 'postgres://app:hunter2@db/cart', 'postgres://app:§@db/cart'],
    ['secret', 'db-creds', 'db-creds'],
    ['secret_name', 'db-creds', 'db-creds'],
    ['TOKEN_URL', 'https://auth.example.com', 'https://auth.example.com'],
    ['PASSWORD_FILE', '/run/password', '/run/password'],
    ['DB_PASSWORD', '', ''],
  ])('under the name %s, turns %j into %j', (name, value, expected) => {
    const result = redact(value, name);
    expect(masked(result)).toBe(expected);
    expect(redact(result, name)).toBe(result);
  });

  it('shows whether a secret changed, to holders of the same key', () => {
    expect(redact('password=one')).toBe(`password=${redact('one', 'PASSWORD')}`);
    expect(redact('password=one')).not.toBe(redact('password=two'));
    expect(redact('password=one')).not.toBe(createRedactor('other')('password=one'));
  });

  it('cleans what Postgres refuses, before it looks for secrets', () => {
    expect(masked(redact('\ud800 😀 pass\0word=hunter2'))).toBe('\ufffd 😀 password=§');
  });
});
