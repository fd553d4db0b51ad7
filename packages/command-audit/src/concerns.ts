// Everything that can be wrong with a command, with its verdict and its messages.
import { type Text, text } from '@dod/runtime';

export type AuditVerdict = 'allow' | 'review' | 'deny';

interface ConcernDetails {
  verdict: Exclude<AuditVerdict, 'allow'>;
  /** Completes a sentence whose subject is the offending part of the command. */
  reason: Text;
  advice: Text;
}

const deny = (reason: Text, advice: Text): ConcernDetails => ({ verdict: 'deny', reason, advice });
const review = (reason: Text, advice: Text): ConcernDetails => ({ verdict: 'review', reason, advice });

export const CONCERN_DEFINITIONS = {
  destroys: deny(
    text('destroys data', '会销毁数据'),
    text('Look with ls, du or df, and leave the removal to a person.', '请用 ls、du 或 df 查看，删除交给人来做。'),
  ),
  changes: deny(
    text('changes the system', '会改动系统'),
    text(
      'Read the state instead, as with systemctl status, ps or kubectl describe, and propose the change as a plan.',
      '请改用 systemctl status、ps 或 kubectl describe 等读取状态，把改动作为方案提出。',
    ),
  ),
  writes: deny(
    text('writes to a file', '会写文件'),
    text('Let the output go to stdout. Only /dev/null may be written.', '请输出到 stdout。只允许写入 /dev/null。'),
  ),
  credentials: deny(
    text('reads credentials, or can', '会读取或可能读取凭据'),
    text(
      'Name files that hold none. ls -l and stat show whether a file is there, and when it changed.',
      '请指定不含凭据的文件。ls -l 和 stat 可以查看文件是否存在及修改时间。',
    ),
  ),
  environment: deny(
    text('shows environment variables, which hold credentials', '会显示环境变量，其中含有凭据'),
    text(
      'Read the setting where it is declared, such as in the unit file or the pod.',
      '请到声明该配置的地方查看，例如 unit 文件或 Pod。',
    ),
  ),
  sends: deny(
    text('can send data to another machine', '可能把数据发往其他机器'),
    text('Look at connections with ss or ip, and at names with dig.', '请用 ss 或 ip 查看连接，用 dig 查看域名。'),
  ),
  hides: deny(
    text('runs code that the audit cannot see', '会运行审计看不到的代码'),
    text('Write out the commands themselves.', '请直接写出要运行的命令。'),
  ),
  forbidden: deny(
    text('matches a deny rule in command_audit', '命中了 command_audit 的 deny 规则'),
    text('Find it out in another way.', '请换一种方式查看。'),
  ),
  invisible: deny(
    text(
      'is a control or invisible character, which can disguise a command',
      '是控制字符或不可见字符，可能用来伪装命令',
    ),
    text('Remove it.', '请删掉它。'),
  ),
  excessive: deny(
    text('is too long or too intricate to audit', '太长或太复杂，无法审计'),
    text('Split it into shorter commands.', '请拆成较短的命令。'),
  ),
  empty: deny(
    text('holds nothing to run', '没有可运行的内容'),
    text('Give a command, such as df -h.', '请给出一条命令，例如 df -h。'),
  ),
  program: review(
    text('is not a program that is known to be read-only', '不是已知的只读程序'),
    text(
      'Use a standard tool, or add a rule to command_audit.allow.',
      '请使用标准工具，或在 command_audit.allow 中添加规则。',
    ),
  ),
  usage: review(
    text('is not a use that is known to be read-only', '不是已知的只读用法'),
    text(
      'Leave that part out, or add a rule to command_audit.allow.',
      '请去掉这一部分，或在 command_audit.allow 中添加规则。',
    ),
  ),
  location: review(
    text('is not in a standard folder, so it could be any program', '不在标准目录中，可能是任何程序'),
    text('Call the program by its name alone.', '请只写程序名。'),
  ),
  host: review(
    text('reaches an address that could carry data away', '访问的地址可能带走数据'),
    text('Use a plain host name, or a local health check.', '请使用普通主机名，或本机的健康检查。'),
  ),
  revealing: review(
    text('can show credentials among its output', '的输出可能含有凭据'),
    text('Ask for just the fields that you need.', '请只查询需要的字段。'),
  ),
  unknown: review(
    text('has a part whose value is not known until it runs', '有一部分的值要到运行时才知道'),
    text('Find the value first, then write it out.', '请先查出该值，再直接写出。'),
  ),
  files: review(
    text('could lead to files that hold credentials', '可能涉及含有凭据的文件'),
    text('Name each file by its full path.', '请写出每个文件的完整路径。'),
  ),
  variable: review(
    text('sets a variable that can change what runs', '设置的变量可能改变实际运行的内容'),
    text('Leave the variable out.', '请去掉该变量。'),
  ),
  syntax: review(
    text('is not valid shell', '不是合法的 shell 语法'),
    text('Close every quote, bracket and here-document.', '请补全引号、括号和 here-document。'),
  ),
  dialect: review(
    text('is not read alike by sh and bash', '在 sh 和 bash 中含义不同'),
    text('Write it in plain POSIX sh: the nodes run /bin/sh.', '请使用 POSIX sh 语法：节点上运行的是 /bin/sh。'),
  ),
  background: review(
    text('keeps running after the command has ended', '在命令结束后仍会继续运行'),
    text('Run it in the foreground.', '请在前台运行。'),
  ),
  watched: review(
    text('matches a review rule in command_audit', '命中了 command_audit 的 review 规则'),
    text('Ask an admin to approve it.', '请让管理员批准。'),
  ),
} satisfies Record<string, ConcernDetails>;

export type ConcernCode = keyof typeof CONCERN_DEFINITIONS;
