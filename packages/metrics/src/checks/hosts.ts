// The next questions about an alert on node-exporter's metrics.
import type { MetricCheck } from '@dod/config';
import { text } from '@dod/runtime';

type Question = MetricCheck['questions'][number];

const cpuShare = (mode: string): string => `avg by (instance) (rate(node_cpu_seconds_total{mode="${mode}"}[5m]))`;
const host = { kind: 'Host', labels: ['instance'] };

const STEAL: Question = {
  query: `${cpuShare('steal')} > 0.1 >= ${cpuShare('iowait')} or ${cpuShare('steal')} > 0.25`,
  says: text(
    'CPU steal is {value}: the hypervisor gives that time to other guests.',
    'CPU steal 为 {value}：这部分时间被宿主机分给了其他虚拟机。',
  ),
  cause: 'cpu-steal',
  advice: text(
    'Move the machine to another host, or to a type with dedicated CPUs. On a burstable type, check its CPU credits',
    '将虚拟机迁移到其他宿主机，或改用独享 CPU 的机型；突发性能机型请检查 CPU 积分',
  ),
};
const FIND_DISK_USER = {
  cause: 'disk-io-saturated',
  advice: text(
    'Find the process that reads or writes the most, and slow it or give it a faster disk',
    '找出读写最多的进程，对其限速或更换更快的磁盘',
  ),
  command: 'pidstat -d 1 5',
};
const IOWAIT: Question = {
  query: `${cpuShare('iowait')} > 0.15`,
  says: text(
    'The CPUs spend {value} of their time in iowait, waiting for disks.',
    'CPU 有 {value} 的时间处于 iowait，在等待磁盘。',
  ),
  ...FIND_DISK_USER,
};
const BUSY_DISK: Question = {
  query: 'rate(node_disk_io_time_seconds_total[5m]) > 0.8',
  says: text('Disk {device} is busy {value} of the time.', '磁盘 {device} 有 {value} 的时间处于繁忙状态。'),
  ...FIND_DISK_USER,
};
const FIND_MEMORY_USER = {
  advice: text(
    'Find the process whose memory has grown, and restart or limit it',
    '找出内存增长的进程，将其重启或限制其内存',
  ),
  command: 'ps -eo pid,rss,etime,comm --sort=-rss | head',
};
const SWAPPING: Question = {
  query: 'rate(node_vmstat_pswpin[5m]) > 100',
  says: text(
    'It is short of memory, and swaps pages in at {value}.',
    '内存不足，正以 {value} 的速度从交换区换入页面。',
  ),
  cause: 'memory-exhausted',
  ...FIND_MEMORY_USER,
};

export const HOST_CHECKS: MetricCheck[] = [
  {
    ...host,
    metrics: 'node_(cpu_seconds_total|load1|load5|load15|pressure_(cpu|io)_.*|procs_.*|schedstat_.*)',
    questions: [
      STEAL,
      SWAPPING,
      IOWAIT,
      {
        query: `${cpuShare('system')} > 0.3 > ${cpuShare('user')}`,
        says: text(
          'The CPUs spend {value} of their time in the kernel (system mode).',
          'CPU 有 {value} 的时间处于内核态（system）。',
        ),
        cause: 'cpu-saturated',
        advice: text('See which kernel functions take the time', '查看哪些内核函数占用了时间'),
        command: 'perf top',
      },
      {
        query: `${cpuShare('softirq')} > 0.25`,
        says: text(
          'The CPUs spend {value} of their time in softirq, which is mostly network work.',
          'CPU 有 {value} 的时间在处理软中断（softirq），多为网络处理。',
        ),
        cause: 'cpu-saturated',
        advice: text('Look for a flood of packets', '检查是否有大量数据包涌入'),
        command: 'sar -n DEV 1 5',
      },
      {
        query: `${cpuShare('user')} > 0.5`,
        says: text(
          'Programs use {value} of the CPU time (user mode).',
          '用户态（user）程序占用了 {value} 的 CPU 时间。',
        ),
        cause: 'cpu-saturated',
        advice: text(
          'Find the process that uses the CPU, and stop it or add capacity',
          '找出占用 CPU 的进程，将其停止或扩容',
        ),
        command: 'ps -eo pid,pcpu,etime,comm --sort=-pcpu | head',
      },
      BUSY_DISK,
    ],
  },
  {
    ...host,
    metrics: 'node_disk_.*',
    labels: ['instance', 'device'],
    questions: [
      BUSY_DISK,
      {
        query: 'rate(node_disk_written_bytes_total[5m]) > 2 * rate(node_disk_written_bytes_total[30m] offset 1h) > 1e6',
        says: text('Writes to {device} have risen to {value}.', '{device} 的写入速度已升至 {value}。'),
      },
      {
        query: 'rate(node_disk_read_bytes_total[5m]) > 2 * rate(node_disk_read_bytes_total[30m] offset 1h) > 1e6',
        says: text('Reads from {device} have risen to {value}.', '{device} 的读取速度已升至 {value}。'),
      },
      IOWAIT,
    ],
  },
  {
    ...host,
    metrics: 'node_filesystem_files(_free)?',
    limits: { node_filesystem_files_free: 'node_filesystem_files' },
    labels: ['instance', 'mountpoint'],
    cause: 'inodes-exhausted',
    advice: text(
      '{mountpoint} is short of inodes, not of space. Find the folder with very many small files',
      '{mountpoint} 缺少的是 inode 而非空间，请找出含有大量小文件的目录',
    ),
    command: 'du --inodes -x -d 3 {mountpoint} | sort -rn | head',
    questions: [
      {
        query: '1 - node_filesystem_files_free / node_filesystem_files > 0.5',
        says: text('It has used {value} of its inodes.', '已用掉 {value} 的 inode。'),
      },
    ],
  },
  {
    ...host,
    metrics: 'node_filesystem_(avail|free|size)_bytes',
    limits: {
      node_filesystem_avail_bytes: 'node_filesystem_size_bytes',
      node_filesystem_free_bytes: 'node_filesystem_size_bytes',
    },
    labels: ['instance', 'mountpoint'],
    cause: 'disk-full',
    advice: text(
      'Find what has grown under {mountpoint} and remove it, or enlarge the filesystem',
      '找出 {mountpoint} 下增长的内容并清理，或扩容该文件系统',
    ),
    command: 'du -xh -d 2 {mountpoint} | sort -rh | head',
    questions: [],
  },
  {
    ...host,
    metrics: 'node_(memory_.*|vmstat_.*|pressure_memory_.*)',
    limits: {
      node_memory_MemAvailable_bytes: 'node_memory_MemTotal_bytes',
      node_memory_MemFree_bytes: 'node_memory_MemTotal_bytes',
    },
    cause: 'memory-exhausted',
    ...FIND_MEMORY_USER,
    questions: [
      {
        query: 'round(increase(node_vmstat_oom_kill[30m])) > 0',
        says: text('OOM kills in the last 30 minutes: {value}.', '最近 30 分钟内发生了 {value} 次 OOM kill。'),
        cause: 'memory-exhausted',
        advice: text('See which process the kernel killed', '查看内核终止了哪个进程'),
        command: "journalctl -k --since '-30 min' --grep 'Killed process'",
      },
      SWAPPING,
      {
        query: 'node_memory_SUnreclaim_bytes > 0.25 * node_memory_MemTotal_bytes',
        says: text(
          'The kernel holds {value} in slab memory that it cannot reclaim.',
          '内核占用了 {value} 不可回收的 slab 内存。',
        ),
        cause: 'memory-exhausted',
        advice: text('See which kernel cache has grown', '查看哪个内核缓存在增长'),
        command: 'slabtop -o -s c | head -20',
      },
    ],
  },
  {
    ...host,
    metrics: 'node_nf_conntrack_.*',
    limits: { node_nf_conntrack_entries: 'node_nf_conntrack_entries_limit' },
    cause: 'conntrack-full',
    advice: text(
      'A full conntrack table drops new connections. Find who opens so many, or raise net.netfilter.nf_conntrack_max',
      'conntrack 表满后会丢弃新连接。请找出大量建连的来源，或调高 net.netfilter.nf_conntrack_max',
    ),
    questions: [],
  },
  {
    metrics: 'node_filefd_.*|process_(open|max)_fds',
    limits: { node_filefd_allocated: 'node_filefd_maximum', process_open_fds: 'process_max_fds' },
    cause: 'file-descriptors-exhausted',
    advice: text(
      'Look for files or sockets that are never closed, before raising the limit',
      '调高上限之前，请先检查是否有未关闭的文件或套接字',
    ),
    questions: [],
  },
  {
    ...host,
    metrics: 'node_(network|netstat)_.*',
    labels: ['instance', 'device'],
    questions: [
      {
        query:
          '(rate(node_network_receive_bytes_total[5m]) + rate(node_network_transmit_bytes_total[5m])) / (node_network_speed_bytes > 0) > 0.8',
        unit: 'ratio',
        says: text('Traffic on {device} is {value} of its speed.', '{device} 的流量达到其速率的 {value}。'),
        cause: 'network-saturated',
        advice: text('Find who sends or receives the most', '找出收发流量最大的一方'),
      },
      {
        query: 'rate(node_netstat_TcpExt_ListenOverflows[5m]) > 1',
        says: text('A listen queue overflows at {value}.', '监听队列正以 {value} 的速度溢出。'),
        cause: 'listen-queue-full',
        advice: text('Find the server that is too slow to accept connections', '找出来不及接受连接的服务'),
        command: 'ss -ltnp',
      },
      {
        query: 'rate(node_network_receive_errs_total[5m]) > 1',
        says: text('{device} receives damaged packets at {value}.', '{device} 正以 {value} 的速度收到错误包。'),
        advice: text(
          'Check the cable, the switch port and the driver of {device}',
          '检查 {device} 的线缆、交换机端口和驱动',
        ),
        command: 'ethtool -S {device}',
      },
    ],
  },
  {
    metrics: 'up',
    labels: ['job'],
    advice: text(
      "Prometheus' targets page has the error of the failed scrape",
      'Prometheus 的 targets 页面有抓取失败的具体错误',
    ),
    questions: [
      {
        query: 'count by (job) (up == 0)',
        values: { all: 'count(up)' },
        says: text(
          'Targets of job {job} that are down: {value} of {all}.',
          '任务 {job} 的 {all} 个目标中有 {value} 个不可达。',
        ),
        cause: 'target-down',
      },
    ],
  },
];
