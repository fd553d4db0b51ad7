// A made-up company's wiki, by file name. Pages overlap on purpose: several are about pools, disks, lag or
// certificates.
const sh = (command: string) => `\`\`\`sh\n${command}\n\`\`\``;

export const WIKI: Record<string, string> = {
  'checkout-pool': `# Checkout: database pool exhausted
## Symptoms
Requests wait 30 s and fail with ERR_POOL_TIMEOUT. HikariCP reports no idle connections.
## Mitigation
Find the transactions that hold connections, and end those older than five minutes.
${sh("psql -c 'select pid, state from pg_stat_activity'")}
Raise maximumPoolSize only if the server has room.`,
  'postgres-failover': `# Postgres failover
## When
The primary has been unreachable for two minutes and Patroni has not elected a leader.
## Steps
Promote the standby with the least lag, then repoint PgBouncer so that connections move.
${sh('patronictl failover --candidate pg-2')}`,
  'postgres-restore': `# Point-in-time recovery
Base backups are taken nightly, and WAL is archived every minute.
## Restoring dropped or deleted data
Restore into a new instance, stopping just before the mistake, and copy the table back.
${sh('pgbackrest restore --type=time')}`,
  'kafka-lag': `# Kafka consumer lag
The alert KafkaConsumerGroupLag fires when a group is 50,000 messages behind.
## Causes
A poison message that is retried for ever, or constant rebalancing after max.poll.interval.ms is exceeded.
## Remedy
Add consumers, up to the number of partitions. To skip a bad record, shift the offset by one.`,
  'tls-renewal': `# Renewing TLS certificates
cert-manager renews 30 days before expiry. Browsers show NET::ERR_CERT_DATE_INVALID when it has not.
## Forcing a renewal
${sh('cmctl renew shop-tls -n ingress')}
If the ACME challenge stays pending, check the DNS record.`,
  'redis-memory': `# Redis is at maxmemory
Writes are refused with "OOM command not allowed". Sessions are evicted, so customers get logged out.
## Finding what grew
${sh('redis-cli --bigkeys')}
Keys with no TTL are the usual reason. Delete large ones with UNLINK.`,
  'release-rollback': `# Rolling back a release
Argo CD reverts manual changes, so revert the commit in the deploy repository and sync.
## Migrations
A release that dropped a column cannot be rolled back. Roll forward.
## Freeze
Nothing ships from Friday 15:00 until Monday without the approval of the release manager.`,
  'gateway-errors': `# Gateway 502 and 504
## 502 Bad Gateway
nginx logs "upstream prematurely closed connection". The backend's keepalive is shorter than ours.
## 504 Gateway Timeout
The upstream took longer than proxy_read_timeout, which is 60 s. Exports are the usual offender.`,
  'elasticsearch-red': `# Elasticsearch cluster is red
A primary shard is unassigned. Ask the allocation explain API why.
## Disk watermark
Over the flood stage, 95%, indices turn read-only. Delete old indices, then lift the block.`,
  'leaked-credentials': `# A credential has leaked
When a token or an access key is pushed to a public repository, revoke it first and investigate afterwards.
## Rotation
Issue a new one in Vault, restart what uses it, and tell the security team within an hour.`,
  'node-maintenance': `# Taking a worker out of service
For a kernel upgrade or a hardware swap, cordon and drain one node at a time.
${sh('kubectl drain worker-3 --ignore-daemonsets')}
A drain that hangs is usually held by a PodDisruptionBudget.`,
  'email-delivery': `# Transactional email
Receipts and password resets go through SES. Sending is paused when the bounce rate passes 5%.
## Mail lands in spam
Check that the SPF, DKIM and DMARC records survived the latest DNS change.`,
  'mysql-replication': `# MySQL 主从延迟
## 现象
Seconds_Behind_Master 持续升高，用户下单后在从库查不到订单。
## 处理
先确认是否有大事务或 DDL，再开启并行复制。紧急时把读流量切回主库。`,
  'mysql-deadlock': `# MySQL 死锁与锁等待
日志出现 ER_LOCK_DEADLOCK 或 Lock wait timeout exceeded。
## 排查
${sh('mysql -e "show engine innodb status"')}
找到持有行锁的事务并终止。库存扣减必须按商品编号顺序加锁。`,
  'payment-callback': `# 支付回调失败
## 现象
用户已经扣款，订单仍显示待支付。日志中有 PAY_SIGN_MISMATCH。
## 处理
核对渠道公钥是否更换，然后运行补单任务，主动向渠道查询交易结果。`,
  'disk-cleanup': `# 服务器磁盘空间不足
告警 NodeFilesystemAlmostOutOfSpace 表示剩余空间低于 5%。
## 清理
先删除过期日志和无用镜像。已删除但仍被进程占用的文件用 lsof 查找。
## inode 耗尽
空间充足却无法创建文件时，运行 df -i，通常是小文件过多。`,
  'jvm-gc': `# Java 服务频繁 Full GC
接口周期性停顿数秒，老年代占用居高不下。
## 定位内存泄漏
摘除流量后导出堆转储，用 MAT 分析。
${sh('jmap -dump:live,file=heap.hprof 1')}`,
  'cache-avalanche': `# 缓存雪崩与击穿
大量 Redis key 同时过期，请求直接打到数据库。
## 预防
过期时间加随机值；热点数据提前预热，并用互斥锁重建。`,
  'sale-scaling': `# 大促扩容预案
活动开始前两小时，把 HPA 的最小副本数调到平时的三倍，并完成压测。
## 限流与降级
流量超过容量时，在网关开启限流，并关闭推荐和评论等非核心功能。`,
  coredns: `# 集群内域名解析超时
应用偶发 UnknownHostException，或请求恰好多出 5 秒。
## 处理
查看 CoreDNS 的负载，启用 NodeLocal DNSCache，并把 ndots 调为 2。`,
  'rabbitmq-backlog': `# RabbitMQ 消息堆积
队列长度持续增长，内存达到水位后生产者会被阻塞。
## 处理
增加消费者并调大 prefetch。反复失败的消息转入死信队列。`,
  'cdn-refresh': `# CDN 刷新
前端发布后，用户仍然看到旧页面或旧图片。
## 操作
在控制台按目录刷新缓存，约五分钟生效。回源率突增时检查源站带宽。`,
  'incident-grades': `# 故障定级与复盘
核心交易中断超过十分钟为 P0，须在五分钟内通知技术负责人。
## 复盘
恢复后三个工作日内提交复盘报告，写明时间线、根因和改进项。`,
  'sms-codes': `# 短信验证码收不到
登录成功率下降时，先查看短信供应商的到达率和账户余额。
## 切换通道
把配置项 sms.provider.primary 改为备用供应商，无需重启。`,
};
