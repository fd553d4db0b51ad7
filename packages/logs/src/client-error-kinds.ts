// Classifies the errors that common clients and runtimes log when a dependency fails.

/** The most specific first: a pool that times out because the server refuses it has been refused. */
const ERROR_PATTERNS = [
  [
    'address-in-use',
    /address (?:already )?in use|EADDRINUSE|port \d+ (?:was|is) already in use|port may already be in use|PortInUseException|端口.{0,12}被占用|地址已在使用/,
  ],
  [
    'too-many-connections',
    /too many (?:connections|clients)|max(?:imum)? number of clients reached|max_user_connections|max_connections_per_hour|remaining connection slots are reserved|连接数(?:过多|已满)/,
  ],
  [
    'read-only',
    /--(?:super-)?read-only option|read-only (?:transaction|mode)|read only (?:transaction|replica|slave)|(?:database|connection|table '[^']{1,80}') is read[- ]only|NotWritablePrimary|\bnot (?:master|primary)\b|只读(?!文件)/,
  ],
  [
    'credentials',
    /access denied for user|authentication failed|WRONGPASS|NOAUTH|invalid (?:username-)?password|login failed for user|no pg_hba\.conf entry|role "[^"]{1,80}" does not exist|ACCESS_REFUSED|code = Unauthenticated|\b16 UNAUTHENTICATED|bad auth\b|no password supplied|认证失败|密码错误/,
  ],
  ['unknown-database', /unknown database|database "[^"]{1,80}" does not exist|cannot open database "/],
  [
    'dns',
    /no such host|UnknownHostException|UnresolvedAddressException|ENOTFOUND|EAI_AGAIN|name or service not known|failure in name resolution|name does not resolve|(?:could not|couldn't|can't|cannot|unable to) (?:resolve|translate) (?:host|address|')|failed to resolve '|could not be resolved \(|bad address '|NXDOMAIN|server can't find|no servers could be reached|host not found in|unknown (?:mysql )?server host|\blookup \S{1,253}(?: on \S{1,60})?: |(?:name|DNS) resolution failed|produced zero addresses|(?:无法解析|未知的?)(?:主机|域名)|域名解析失败/,
  ],
  [
    'tls',
    /x509: |\btls: |SSLHandshakeException|PKIX path|certificate.verify.failed|certificate has expired|self.signed certificate|SSL certificate problem|wrong.version.number|SSL_do_handshake\(\) failed|SSL connection could not be established|HTTP response to HTTPS client|证书(?:已过期|验证失败)/,
  ],
  ['refused', /connection refused|ECONNREFUSED|actively refused|Connection to \S{1,260} refused|拒绝连接|连接被拒绝?/],
  ['unreachable', /no route to host|NoRouteToHost|(?:network|host) is unreachable|E(?:HOST|NET)UNREACH|不可达/],
  // SQLAlchemy also says that a connection timed out when it only waited for its pool.
  [
    'timeout',
    /(?<!reached, )connect(?:ion)? timed out|ConnectTimeout|connect ETIMEDOUT|dial tcp \S{1,260} i\/o timeout/,
  ],
  [
    'pool-exhausted',
    /connection is not available, request timed out|pool (?:is |was |has been )?exhausted|connection pool timeout|QueuePool limit|(?:waiting for|obtaining a) connection from (?:the )?pool|could not get a resource from the pool|timeout acquiring a connection|GetConnectionTimeoutException|连接池.{0,4}(?:耗尽|已满)/,
  ],
  [
    'timeout',
    /timed out|i\/o timeout|deadline.?exceeded|ETIMEDOUT|Timeout(?:Exception|Error)|Timeout exceeded|timeout of \d+ ?ms exceeded|timeout expired|(?:连接|请求|调用|读取)超时/,
  ],
  ['reset', /connection reset|ECONNRESET|socket hang up|prematurely closed|empty reply from server|连接被重置/],
  [
    'unavailable',
    /code = Unavailable|\b14 UNAVAILABLE|StatusCode[.=]"?Unavailable|Exception: UNAVAILABLE|no (?:instances|servers) available for|load balancer does not (?:have|contain)|unable to find instance for|no (?:healthy|live) upstream|communications link failure|\bconnection to .{1,200} could not be established|(?:can't|cannot|could not|couldn't|unable to|failed to|not possible to) connect\b|ServerSelectionError|database system is (?:starting up|shutting down)|服务不可用|连接失败|无法连接/,
  ],
  [
    'http-status',
    /(?:returned(?: error:| status)?|responded with(?: status)?|with status code|unexpected (?:http )?status(?: code)?:?|HTTP Error|indicate success:|response code:|ErrorException(?:\$\w+)?:) (?:HTTP\/[\d.]+ )?[45]\d\d\b|\[[45]\d\d[\w ]{0,30}\] during \[|\bstatus [45]\d\d reading|\b[45]\d\d (?:Client|Server) Error: |\b[45]\d\d [a-z ]{2,30} from (?:GET|POST|PUT|DELETE) /,
  ],
  // A program says this of any failed call, so it counts only where nothing more is said.
  ['unavailable', /(?:can't|cannot|could not|couldn't|unable to|failed to) reach (?!(?:an? )?(?:consensus|quorum))/],
  ['no-space', /no space left on device|ENOSPC|disk quota exceeded|disk (?:is )?full|磁盘(?:空间不足|已满)|没有空间/],
  ['read-only-file-system', /read-only file system|EROFS|只读文件系统/],
  ['permission-denied', /permission denied|EACCES|operation not permitted|AccessDeniedException: \/|权限不[足够]/],
] as const;

export type ClientErrorKind = (typeof ERROR_PATTERNS)[number][0];

const CASE_INSENSITIVE_PATTERNS = ERROR_PATTERNS.map(([kind, { source }]) => ({ kind, sign: new RegExp(source, 'i') }));
const ANY_ERROR = new RegExp(ERROR_PATTERNS.map(([, { source }]) => source).join('|'), 'i');

/** The most specific kind of error among the lines of one entry, and the deepest line that shows it. */
export function classifyClientError<T extends { text: string }>(
  lines: T[],
): { kind: ClientErrorKind; line: T; sign: string } | undefined {
  const errorLines = lines.filter(({ text }) => ANY_ERROR.test(text)).reverse();
  for (const { kind, sign } of CASE_INSENSITIVE_PATTERNS) {
    for (const line of errorLines) {
      const [found] = sign.exec(line.text) ?? [];
      if (found) return { kind, line, sign: found };
    }
  }
  return undefined;
}
