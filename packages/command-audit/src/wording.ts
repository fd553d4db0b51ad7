import type { Config } from '@dod/config';
import { CONCERNS, type Concern } from './concerns.ts';

interface Wording {
  allowed: string;
  /** `subject` is the part of the command that it is about, if it is not about the whole. */
  of(concern: Concern, subject: string | undefined): { reason: string; advice: string };
}

const CHINESE: Record<Concern, [reason: string, advice: string]> = {
  destroys: ['会销毁数据', '请用 ls、du 或 df 查看，删除交给人来做。'],
  changes: ['会改动系统', '请改用 systemctl status、ps 或 kubectl describe 等读取状态，把改动作为方案提出。'],
  writes: ['会写文件', '请输出到 stdout。只允许写入 /dev/null。'],
  credentials: ['会读取或可能读取凭据', '请指定不含凭据的文件。ls -l 和 stat 可以查看文件是否存在及修改时间。'],
  environment: ['会显示环境变量，其中含有凭据', '请到声明该配置的地方查看，例如 unit 文件或 Pod。'],
  sends: ['可能把数据发往其他机器', '请用 ss 或 ip 查看连接，用 dig 查看域名。'],
  hides: ['会运行审计看不到的代码', '请直接写出要运行的命令。'],
  forbidden: ['命中了 command_audit 的 deny 规则', '请换一种方式查看。'],
  invisible: ['是控制字符或不可见字符，可能用来伪装命令', '请删掉它。'],
  excessive: ['太长或太复杂，无法审计', '请拆成较短的命令。'],
  empty: ['没有可运行的内容', '请给出一条命令，例如 df -h。'],
  program: ['不是已知的只读程序', '请使用标准工具，或在 command_audit.allow 中添加规则。'],
  usage: ['不是已知的只读用法', '请去掉这一部分，或在 command_audit.allow 中添加规则。'],
  location: ['不在标准目录中，可能是任何程序', '请只写程序名。'],
  host: ['访问的地址可能带走数据', '请使用普通主机名，或本机的健康检查。'],
  revealing: ['的输出可能含有凭据', '请只查询需要的字段。'],
  unknown: ['有一部分的值要到运行时才知道', '请先查出该值，再直接写出。'],
  files: ['可能涉及含有凭据的文件', '请写出每个文件的完整路径。'],
  variable: ['设置的变量可能改变实际运行的内容', '请去掉该变量。'],
  syntax: ['不是合法的 shell 语法', '请补全引号、括号和 here-document。'],
  dialect: ['在 sh 和 bash 中含义不同', '请使用 POSIX sh 语法：节点上运行的是 /bin/sh。'],
  background: ['在命令结束后仍会继续运行', '请在前台运行。'],
  watched: ['命中了 command_audit 的 review 规则', '请让管理员批准。'],
};

export const WORDING: Record<Config['language'], Wording> = {
  en: {
    allowed: 'Every command in it only reads, and none reads credentials or sends data away.',
    of(concern, subject) {
      const { reason, advice } = CONCERNS[concern];
      return { reason: `${subject ?? 'The command'} ${reason}.`, advice };
    },
  },
  'zh-CN': {
    allowed: '其中每条命令都是只读的，不读取凭据，也不向外发送数据。',
    of(concern, subject) {
      const [reason, advice] = CHINESE[concern];
      return { reason: `${subject ? `${subject} ` : '该命令'}${reason}。`, advice };
    },
  },
};
