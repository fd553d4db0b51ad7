// Sorts the errors of a running program by what they say about its health.
import { type ClientErrorKind, classifyClientError } from '../client-error-kinds.ts';
import { RECOVERED_PATTERN } from '../severity.ts';

/**
 * - `storage`, `exhausted`, `broken`: a state that lasts until someone acts, such as a full disk, a leak or a missing column.
 * - `bug`: an exception that no program throws on purpose.
 * - `call`: a failed call or a lock conflict, which a healthy program also meets now and then.
 * - `other`: an error in words that no pattern knows.
 * - `notice`: a warning that does not say that anything went wrong.
 * - `status`: only the record of a 5xx answer.
 * - `expected`: bad input, a refusal by a business rule, or a failure that the program got past.
 * - `harmless`: a client that hung up, a scanner, a replica on standby, or a failure to export telemetry.
 */
export type ErrorCategory =
  'storage' | 'exhausted' | 'broken' | 'bug' | 'call' | 'other' | 'notice' | 'status' | 'expected' | 'harmless';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const HARMLESS = anyOf(
  /\b(?:client|caller|user|browser) (?:has |had )?(?:prematurely |unexpectedly )?(?:closed|disconnected|aborted|cancell?ed|went away|gone|hung up|timed out|reset|sent|intended)/,
  /(?:closed|cancell?ed|aborted|reset) by (?:the )?(?:client|caller|user)|ClientAbort|ClientDisconnect|AsyncRequestNotUsable|request aborted(?! due| after| by timeout)|context canceled|code = Canceled/,
  /(?:from|to|on) client\b(?! \w+ pool)|connection to client lost|incomplete startup packet|invalid length of startup packet|Aborted connection \d+|reading communication packets/,
  /TLS handshake error from|while SSL handshaking, client|while (?:reading client|waiting for) request|http2: stream closed|superfluous response|Invalid (?:HTTP_HOST|HTTP request|character found in)|Error parsing HTTP request|Invalid receive \(size|\bIN \S+ (?:udp|tcp) .{1,30} NXDOMAIN/,
  /\[error\] .{0,40}open\(\) "[^"]*" failed \(2:|directory index of|access forbidden by rule|File does not exist: |favicon|\.php\b.{0,40}not found|buffered to a temporary file/,
  /deprecat|will be removed in|autovacuum task|due to user request|administrator command/,
  /(?:export|upload|send|flush|report|push)\w* (?:\w+ ){0,2}(?:spans?|traces?|metrics|telemetry|analytics|usage (?:data|stat|report))|(?:spans?|traces?|metrics|telemetry) export|(?:otlp|otel|opentelemetry|jaeger|zipkin|statsd|sentry|datadog)\b|check(?:ing)? for updates|update check/,
  // A server looks up the name of a caller only to log it or to match it, and goes on without one.
  /IP address '[^']{1,45}' could not be resolved|reverse (?:DNS |name )?(?:lookup|mapping)|does not resolve to address/,
  // A pool that has no room to keep a spare connection has still served the call.
  /pool is full, discarding connection/,
  // Another replica is the leader.
  /\b(?:lease|leader(?:ship)?)\b.{0,80}\bheld by\b|\bheld by \S{1,200} and has not yet expired/,
  /客户端.{0,6}(?:断开|取消|关闭)/,
);
/** .NET and asyncio cancel the work of a request whose client left. They also cancel a call that timed out. */
const CANCELED = /(?:Operation|Task)Cancell?edException|asyncio\.(?:exceptions\.)?CancelledError/;
const TIMED_OUT = /time(?:d )?out/i;
/** The other end left. That is harmless unless the other end is a server that the program called. */
const PEER_LEFT =
  /broken ?pipe|EPIPE|connection reset|closed by (?:the )?(?:remote|peer)|ECONNRESET|(?:^|: )aborted(?: Error| \w+=|$)|unexpected EOF/im;
const OUTGOING =
  /upstream|backend|provider|\bcall(?:ing)?\b|\bdial|\bconnecting|\bquery|database|\b(?:db|sql|redis|kafka|broker|amqp|smtp|s3)\b|(?:fetch|publish)|\b(?:Get|Post|Put) \\?"http|(?:from|to|url:?) https?:|api[ _-]?key|调用/i;

const STORAGE = anyOf(
  /no space left|ENOSPC|disk (?:is )?full|disk quota|not enough space|space exceeded|errno:? 28\b|table '[^']*' is full|(?:flood.stage|disk) watermark|disk (?:resource|free) limit|read-only file ?system|EROFS|input\/output error|stale (?:NFS )?file handle|\bMISCONF\b/,
  /磁盘(?:空间不足|已满)|没有空间|只读文件系统/,
);
/** The words of a fault, used for a limit that the program sets on one of its own users. */
const OF_A_USER = /(?:permission denied|quota exceeded):? (?:for )?(?:user|tenant|account|customer)\b/i;
const DENIED = /permission denied|EACCES|operation not permitted|AccessDeniedException: \/|not writable|权限不[足够]/i;
const ABOUT_A_FILE =
  /(?:^|[\s'"(=:])\/[\w.-]|\b(?:file|dir(?:ectory)?|open(?:ing)?|mkdir)\b|EACCES|Errno 13|文件|目录/i;

const EXHAUSTED = anyOf(
  /OutOfMemory|out of (?:shared )?memory|MemoryError|cannot allocate memory|OOM command not allowed|allowed memory size of|Data too large|memory (?:resource limit )?alarm/,
  /too many open files|EMFILE|(?:unable to|can't|cannot) (?:create|start) (?:new )?(?:native )?thread|cannot assign requested address|worker_connections are not enough|max_children|MaxRequestWorkers/,
  /RejectedExecution|(?:queue|buffer|pool|backlog) (?:is )?(?:full|exhausted|overflow)|timeout exceeded when trying to connect|could not obtain a (?:database )?connection|(?:obtaining|fetching|acquir\w+) a? ?(?:new )?connection|Pool ?Time(?:d ?)?out|poll timeout has expired|no (?:free|available|idle) (?:connections|workers)|WORKER TIMEOUT/,
  /no more connections allowed|max(?:imum)? (?:number of )?(?:clients|connections|sessions) (?:has been |was )?(?:reached|exceeded)/,
  // Postgres has used up its transaction ids, or an account has used up what it pays a provider for.
  /to avoid wraparound data loss|exceeded your current quota|insufficient_quota/,
  /(?:线程池|队列|连接池).{0,6}(?:已满|耗尽)|内存(?:不足|溢出)/,
);
const BROKEN = anyOf(
  /(?:column|relation|table|function|index|topic|bucket|queue|collection) \S{1,120} (?:of relation \S+ )?(?:does not|doesn't) exist|unknown column|no such (?:table|column)|invalid (?:column|object) name|Undefined(?:Column|Table)|SQLSyntaxError|error in your SQL syntax|permission denied for|NoSuchBucket|UNKNOWN_TOPIC|index_not_found|out of range for type|reached maximum value/,
  /certificate (?:has |is )?expired|CertificateExpired|(?:licen[sc]e|credentials?|security token[\w ]{0,30}) (?:has |have |is )?expired|ExpiredToken\b|InvalidAccessKeyId|SignatureDoesNotMatch|not authorized to perform|\(AccessDenied\)|AuthorizationException/,
  /\bcorrupt|could not (?:open file "(?:base|global|pg_)|read block)|invalid page in block|checksum (?:mismatch|verification failed)|marked as crashed|NOT_?ENOUGH_?REPLICAS|\bNOREPLICAS\b|CLUSTERDOWN|no (?:cluster )?leader|has already been removed|archive command failed/,
  // An AMQP broker's queues and exchanges are not those that the program expects.
  /PRECONDITION_FAILED - inequivalent arg|NOT_FOUND - no (?:queue|exchange) '/,
  // The image lacks a program or a library.
  /\bspawn \S+ ENOENT|executable file not found|Cannot run program|cannot open shared object file/,
  /(?:variable|env) \S+ (?:is )?(?:not set|missing)|Could not resolve placeholder|unregistered task|no (?:handler|processor|worker) (?:is )?registered|Template(?:NotFound|DoesNotExist)|证书已过期|(?:表|字段).{0,40}不存在/,
);
const BUG = anyOf(
  /NullPointer|NullReference|nil pointer|nil map|Cannot (?:read|set|destructure) propert|is not a function|is not iterable|undefined (?:method|local|index|array key)|Call to (?:undefined|a member)|'NoneType'|\bpanic(?:ked)?\b|segmentation fault|SIGSEGV/,
  /\b(?:Type|Reference|Attribute|Key|Name|Index|Import|ModuleNotFound|ZeroDivision|UnboundLocal|Recursion|NoMethod|NoSuchMethod|NoClassDefFound|StackOverflow|FunctionClause)Error\b|ClassCast|ClassNotFound|OutOfBounds|index out of range|divi\w+ by zero|Cannot find module|Maximum call stack|空指针/,
);
/** PHP goes on with the request after these. */
const PHP_WARNING = /\bPHP (?:Warning|Notice):/;
const CONFLICT =
  /deadlock|lock wait timeout|lock timeout|database is locked|statement timeout|could not serialize|circuit ?breaker.{0,40}open|CallNotPermitted|bad gateway|service unavailable|gateway time-?out|死锁|熔断/i;

const EXPECTED = anyOf(
  /validation|ArgumentNotValid|ConstraintViolation|ZodError|bad ?request|unprocessable|MessageNotReadable|ArgumentTypeMismatch|MissingServletRequest|(?:Method|MediaType)NotSupported|NoResourceFound|NoHandlerFound|RoutingError|No route matches|RecordNotFound|ParameterMissing|Http404|method not allowed|(?:payload|entity|body|file|upload) (?:is )?too large|CSRF|AuthenticityToken/,
  /(?:invalid|malformed|missing|unknown|unsupported|bad|wrong|incorrect|expired) (?:\w+ )?(?:input|e-?mail|user(?:name)?|password|credentials|login|coupon|promo|voucher|card|address|phone|(?:post|zip) ?code|request|parameter|argument|field|query|body|json|session|token|jwt|otp|quantity|sku|recipient)\b/,
  /(?:user|account|order|product|item|cart|customer|session|page|record|resource|coupon|sku|route|entity|document)\b[\w #'"=:-]{0,40}(?:not found|does not exist)|\bNot Found: \/|(?:User|Order|Product|Item|Entity|Resource)NotFound|no rows in result|cache miss|code = (?:NotFound|InvalidArgument|AlreadyExists|FailedPrecondition)/,
  /(?:token|jwt|session|coupon|link|code|card)\b[\w -]{0,20}expired|(?:token|令牌|会话) ?已?(?:过期|失效)|TokenExpired|ExpiredJwt|(?:login|sign-?in) (?:attempt )?failed|failed (?:login|password)|BadCredentials|declined|insufficient[ _]?(?:funds|stock|balance|inventory)|out of stock|already (?:exists|registered|taken|used|processed)|duplicate (?:key|entry)|unique constraint|optimistic ?lock|version conflict|the object has been modified|mailbox (?:is )?(?:full|unavailable)|bounced/,
  /rate.?limit\w* (?:exceeded )?(?:for )?(?:client|user|ip|tenant)|limiting requests|\bslow (?:query|request)|must be (?:a |an |at |between|greater|positive)|(?:field|parameter) \S+ is required/,
  // A recipient that is gone, or a damaged upload.
  /(?:device|registration|push) token (?:is )?not registered|DeviceNotRegistered|BadDeviceToken|(?:error while|failed to|cannot) (?:decod\w+|identify) (?:MB|image|video|audio)\b/,
  /参数.{0,8}(?:错误|校验|非法|不合法|无效|缺失)|校验失败|(?:余额|库存)不足|(?:用户|订单|商品|优惠券).{0,20}(?:不存在|已过期)|用户名或密码|验证码|登录(?:失败|已?过期)|重复(?:提交|下单)|未登录/,
);
const FALLBACK =
  /\b(?:fall(?:ing|s)? ?back|serving (?:stale|cached)|using (?:the )?(?:cached|stale|last known)|non-?fatal|best.effort|optional)\b|降级/i;
/** A database's refusal of a login, as opposed to an application's refusal of a user. */
const SERVICE_LOGIN =
  /password authentication failed for user|access denied for user '|WRONGPASS|NOAUTH|pg_hba|ACCESS_REFUSED|SASL|SQLSTATE|Mongo/i;
/** People do not log in to a mail server or a broker through an application, so a refusal there is of the program itself. */
const MAIL_OR_BROKER = /\bsmtp|kafka|amqp|\bbroker\b|\b(?:for|access) topics?:? \[/i;
const ACCESS_REFUSED =
  /(?:authentication|authori[sz]ation)[ _]?(?:fail|error|exception|unsuccessful)|invalid login|not authori[sz]ed/i;

const CATEGORY_OF_KIND: Partial<Record<ClientErrorKind, ErrorCategory>> = {
  'pool-exhausted': 'exhausted',
  'too-many-connections': 'exhausted',
  'read-only': 'broken',
  'unknown-database': 'broken',
  'address-in-use': 'other',
  'permission-denied': 'expected',
};

/** An error code such as `invalid_user_credentials` says the same as its words. */
const spellOutCodes = (text: string): string => text.replace(/(?<=[a-z])[_-](?=[a-z])/gi, ' ');

export const isPersistentErrorCategory = (category: ErrorCategory): boolean =>
  category === 'storage' || category === 'exhausted' || category === 'broken';

export const isOutOfSpace = (text: string): boolean =>
  /no space|ENOSPC|\bfull\b|quota|not enough space|space exceeded|errno:? 28|watermark|磁盘|空间/i.test(text);

export const isOutgoingCall = (text: string): boolean => OUTGOING.test(text);

const GAVE_UP =
  /giving up|gave up|retries (?:exhausted|exceeded)|max retries|maximum number of (?:attempts|retries)|after \d+ (?:attempts|retries)|dead.?letter/i;

export const saysItGaveUp = (text: string): boolean => GAVE_UP.test(text);

/** `text` is all that one entry says. */
export function categorizeError(text: string): ErrorCategory {
  if (OF_A_USER.test(text)) return 'expected';
  if (STORAGE.test(text)) return 'storage';
  if (HARMLESS.test(text) || (PEER_LEFT.test(text) && !OUTGOING.test(text))) return 'harmless';
  if (CANCELED.test(text) && !TIMED_OUT.test(text)) return 'harmless';
  if (RECOVERED_PATTERN.test(text) || FALLBACK.test(text)) return 'expected';
  if (EXHAUSTED.test(text)) return 'exhausted';
  if (BROKEN.test(text) || (ACCESS_REFUSED.test(text) && MAIL_OR_BROKER.test(text))) return 'broken';
  if (DENIED.test(text) && ABOUT_A_FILE.test(text)) return 'storage';
  const kind = classifyClientError([{ text }])?.kind;
  if (kind === 'credentials') return SERVICE_LOGIN.test(text) || OUTGOING.test(text) ? 'broken' : 'expected';
  if (kind && kind !== 'http-status') return CATEGORY_OF_KIND[kind] ?? 'call';
  if (BUG.test(text)) return PHP_WARNING.test(text) ? 'notice' : 'bug';
  if (EXPECTED.test(text) || EXPECTED.test(spellOutCodes(text))) return 'expected';
  if (kind) return /\b4(?:0[049]|10|22)\b/.test(text) ? 'other' : 'call';
  return CONFLICT.test(text) ? 'call' : 'other';
}
