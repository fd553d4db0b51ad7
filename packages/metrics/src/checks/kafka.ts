// The next questions about an alert on the Kafka exporter's metrics.
import type { MetricCheck } from '@dod/config';
import { text } from '@dod/runtime';

const byTopic = (metric: string, range = '[5m]'): string => `sum by (topic) (rate(${metric}${range}))`;
const PRODUCED = 'kafka_topic_partition_current_offset';
const CONSUMED = 'kafka_consumergroup_current_offset';
const EARLIER = '[1h] offset 30m';
const RATES = { produced: byTopic(PRODUCED), consumed: byTopic(CONSUMED) };

export const KAFKA_CHECKS: MetricCheck[] = [
  {
    kind: 'ConsumerGroup',
    metrics: 'kafka_consumergroup_.*',
    labels: ['consumergroup', 'topic'],
    command: 'kafka-consumer-groups.sh --bootstrap-server BROKER --describe --group {consumergroup}',
    advice: text('See which consumer has the partitions that lag', '查看积压的分区由哪个消费者负责'),
    questions: [
      {
        query: 'kafka_consumergroup_members == 0',
        says: text(
          'Group {consumergroup} has no members, so nothing consumes.',
          '消费组 {consumergroup} 没有任何成员，无人消费。',
        ),
        cause: 'consumer-stopped',
        advice: text(
          'Start the consumers of {consumergroup}, and see why they left',
          '启动 {consumergroup} 的消费者，并查明其退出原因',
        ),
      },
      {
        query: `${RATES.produced} > 0 and ${RATES.consumed} == 0`,
        says: text(
          'The group has stopped committing offsets, while {value} are produced.',
          '消费组已停止提交位点，而生产速度为 {value}。',
        ),
        cause: 'consumer-stopped',
        advice: text(
          "Read the consumers' logs for a crash, or a rebalance that never ends",
          '查看消费者日志中是否有崩溃或持续的再均衡',
        ),
      },
      {
        query: `kafka_consumergroup_lag > 0 and rate(${CONSUMED}[5m]) == 0 and on (topic) ${RATES.consumed} > 0`,
        says: text(
          'Partition {partition} is stuck with a lag of {value}, while others are consumed.',
          '分区 {partition} 消费停滞，积压 {value}，其他分区仍在消费。',
        ),
        cause: 'partition-stuck',
        advice: text(
          'Look at the consumer of partition {partition} for a message that it fails on again and again',
          '检查分区 {partition} 的消费者是否在反复处理同一条失败的消息',
        ),
      },
      {
        query: `${RATES.produced} > 1.5 * ${byTopic(PRODUCED, EARLIER)} > ${RATES.consumed}`,
        values: { usual: byTopic(PRODUCED, EARLIER), consumed: RATES.consumed },
        says: text(
          'Production rose from {usual} to {value}, and {consumed} are consumed.',
          '生产速度从 {usual} 升至 {value}，消费速度为 {consumed}。',
        ),
        cause: 'producer-surge',
        advice: text(
          'Add consumers, up to one for each partition, or slow the producer',
          '增加消费者（最多每个分区一个），或降低生产速度',
        ),
      },
      {
        query: `${RATES.consumed} > 0 < 0.7 * ${byTopic(CONSUMED, EARLIER)} < ${RATES.produced}`,
        values: { usual: byTopic(CONSUMED, EARLIER), produced: RATES.produced },
        says: text(
          'Consumption slowed from {usual} to {value}, and {produced} are produced.',
          '消费速度从 {usual} 降至 {value}，生产速度为 {produced}。',
        ),
        cause: 'consumer-slow',
        advice: text(
          'Look at what the consumers call, and at their latest release',
          '检查消费者的下游依赖及其最近一次发布',
        ),
      },
      {
        query: 'kafka_consumergroup_members > 0 < max_over_time(kafka_consumergroup_members[1h])',
        values: { usual: 'max_over_time(kafka_consumergroup_members[1h])' },
        says: text('Its members fell from {usual} to {value}.', '成员数从 {usual} 降至 {value}。'),
      },
    ],
  },
  {
    kind: 'Kafka',
    metrics: 'kafka_(brokers|topic_partition_(under_replicated_partition|in_sync_replica|leader.*))',
    advice: text('See which broker is missing from the in-sync replicas', '查看哪个 broker 不在同步副本中'),
    command: 'kafka-topics.sh --bootstrap-server BROKER --describe --under-replicated-partitions',
    questions: [
      {
        query: 'kafka_brokers < max_over_time(kafka_brokers[6h])',
        values: { usual: 'max_over_time(kafka_brokers[6h])' },
        says: text('Only {value} of {usual} brokers are left.', '{usual} 个 broker 中只剩 {value} 个。'),
        cause: 'broker-down',
      },
    ],
  },
];
