const list = (words: string): string[] => words.trim().split(/\s+/);

/** Stop words, which are neither indexed nor searched for. */
export const STOP_WORDS = new Set(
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

/** Common conversational words. They have a low weight, and a passage is not penalised for lacking them. */
export const COMMON_WORDS =
  list(`able across actually advice afternoon ago ahead almost along already although among anybody anymore anyway anywhere
  apparently appear approach around ask away awful back bad basically became become began begin believe better between bit
  both break bring broke broken came care certain chance change check colleague come complain completely constantly correct
  couple current currently customer day deal definitely describe detail differ different done down early easy either
  enough entire especially even evening eventually ever every everybody everyone everything exactly example expect
  experience fairly far feel figure finally find fine first folks follow found friday gave given gone good great guess
  guidance guide guy half handle hasn haven hear him his hit home hope hour however huge immediately information instead issue
  kind last late lately later least leave left less let like likely little long longer look lose lot made make manage matter maybe
  mention middle mine minute moment monday month morning most mostly near nearly never new next nice night nobody none
  normal normally nothing notice occasionally occur off ok okay once one only ought out over overnight own page part past people
  perhaps person place point pointer possible pretty previous probably problem procedure prod production proper properly put question quick
  quickly quite random randomly rather reach really recent recently recommend remember repeatedly report return right run safe said same saw
  seen send sent set several shouldn side simple simply situation slightly somebody somehow sometimes somewhere soon sort step
  straight strange stuff sudden suddenly suggest suppose sure take talk team ten thing think though thought three through time tip
  today together told tomorrow tonight took totally trouble try turn two under understand unless until up urgent use user usual usually
  wasn week weird well went weren whatever whenever whole within without woke won wonder work worry worse wouldn wrong year yesterday yet
  今天 昨天 明天 早上 上午 中午 下午 晚上 凌晨 半夜 刚才 刚刚 最近 突然 忽然 总是 老是 经常 偶尔 一会 一次 每次 每隔 分钟 几分钟 小时 开始 结果 然后 后来
  好像 似乎 可能 估计 怀疑 感觉 觉得 发现 看到 看看 知道 告诉 听说 反馈 反映 投诉 麻烦 帮忙 谢谢 大家 有人 别人 自己 同事 客户 客服 用户
  问题 办法 方法 思路 建议 入手 下手 哪儿 啥 咋 咋办 一般 通常 到底 究竟 具体 特别 非常 比较 有点 大量 好多 一些 一个 一批 几个 所有 全部 部分
  线上 生产 环境 正常 不对 不了 不上 不到 能不能 要不要 会不会 直接 马上 赶紧 进行 导致 造成 因为 所以 而且 或者 关于 相关 显示 提示 返回
  查 看 找 想 先 去 来 让 上 下 大 多 好 变 新 几 点 该 像 过 起 出 些 次 每 总 老`);

/** Matches phrases that refer to the knowledge base itself, which are removed from a query. */
export const DOCUMENTATION_PHRASE_PATTERN =
  /\b(?:(?:run|play)books?|sops?|docs?|documentation|wiki|knowledge base)\b|(?:处理|操作|运维)?手册|文档|知识库/gi;

/** The heading of the section that says what to do. */
export const REMEDY_HEADING_PATTERN =
  /\b(?:fix|mitigat|remed|resol|solution|recover|steps|action|what to do)|处理|解决|修复|恢复|止损|步骤|操作/i;

/** Each line lists synonyms that people on call use, so that a Chinese query finds an English page and the reverse. */
export const SYNONYM_GROUPS: string[][] = `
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
large, big, oversized, 过大, 太大
disappear, vanish, missing, 消失, 丢失
reject, refuse, deny, decline, 拒绝
unavailable, unreachable, 不可用, 宕机
duplicate, 重复
spike, surge, 飙高, 飙升, 突增
clock, ntp, 时钟
sync, synchronize, synchronise, 同步
heap, 堆内存
dump, 转储
gc, garbage collection, 垃圾回收
thread, 线程
process, 进程
descriptor, fd, 句柄, 描述符
file, 文件
upload, 上传
download, 下载
query, 查询
partition, 分区
session, 会话
token, 令牌
request, 请求
retry, 重试
order, 订单
refund, 退款
firewall, 防火墙
loadbalancer, load balancer, lb, 负载均衡
packet, 数据包, 丢包
migrate, migration, 迁移
cronjob, cron, 定时任务
oncall, 值班
elasticsearch, elastic, es
mongodb, mongo
java, jvm
`
  .trim()
  .split('\n')
  .map((line) => line.split(', '));
