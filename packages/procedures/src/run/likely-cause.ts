// Guesses why a step failed, from its error and the end of its output. The guess never replaces the raw error.
import { type Text, text } from '@dod/runtime';

const LIKELY_CAUSES = {
  credentials: text(
    'Likely cause: the credentials were turned down. Check the client, its secret and its rights.',
    '可能原因：凭证被拒绝。请检查客户端、密钥及其权限。',
  ),
  disk: text('Likely cause: a disk is full. Free some space there.', '可能原因：磁盘已满。请先释放空间。'),
  file: text(
    'Likely cause: a file is missing. Check the path as the executor sees it.',
    '可能原因：文件不存在。请从执行器所在的机器检查路径。',
  ),
  exists: text(
    'Likely cause: it exists already, perhaps from an earlier attempt. Check before trying again.',
    '可能原因：对象已存在，也许来自上一次尝试。重试前请先核实。',
  ),
  network: text(
    'Likely cause: the server could not be reached. Check its address, its certificate and the network.',
    '可能原因：无法连接服务器。请检查地址、证书和网络。',
  ),
  slow: text(
    'Likely cause: it took longer than its limit. It may still have taken effect, so check before trying again.',
    '可能原因：超过了时限。操作仍可能已生效，重试前请先核实。',
  ),
  server: text(
    "Likely cause: an error in the server that was called. Look at that server's log.",
    '可能原因：被调用的服务器出错。请查看它的日志。',
  ),
  unknown: text(
    'The step itself reported the failure, with no cause of a known kind. Its output, and any log that was fetched, say more.',
    '该步骤自己报告了失败，原因不属于已知类型。请查看它的输出和已下载的日志。',
  ),
};

const FAILURE_PATTERNS: [keyof typeof LIKELY_CAUSES, RegExp][] = [
  ['credentials', /\b40[13]\b|unauthori[sz]ed|forbidden|invalid[_ ](?:client|token)|鉴权|认证失败/i],
  ['disk', /no space left|disk (?:is )?full|空间不足/i],
  ['file', /no such file|file not found|cannot find (?:the )?(?:path|file)|文件不存在/i],
  ['exists', /already exists|\b409\b|已存在/i],
  ['network', /ECONN|ENOTFOUND|connection (?:refused|reset)|could not resolve|unreachable|certificate|无法连接/i],
  ['slow', /timed? ?out|not finished after|超时/i],
  ['server', /(?:HTTP|status|code)\D{0,8}50[0-4]\b|internal server error|bad gateway/i],
];

const SEARCHED_LINES = 10;
const SEARCHED_LENGTH = 1500;

/** The step's own error counts before its output, which may mention other troubles in passing. */
export function guessFailureCause(reason = '', rawOutput = ''): Text {
  const output = rawOutput.trim().slice(-SEARCHED_LENGTH).split('\n').slice(-SEARCHED_LINES).join('\n');
  const [kind = 'unknown'] = [reason, output].flatMap(
    (said) => FAILURE_PATTERNS.find(([, pattern]) => pattern.test(said))?.[0] ?? [],
  );
  return LIKELY_CAUSES[kind];
}
