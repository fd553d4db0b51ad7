const list = (words: string): string[] => words.trim().split(/\s+/);

/** Words that say nothing of what is asked about. */
export const FILLERS = new Set(
  list(`a about after again all also always am an and another any anyone anything are aren as at be because been before
  being best but by can cannot could d did didn do does doesn doing don during each else explain few for from get gets
  getting give go goes going got had happen happened happening happens has have having he hello help here hey hi how i
  idea if in into is isn it its just keep keeps know ll m many may me mean means might more much must my need no not now
  of often on or other our ours please re s say says see seeing seem seems she should show since so some someone something
  still such t tell than thanks that the their them then there these they this those to too us ve very want was way we
  were what when where whether which while who whom why will with would you your
  的 了 是 在 和 与 或 及 把 被 给 对 就 都 也 还 又 吗 呢 吧 啊 呀 么 我 你 他 她 它 这 那 有 没 不 很 太 要 会 能 该 请 个 里 中 后 时 说 到 得 地 着 却 但 而 并 再 才 从 为 做 用
  我们 你们 他们 这个 那个 这些 这样 什么 为什么 为何 怎么 怎么办 怎么样 怎样 如何 哪些 哪里 哪个 多少 多久 是否 是不是 有没有 没有
  可以 应该 需要 能否 不能 请问 帮我 一下 一直 现在 已经 如果 但是 还是 还有 以后 之后 之前 时候 出现 遇到 发生 意思 情况 回事 很多`),
);

/** How a question names the knowledge base, rather than what it wants from it. */
export const ABOUT_DOCUMENTS =
  /\b(?:(?:run|play)books?|sops?|docs?|documentation|wiki|knowledge base)\b|(?:处理|操作|运维)?手册|文档|知识库/gi;

/** The heading of the section that says what to do. */
export const REMEDY_HEADING =
  /\b(?:fix|mitigat|remed|resol|solution|recover|steps|action|what to do)|处理|解决|修复|恢复|止损|步骤|操作/i;

/** Each line is one idea in the words of people on call. It lets a Chinese question find an English page, and back. */
export const SYNONYMS: string[][] = `
fix, resolve, resolution, solve, mitigate, remedy, remediation, 处理, 解决, 修复
diagnose, troubleshoot, investigate, debug, 排查, 诊断, 定位
cause, reason, 原因, 根因
error, err, 错误, 报错
fail, failure, 失败
incident, outage, 故障, 事故
alert, alarm, 告警, 报警
database, db, 数据库
postgres, postgresql, pg
kubernetes, k8s
connection, conn, 连接
pool, 池
exhausted, depleted, 耗尽, 用完, 用尽, 打满
full, 满, 不足
timeout, timed out, 超时
slow, latency, 慢, 耗时
lag, delay, behind, 延迟, 滞后, 延时
backlog, 积压, 堆积
memory, mem, ram, 内存
oom, oomkilled, outofmemoryerror, 内存溢出
leak, 泄漏, 泄露
disk, filesystem, 磁盘, 硬盘
space, 空间
volume, pvc, 存储卷
certificate, cert, 证书
tls, ssl
expire, expiry, 过期, 到期, 失效
renew, 续期, 续签
rotate, 轮换
password, passphrase, 密码
credential, secret, 凭证, 凭据, 密钥
permission, forbidden, 权限
login, logon, 登录
rollback, roll back, revert, undo, 回滚, 回退
deploy, deployment, release, rollout, 发布, 部署, 上线
restart, reboot, 重启
crash, 崩溃
start, startup, 启动
stuck, hang, hung, 卡住, 卡死
scale, 扩容, 扩缩容
increase, raise, 增加, 调大, 提高
replica, 副本
standby, secondary, 从库, 备库
primary, master, 主库
replication, 复制, 主从
failover, 故障转移, 主备切换
backup, 备份
restore, recover, recovery, 恢复
delete, remove, 删除, 删
clean, cleanup, purge, clear, flush, 清理, 清除, 清空
cache, 缓存
queue, 队列
message, 消息
consumer, 消费
deadlock, 死锁
lock, 锁
transaction, 事务
index, indices, 索引
shard, 分片
node, worker, 节点
cluster, 集群
container, 容器
image, 镜像
pull, 拉取
schedule, 调度
evict, 驱逐
probe, healthcheck, 探针, 健康检查
quota, 配额
throttle, ratelimit, 限流
network, 网络
dns, 域名
gateway, 网关
port, 端口
traffic, 流量
config, configuration, 配置
log, 日志
email, mail, 邮件
payment, 支付
upgrade, 升级
`
  .trim()
  .split('\n')
  .map((line) => line.split(', '));
